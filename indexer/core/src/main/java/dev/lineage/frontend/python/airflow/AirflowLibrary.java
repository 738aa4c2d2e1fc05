package dev.lineage.frontend.python.airflow;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyInstance;
import dev.lineage.frontend.python.eval.PyLibrary;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.library.SqlFiles;
import dev.lineage.sql.parser.RunTimeParts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Airflow's DAGs, groups and operators, in the file that is being evaluated. */
public final class AirflowLibrary implements PyLibrary {
  private static final Pattern OPERATOR = Pattern.compile("[A-Z]\\w+");
  private static final Pattern DECORATOR =
      Pattern.compile(
          "airflow\\.(?:decorators|sdk)\\.(?:\\w+\\.)?(dag|task_group|task(?:\\.\\w+)?)");

  /** {@code Param(default)}, which a run may be given another value for. */
  record Param(@Nullable PyValue fallback) implements PyValue {}

  private final SqlFiles files;
  private final Deque<AirflowGroup> open = new ArrayDeque<>();

  public AirflowLibrary(SqlFiles files) {
    this.files = files;
  }

  @Override
  public @Nullable PyValue model(Opaque callee, PyCall call) {
    String name = callee.name();
    Opaque owner = callee.owner();
    if (call.named().containsKey("task_id")
        || (call.open()
            && call.named().containsKey("sql")
            && name.endsWith("Operator")
            && callee.path().startsWith("airflow."))) {
      if (name.equals("partial") && owner != null && OPERATOR.matcher(owner.name()).matches()) {
        return (PyCallable) preset -> new PartialOperator(this, owner.name(), preset);
      }
      if (OPERATOR.matcher(name).matches()
          && (callee.path().startsWith("airflow.") || name.matches(".*(?:Operator|Sensor).*"))) {
        return PyCallable.eachWay(made -> operator(name, made));
      }
    }
    if (!callee.path().startsWith("airflow.")) {
      return null;
    }
    return switch (name) {
      case "DAG" ->
          (PyCallable)
              made -> new AirflowGroup(this, null, id(made.get(0, "dag_id"), made.at()), made);
      case "TaskGroup" ->
          (PyCallable)
              made ->
                  new AirflowGroup(
                      this, parentOf(made), id(made.get(0, "group_id"), made.at()), made);
      case "chain", "chain_linear", "cross_downstream" ->
          (PyCallable) made -> TaskOrder.chain(made, name.equals("chain"));
      case "Label" -> (PyCallable) made -> new TaskOrder.Label(PyConstant.NONE);
      case "Param" -> (PyCallable) made -> new Param(made.find(0, "default"));
      case "get" ->
          callee.path().endsWith("Variable.get") ? (PyCallable) AirflowLibrary::variable : null;
      default -> decorator(callee);
    };
  }

  @Override
  public @Nullable PyValue decorated(Opaque decorator, PyValue definition, PySite at) {
    TaskDecorator known = decorator(decorator);
    return known == null ? null : known.call(PyCall.of(at, definition));
  }

  private @Nullable TaskDecorator decorator(Opaque callee) {
    Matcher found = DECORATOR.matcher(callee.path());
    if (!found.matches()) {
      return null;
    }
    TaskDecorator.Kind kind =
        switch (found.group(1)) {
          case "dag" -> TaskDecorator.Kind.DAG;
          case "task_group" -> TaskDecorator.Kind.GROUP;
          case "task.sql" -> TaskDecorator.Kind.SQL;
          case "task.bash" -> TaskDecorator.Kind.BASH;
          default -> TaskDecorator.Kind.TASK;
        };
    return new TaskDecorator(this, kind, Map.of());
  }

  private static PyValue variable(PyCall call) {
    String name = call.string(0, "key");
    return name == null
        ? Opaque.named("variable")
        : call.at().setting(name, call.find(1, "default_var", "default"));
  }

  /** An id, with the name of each unknown part in braces. */
  static String id(PyValue value, PySite at) {
    return RunTimeParts.PLACEHOLDER.matcher(at.text(value).sql(at.span()).sql()).replaceAll("{$1}");
  }

  void open(AirflowGroup group) {
    open.push(group);
  }

  void close(AirflowGroup group) {
    open.remove(group);
  }

  /** The group or DAG that a call names, or else the one that is open. */
  @Nullable AirflowGroup groupOf(PyCall call) {
    AirflowGroup current = open.peek();
    for (String name : List.of("task_group", "parent_group", "dag")) {
      if (PyInstance.unwrapped(PyChoice.valuesOf(call.get(-1, name)).get(0))
          instanceof AirflowGroup named) {
        return named.isDag() && current != null && !current.isDag() ? current : named;
      }
    }
    return current;
  }

