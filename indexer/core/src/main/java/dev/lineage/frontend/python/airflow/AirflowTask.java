package dev.lineage.frontend.python.airflow;

import dev.lineage.base.Span;
import dev.lineage.frontend.jinja.Template;
import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyEffect;
import dev.lineage.frontend.python.eval.PyInstance;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyTemplates;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.eval.SqlShapes;
import dev.lineage.frontend.python.library.SqlFiles;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A task, which also stands for the value that it returns. */
public final class AirflowTask implements PyValue, PyEffect {
  private static final Pattern INCLUDE =
      Pattern.compile("\\{%-?\\s*+include\\s++['\"]([^'\"]++)['\"]\\s*+-?%}");
  private static final int DEEPEST_INCLUDE = 8;

  /** A task that comes before another, with the code that says so. */
  public record Upstream(AirflowTask task, Span span) {}

  private static final int DEEPEST_ARGUMENT = 5;

  /**
   * What Airflow gives a template that says nothing before a run. Dates stay as they are written.
   */
  private static final Set<String> RUN_TIME = Set.of("ti", "task_instance", "dag_run");

  private final String id;
  private final Span span;
  private final PyCall arguments;
  private final SqlFiles files;
  private final List<Upstream> upstream = new ArrayList<>();
  private @Nullable AirflowGroup group;

  AirflowTask(String id, @Nullable AirflowGroup group, PyCall arguments, SqlFiles files) {
    this.id = id;
    this.group = group;
    this.arguments = arguments;
    this.files = files;
    span = opening(arguments.session().inFile(arguments.at().span()));
  }

  /** A call up to its first argument, if that is the task's id. The others may hold a login. */
  static Span opening(Span code) {
    Matcher head =
        Pattern.compile("[^(]*+(?:\\(\\s*+task_id\\s*+=\\s*+f?(['\"])[^'\"\\n]*+\\1)?")
            .matcher(code.sql());
    return code.text()
        .span(code.start(), code.start() + (head.lookingAt() ? Math.max(1, head.end()) : 1));
  }

  /** The ids of its DAG, its groups and itself. With no DAG, the file's name stands for one. */
  public List<String> name() {
    List<String> ids =
        group == null
            ? new ArrayList<>(List.of(FilenameUtils.getBaseName(span.text().source().path())))
            : group.prefix();
    ids.add(id);
    return ids;
  }

  /** Its definition, or the call in the DAG's file that leads to it. */
  public Span span() {
    return span;
  }

  public List<Upstream> upstream() {
    return Collections.unmodifiableList(upstream);
  }

  void follow(AirflowTask earlier, Span cause) {
    if (earlier != this && upstream.stream().noneMatch(link -> link.task() == earlier)) {
      upstream.add(new Upstream(earlier, cause));
      group = group == null ? earlier.group : group;
      earlier.group = earlier.group == null ? group : earlier.group;
    }
  }

  /** An argument as the task gets it when it runs: with files read, and templates rendered. */
  PyValue rendered(PyValue value, boolean readsFiles, PySite at) {
    return rendered(value, readsFiles, at, 0);
  }

  private PyValue rendered(PyValue given, boolean readsFiles, PySite at, int depth) {
    at.session().budget().step();
    return at.each(
        given,
        value -> {
          if (value instanceof PyString text) {
            return render(text, readsFiles, at);
          }
          if (depth == DEEPEST_ARGUMENT) {
            return value;
          }
          if (value instanceof PyList list) {
            PyList items = new PyList(List.of());
            at.forEachItem(list, item -> items.add(rendered(item, readsFiles, at, depth + 1), at));
            return items;
          }
          if (value instanceof PyDict dict) {
            Map<String, PyValue> entries = dict.byName(at);
            entries.replaceAll((name, entry) -> rendered(entry, readsFiles, at, depth + 1));
            return PyDict.of(entries, dict.isOpen(), at);
          }
          return value instanceof AirflowTask task ? Opaque.named(task.id) : value;
        });
  }

