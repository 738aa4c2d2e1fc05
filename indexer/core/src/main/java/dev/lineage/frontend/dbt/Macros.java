package dev.lineage.frontend.dbt;

import dev.lineage.base.BundledText;
import dev.lineage.base.Span;
import dev.lineage.base.Workers;
import dev.lineage.frontend.dbt.Project.Folder;
import dev.lineage.frontend.jinja.Macro;
import dev.lineage.frontend.jinja.Template;
import dev.lineage.frontend.jinja.WrittenCall;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The macros that a root project can call, and dbt's rules for finding one. */
final class Macros {
  /** The package of dbt's own macros. */
  static final String DBT = "dbt";

  static final String DBT_UTILS = "dbt_utils";

  /**
   * A macro with its package.
   *
   * @param file null for one of ours
   */
  record Found(String owner, Macro macro, @Nullable Template file) {
    String id() {
      return owner + "." + macro.name();
    }

    Name name(Span span) {
      return new Name(
          List.of(Identifier.bare(owner, span), Identifier.bare(macro.name(), span)), span);
    }
  }

  /** A file of macros. */
  record MacroFile(Project project, TextFile text, Template template) {}

  private static final Map<String, Found> BUILT_IN = bundled(DBT);
  private static final Map<String, Found> STAND_INS = bundled(DBT_UTILS);

  private final Map<String, Map<String, Found>> packages = new HashMap<>();
  private final List<MacroFile> files = new ArrayList<>();
  private final Project root;
  private final List<String> prefixes;

  Macros(Workspace workspace, Family family, Target target) {
    root = family.root();
    prefixes = target.prefixes();
    for (Project project : family.visible()) {
      Map<String, Found> own = packages.computeIfAbsent(project.name(), name -> new HashMap<>());
      List<String> paths =
          Stream.concat(
                  project.files(Folder.MACROS).stream().filter(Project::isSql),
                  project.testFiles(Project.GENERIC_TESTS).stream())
              .distinct()
              .toList();
      for (MacroFile file : Workers.map(paths, path -> read(project, workspace.read(path)))) {
        files.add(file);
        file.template()
            .macros()
            .forEach(
                macro -> own.put(macro.name(), new Found(project.name(), macro, file.template())));
      }
    }
  }

  List<MacroFile> files() {
    return files;
  }

  boolean hasPackage(String name) {
    return name.equals(DBT) || packages.containsKey(name);
  }

  /** What a bare name means to a node of a package. */
  @Nullable Found named(String name, String caller) {
    Found found = in(caller, name);
    return found == null ? in(root.name(), name) : found;
  }

  @Nullable Found in(String owner, String name) {
    return owner.equals(DBT) ? builtIn(name) : packages.getOrDefault(owner, Map.of()).get(name);
  }

  /** One of dbt's own macros, or the root project's version of it for this adapter. */
  @Nullable Found builtIn(String name) {
    Found ours = BUILT_IN.get(name.substring(name.contains("__") ? name.indexOf("__") + 2 : 0));
    Found theirs = ours == null ? null : forAdapter(root.name(), name);
    return theirs == null ? ours : theirs;
  }

  /** Our version of a macro of dbt_utils. */
  static @Nullable Found standIn(String name) {
    return STAND_INS.get(name);
  }

  @Nullable Found dispatch(String name, List<String> namespaces, String caller) {
    List<String> order = new ArrayList<>();
    for (Entry rule : root.settings().children("dispatch")) {
      if (rule.texts("macro_namespace").stream().anyMatch(namespaces::contains)) {
        order.addAll(rule.texts("search_order"));
      }
    }
    if (order.isEmpty()) {
      // To dbt, a namespace that is no package is the same as none.
      boolean packaged = namespaces.stream().anyMatch(this::hasPackage);
      order.addAll(packaged ? List.of(root.name()) : List.of(caller, root.name()));
      order.addAll(namespaces);
    }
    for (String owner : order) {
      Found found = owner.equals(DBT) ? null : forAdapter(owner, name);
      if (found != null) {
        return found;
      }
    }
    return BUILT_IN.get(name);
  }

  /** The macro that a call names, as far as its text tells. */
  @Nullable Found calledBy(WrittenCall call, String caller) {
    if (call.name().equals("adapter.dispatch")) {
      String name = call.arguments().optionalText(0, "macro_name");
      String namespace = call.arguments().optionalText(1, "macro_namespace");
      return name == null ? null : dispatch(name, Stream.ofNullable(namespace).toList(), caller);
    }
    int dot = call.name().indexOf('.');
    return dot < 0
        ? named(call.name(), caller)
        : in(call.name().substring(0, dot), call.name().substring(dot + 1));
  }

  private @Nullable Found forAdapter(String owner, String name) {
    for (String prefix : prefixes) {
      Found found = packages.getOrDefault(owner, Map.of()).get(prefix + name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static MacroFile read(Project project, TextFile text) {
    return new MacroFile(project, text, Template.parse(text.source()));
  }

  private static Map<String, Found> bundled(String owner) {
    return Template.parse(BundledText.read(Macros.class, owner + ".jinja")).macros().stream()
        .collect(Collectors.toUnmodifiableMap(Macro::name, macro -> new Found(owner, macro, null)));
  }
}
