package dev.lineage.frontend.dbt;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Progress;
import dev.lineage.base.Span;
import dev.lineage.base.Workers;
import dev.lineage.frontend.FrontEnd;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.dbt.Project.Folder;
import dev.lineage.model.Disabled;
import dev.lineage.model.RoutineKind;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Dataset;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Statement;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The dbt projects of a workspace. */
public final class DbtFrontEnd implements FrontEnd {
  /** Besides SQL, the kinds of file in a project whose content counts. */
  private static final Set<String> SIDE_FILES = Set.of("yml", "yaml", "csv", "md", "py");

  private final Workspace workspace;
  private final List<Family> families;
  private final List<String> folders;

  public DbtFrontEnd(Workspace workspace) {
    this.workspace = workspace;
    families =
        Family.in(workspace).stream()
            .filter(family -> family.root().files().stream().anyMatch(workspace.config()::admits))
            .toList();
    folders =
        families.stream()
            .flatMap(family -> family.built().stream())
            .flatMap(
                project ->
                    Arrays.stream(Folder.values()).flatMap(kind -> project.folders(kind).stream()))
            .toList();
  }

  @Override
  public boolean claims(String path) {
    // A folder that cannot be listed is left to be reported.
    return ("/" + path).endsWith("/" + Project.FILE)
        || (folders.stream().anyMatch(path::startsWith) && isRead(path));
  }

  private static boolean isRead(String path) {
    return Project.isSql(path) || SIDE_FILES.contains(Workspace.extension(path));
  }

  @Override
  public boolean needsLayouts() {
    return true;
  }

  /** A project is read whole, whatever {@code include} says. */
  @Override
  public List<String> inputs() {
    List<String> paths = new ArrayList<>(workspace.dbtProjects());
    for (Family family : families) {
      paths.add(ConnectionProfile.path(workspace, family.root()));
      for (Project project : family.visible()) {
        paths.add(project.folder() + Project.IGNORE_FILE);
        project.files().stream().filter(DbtFrontEnd::isRead).forEach(paths::add);
      }
      family
          .root()
          .folders(Folder.TARGET)
          .forEach(
              folder ->
                  paths.addAll(List.of(folder + Artifacts.MANIFEST, folder + Artifacts.CATALOG)));
    }
    return paths;
  }

  @Override
  public List<Script> read(List<String> paths, FrontEndHost host) {
    Progress progress = host.progress();
    if (families.isEmpty()) {
      return List.of();
    }
    Outputs outputs = new Outputs();
    List<RootProject> builds =
        families.stream().map(family -> new RootProject(workspace, family)).toList();
    Map<RootProject, List<Resources>> found = new LinkedHashMap<>();
    builds.forEach(build -> found.put(build, resources(build, outputs)));
    List<DbtNode> all = new ArrayList<>();
    found.forEach((build, projects) -> all.addAll(nodes(build, projects)));
    Nodes nodes = new Nodes(all);
    Map<RootProject, SemanticLayer> layers = new LinkedHashMap<>();
    found.forEach(
        (build, projects) -> layers.put(build, new SemanticLayer(build, projects, nodes, host)));

    Map<Boolean, List<DbtNode>> idle =
        all.stream()
            .collect(
                Collectors.partitioningBy(node -> isIdleTest(node, nodes), Collectors.toList()));
    idle.getOrDefault(true, List.of())
        .forEach(
            test ->
                skip(
                    test.build(), test.resource().span(), new Action.Skipped("DBT TEST"), outputs));
    List<DbtNode> others = idle.getOrDefault(false, List.of());
    skipDisabled(others, outputs);
    List<DbtNode> enabled =
        enabled(others, outputs).stream()
            .map(
                node ->
                    node.resource().kind() == Resource.Kind.EXPOSURE
                        ? Objects.requireNonNull(layers.get(node.build())).completed(node)
                        : node)
            .toList();
    progress.begin("Rendering", enabled.size());
    List<Compiler.Result> results = new Rounds(nodes, host, outputs).compile(enabled, progress);
    results.forEach(
        result ->
            outputs.statements(
                result.node().build(), result.node().resource().source(), result.statements()));
    layers.values().forEach(layer -> layer.addTo(outputs));
    addTests(enabled, found, nodes, host, outputs);

    Set<String> declared = new HashSet<>();
    for (RootProject build : builds) {
      build.family().built().stream()
          .filter(project -> !build.family().isInstalled(project))
          .forEach(project -> Hooks.ofProject(build, project, nodes, host, outputs));
      new MacroRoutines(build, outputs, declared).declare(calledMacros(outputs));
    }
    return outputs.scripts().stream()
        .filter(
            script ->
                workspace.config().admits(script.source().path())
                    || !Project.isSql(script.source().path()))
        .toList();
  }