  private PyValue render(PyString given, boolean readsFiles, PySite at) {
    String text = given.value().text();
    PyString template = given;
    if (readsFiles
        && Workspace.isSqlOrTemplate(text)
        && text.contains(".")
        && !text.contains("\n")
        && SqlShapes.statement(text) < 0) {
      template = files.text(text, searchPath(at), at);
      if (template == null) {
        String name = FilenameUtils.getName(text.replace("\0", ""));
        return name.indexOf(HostString.UNKNOWN) >= 0 || Template.hasTags(name)
            ? Opaque.named(name)
            : new AbsentFile(name, given.value().site(0, text.length()));
      }
    }
    if (!Template.hasTags(template.value().text())) {
      return template;
    }
    at.session().strays().ran(template);
    HostString source = included(template.value(), 0, at);
    PyDict params = merged("params", at);
    Map<String, PyValue> used = params.byName(at);
    used.keySet().removeIf(name -> !source.text().contains(name));
    return at.eachOf(
        List.copyOf(used.values()),
        chosen -> {
          Map<String, PyValue> own = params.byName(at);
          Iterator<PyValue> next = chosen.iterator();
          used.keySet().forEach(name -> own.put(name, next.next()));
          Map<String, PyValue> context = merged("user_defined_macros", at).byName(at);
          context.put("params", PyDict.of(own, params.isOpen(), at));
          return new PyString(
              PyTemplates.render(
                  source,
                  context,
                  name -> RUN_TIME.contains(name) ? Opaque.named(name) : null,
                  at));
        });
  }

  /**
   * A template with the SQL files that it includes. One that is not found stays, and is reported.
   */
  private HostString included(HostString template, int depth, PySite at) {
    at.session().budget().build(template.length());
    return depth == DEEPEST_INCLUDE
        ? template
        : template.replace(
            INCLUDE,
            tag -> {
              PyString file = files.text(tag.group(1), searchPath(at), at);
              return file == null
                  ? null
                  : included(file.value(), depth + 1, at)
                      .insertedAt(template.site(tag.start(), tag.end()));
            });
  }

  private List<String> searchPath(PySite at) {
    List<String> folders = new ArrayList<>();
    for (PyValue given : group == null ? List.<PyValue>of() : group.given("template_searchpath")) {
      at.forEachItem(
          given instanceof PyList ? given : new PyList(List.of(given)),
          folder -> at.forEach(folder, one -> folders.add(at.text(one).text())));
    }
    return folders;
  }

  /** A dictionary of the DAG's, under that of its {@code default_args}, under the task's own. */
  private PyDict merged(String name, PySite at) {
    List<PyValue> layers = group == null ? new ArrayList<>() : group.given(name);
    for (PyValue defaults : group == null ? List.<PyValue>of() : group.given("default_args")) {
      Stream.ofNullable(defaults instanceof PyDict dict ? dict.get(name, at) : null)
          .forEach(layers::add);
    }
    Stream.ofNullable(arguments.find(-1, name)).forEach(layers::add);
    PyDict all = new PyDict();
    layers.stream()
        .filter(layer -> !layer.equals(PyConstant.NONE))
        .forEach(layer -> all.update(layer, at));
    all.byName(at)
        .forEach(
            (key, value) -> {
              if (value instanceof AirflowLibrary.Param param) {
                all.setItem(at.string(key), at.setting(key, param.fallback()), at);
              }
            });
    return all;
  }

  /** An operator of the workspace's own does its work in {@code execute}. */
  @Override
  public void extendedBy(PyValue object, PySite at) {
    if (!(object instanceof PyInstance instance)) {
      return;
    }
    at.session()
        .later(
            this,
            at.span(),
            () -> {
              PyValue fields = instance.own("template_fields", at);
              at.forEachItem(
                  fields == null ? new PyList(List.of()) : fields,
                  field -> {
                    if (field.constant() instanceof String name && instance.own(name, at) != null) {
                      instance.setAttribute(
                          name, rendered(instance.attribute(name, at), true, at), at);
                    }
                  });
              PyValue execute = instance.own("execute", at);
              execute = execute == null ? instance.own("poke", at) : execute;
              if (execute != null) {
                execute.call(PyCall.of(at, Opaque.named("context")));
              }
            });
  }

  @Override
  public PyValue attribute(String name, PySite at) {
    return switch (name) {
      case "output", "operator" -> this;
      case "as_setup", "as_teardown", "map", "zip" -> (PyCallable) call -> this;
      case "task_id" -> at.string(id);
      case "params" -> merged(name, at);
      default ->
          TaskOrder.method(
              this, name, () -> rendered(arguments.get(-1, name), name.equals("sql"), at));
    };
  }

  @Override
  public PyValue item(PyValue key, PySite at) {
    return this;
  }

  @Override
  public @Nullable PyValue operate(String operator, PyValue other, boolean reflected, PySite at) {
    return TaskOrder.operate(this, operator, other, reflected, at);
  }
}