  private AirflowGroup parentOf(PyCall call) {
    AirflowGroup parent = groupOf(call);
    String file = FilenameUtils.getBaseName(call.session().file().path());
    return parent != null ? parent : new AirflowGroup(this, null, file, PyCall.of(call.at()));
  }

  AirflowTask task(String id, PyCall arguments) {
    AirflowGroup group = groupOf(arguments);
    AirflowTask task = new AirflowTask(id, group, arguments, files);
    if (group != null) {
      group.add(task);
    }
    arguments.session().findings().add(task);
    return task;
  }

  /** One run of a mapped task, which has the task's name and arguments of its own. */
  private AirflowTask instance(String id, PyCall arguments) {
    return new AirflowTask(id, groupOf(arguments), arguments, files);
  }

  private PyValue operator(String operator, PyCall call) {
    PySite at = call.at();
    PySession session = call.session();
    String id = id(call.get(-1, "task_id"), at);
    if (session.task() != null) {
      // An operator that a running task makes and executes is a part of that task.
      new OperatorSql(operator, instance(id, call), call).run();
      return Opaque.named("operator");
    }
    AirflowTask task = task(id, call);
    TaskOrder.link(
        new PyList(
            call.arguments().stream().filter(one -> !(one instanceof AirflowGroup)).toList()),
        task,
        at);
    work(operator, task, call);
    return task;
  }

  private static void work(String operator, AirflowTask task, PyCall call) {
    PySite at = call.at();
    call.session().inTask(task, new OperatorSql(operator, task, call)::run);
    PyValue function = call.find(-1, "python_callable");
    if (function != null) {
      List<PyValue> positional =
          call.find(-1, "op_args") == null
              ? List.of()
              : PyList.of(call.get(-1, "op_args"), at).exactly(at);
      PyDict named = new PyDict();
      Stream.ofNullable(call.find(-1, "op_kwargs")).forEach(given -> named.update(given, at));
      Stream.ofNullable(call.find(-1, "templates_dict"))
          .forEach(
              given ->
                  named.setItem(at.string("templates_dict"), task.rendered(given, true, at), at));
      PyCall arguments =
          new PyCall(
              at,
              null,
              positional == null ? List.of() : positional,
              named.byName(at),
              positional == null || named.isOpen());
      call.session().later(task, at.span(), () -> runCallable(task, function, arguments));
    }
  }

  /** Calls a task's function, with its arguments rendered and the run's context. */
  static PyValue runCallable(AirflowTask task, PyValue function, PyCall call) {
    PySite at = call.at();
    Map<String, PyValue> named = new LinkedHashMap<>(call.named());
    named.replaceAll((name, value) -> task.rendered(value, false, at));
    List<PyValue> positional =
        call.positional().stream().map(value -> task.rendered(value, false, at)).toList();
    if (positional.isEmpty()) {
      named.putIfAbsent("params", task.attribute("params", at));
      Stream.of("ds", "ds_nodash", "ts", "execution_date", "logical_date", "ti")
          .forEach(name -> named.putIfAbsent(name, Opaque.named(name)));
    }
    return function.call(call.with(positional, named));
  }

  /** Makes a call for each combination that {@code expand} or {@code expand_kwargs} maps over. */
  static void expand(PyCall mapping, Map<String, PyValue> preset, Consumer<PyCall> action) {
    PySite at = mapping.at();
    Map<String, PyValue> rest = new LinkedHashMap<>(mapping.named());
    if (!mapping.positional().isEmpty()) {
      at.forEachItem(
          mapping.get(0),
          item -> {
            PyDict named = new PyDict();
            named.update(item, at);
            action.accept(
                new PyCall(at, null, List.of(), named.byName(at), named.isOpen())
                    .after(List.of(), preset));
          });
    } else if (rest.isEmpty()) {
      action.accept(mapping.with(List.of(), preset));
    } else {
      String name = rest.keySet().iterator().next();
      PyValue values = Objects.requireNonNull(rest.remove(name));
      at.forEachItem(
          values,
          item -> {
            Map<String, PyValue> more = new LinkedHashMap<>(preset);
            more.put(name, item);
            expand(mapping.with(List.of(), rest), more, action);
          });
    }
  }

  /** {@code Operator.partial(...)}, whose {@code expand} defines one task with several runs. */
  private record PartialOperator(AirflowLibrary library, String operator, PyCall preset)
      implements PyValue {
    @Override
    public PyValue attribute(String name, PySite at) {
      return (PyCallable)
          mapping -> {
            String id = id(preset.get(-1, "task_id"), at);
            AirflowTask task = library.task(id, preset);
            TaskOrder.link(new PyList(mapping.arguments()), task, at);
            expand(
                mapping, preset.named(), call -> work(operator, library.instance(id, call), call));
            return task;
          };
    }
  }
}