  private List<Resources> resources(RootProject build, Outputs outputs) {
    Family family = build.family();
    outputs.problems(build, family.missingPackages());
    outputs.problems(build, build.problems());
    outputs.problems(build, build.artifacts().problems());
    family.wanted().forEach(file -> outputs.problems(build, file.problems()));
    List<Resources> projects = new ArrayList<>();
    for (Project project : family.built()) {
      outputs.problems(build, project.settings().file().problems());
      projects.add(new Resources(build, project, outputs));
      if (!family.isInstalled(project)) {
        skip(build, project.testFiles(Project.TEST_FIXTURES), "DBT TEST", outputs);
        skip(build, project.files(Folder.ANALYSES), "DBT ANALYSIS", outputs);
        skip(build, project.files(Folder.FUNCTIONS), "DBT FUNCTION", outputs);
      }
    }
    return projects;
  }

  private static List<DbtNode> nodes(RootProject build, List<Resources> projects) {
    Map<String, String> groupOwners = new HashMap<>();
    projects.stream()
        .flatMap(project -> project.entries("groups").stream())
        .forEach(group -> groupOwners.put(group.name(), Documentation.owner(group.value("owner"))));
    return Workers.map(
        projects.stream().flatMap(project -> project.all().stream()).toList(),
        resource -> Configurer.configure(build, resource, groupOwners));
  }

  /** dbt leaves out a test of anything that is disabled. */
  private static boolean isIdleTest(DbtNode node, Nodes nodes) {
    return node.resource().kind() == Resource.Kind.TEST
        && (!node.config().enabled()
            || node.references().stream()
                .map(reference -> nodes.find(reference, node.build(), node.resource().project()))
                .anyMatch(parent -> parent != null && !parent.config().enabled()));
  }

  /** Those in YAML, but for the tests of installed packages. */
  private static void addTests(
      List<DbtNode> enabled,
      Map<RootProject, List<Resources>> found,
      Nodes nodes,
      FrontEndHost host,
      Outputs outputs) {
    BiConsumer<RootProject, Statement> add =
        (build, test) -> outputs.statements(build, test.span().text().source(), List.of(test));
    List<DbtNode> own =
        enabled.stream()
            .filter(node -> !node.build().family().isInstalled(node.resource().project()))
            .toList();
    List<Optional<Statement>> tests = Workers.map(own, node -> GenericTests.of(node, nodes, host));
    for (int i = 0; i < own.size(); i++) {
      RootProject build = own.get(i).build();
      tests.get(i).ifPresent(test -> add.accept(build, test));
    }
    found.forEach(
        (build, projects) -> {
          for (Resources project : projects) {
            if (!build.family().isInstalled(project.project())) {
              UnitTests units = new UnitTests(build, project.project());
              project.entries("unit_tests").stream()
                  .flatMap(entry -> units.read(entry, nodes, host).stream())
                  .forEach(test -> add.accept(build, test));
            }
          }
        });
  }

  private static void skipDisabled(List<DbtNode> all, Outputs outputs) {
    List<DbtNode> disabled =
        all.stream()
            .filter(
                node -> !node.config().enabled() && Project.isSql(node.resource().source().path()))
            .toList();
    List<Disabled> causes = Workers.map(disabled, Enablers::of);
    for (int i = 0; i < disabled.size(); i++) {
      DbtNode node = disabled.get(i);
      skip(
          node.build(),
          node.resource().span(),
          new Action.Skipped("DISABLED DBT MODEL", causes.get(i)),
          outputs);
    }
  }

  /** The nodes that are built. Of two with one id the first is, and the other is reported. */
  private static List<DbtNode> enabled(List<DbtNode> all, Outputs outputs) {
    Map<String, DbtNode> enabled = new LinkedHashMap<>();
    for (DbtNode node : all) {
      Resource resource = node.resource();
      if (!node.config().enabled()) {
        continue;
      }
      DbtNode first = enabled.putIfAbsent(node.build().root().folder() + resource.id(), node);
      if (first != null) {
        String message =
            resource.id()
                + " is also defined in "
                + first.resource().source().path()
                + ", so this one is left out. Rename or disable one of them.";
        outputs.problems(
            node.build(),
            List.of(
                new Problem(ProblemCode.DBT_PROJECT, message, Spans.firstLine(resource.span()))));
      }
    }
    return List.copyOf(enabled.values());
  }

  private void skip(RootProject build, List<String> paths, String kind, Outputs outputs) {
    paths.stream()
        .filter(Project::isSql)
        .forEach(
            path ->
                skip(
                    build,
                    Spans.whole(workspace.read(path).source()),
                    new Action.Skipped(kind),
                    outputs));
  }

  private static void skip(RootProject build, Span span, Action skipped, Outputs outputs) {
    if (span.start() < span.end()) {
      outputs.statements(
          build,
          span.text().source(),
          List.of(new Statement(skipped, span, Fingerprint.of(span.sql()))));
    }
  }

  private static List<Name> calledMacros(Outputs outputs) {
    List<Name> names = new ArrayList<>();
    for (Script script : outputs.scripts()) {
      for (Statement statement : script.statements()) {
        if (statement.action() instanceof Dataset model) {
          names.addAll(model.macros());
        } else if (statement.action() instanceof Control.Call call
            && call.kind() == RoutineKind.MACRO) {
          names.add(call.routine());
        }
      }
    }
    return names;
  }
}
