package dev.lineage.frontend.shell;

import dev.lineage.base.Problem;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.EmbeddedSql;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.sqlfile.SqlFileFrontEnd;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.model.Method;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.Workspace;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what scripts run into fragments, each in the file that holds its text. */
final class ShellScripts {
  private static final String LANGUAGE = "shell";
  private static final String STRAY =
      "a string that is a statement, and whose use could not be followed";

  private final Workspace workspace;
  private final ShellFiles files;
  private final FrontEndHost host;
  private final @Nullable String task;
  private final Map<String, Script> scripts = new TreeMap<>();

  /** By file, the text that has reached a client. */
  private final Map<String, BitSet> covered = new HashMap<>();

  /** The runs of files, and the problems, that are already in a script. */
  private final Set<String> seen = new HashSet<>();

  /**
   * @param task names the task that runs a command line; null for a workspace's scripts
   */
  ShellScripts(Workspace workspace, ShellFiles files, FrontEndHost host, @Nullable String task) {
    this.task = task;
    this.workspace = workspace;
    this.files = files;
    this.host = host;
  }

  List<Script> all() {
    return List.copyOf(scripts.values());
  }

  boolean has(String path) {
    return scripts.containsKey(path);
  }

  void addRuns(ShellFindings found) {
    found.problems.forEach(this::report);
    found.evaluated.forEach(this::cover);
    for (ShellFindings.Run run : found.runs) {
      HostString sql = run.sql();
      SourceText home = sql == null ? null : sql.home();
      boolean wholeFile =
          sql != null && home != null && sql.text().strip().equals(home.text().strip());
      if (run.file() != null) {
        addFile(run.file(), run, found.path);
      } else if (home != null && wholeFile) {
        addFile(home.path(), run, found.path);
      } else if (sql != null && home != null) {
        cover(sql);
        add(
            sql,
            settings(home.path(), run, found.path),
            basis(Stream.concat(values(run), Stream.of(sql))));
      }
    }
  }

  /** Of a statement that is built piece by piece, only the longest form is read. */
  void addStrays(ShellFindings found) {
    List<HostString> strays =
        found.strays.stream()
            .sorted(Comparator.comparingInt(HostString::length).reversed())
            .toList();
    Map<String, Integer> pieces = new HashMap<>();
    Set<String> texts = new HashSet<>();
    for (HostString sql : strays) {
      Span first = sql.strip().origins().get(0);
      String opening = place(first);
      SourceText home = Objects.requireNonNull(sql.home());
      int count = sql.origins().size();
      if (!Workspace.isSqlOrTemplate(home.path())
          && !coveredIn(first).get(first.sourceStart())
          && pieces.computeIfAbsent(opening, same -> count) <= count
          && texts.add(opening + sql)) {
        add(sql, workspace.settings(home.path()), STRAY);
      }
    }
  }

  void report(Problem problem) {
    SourceText source = problem.span().text().source();
    if (seen.add(place(problem.span()) + problem.message())) {
      add(
          new Script(
              source,
              LANGUAGE,
              workspace.settings(source.path()),
              List.of(),
              List.of(),
              List.of(problem)));
    }
  }

  private void add(HostString sql, Settings settings, @Nullable String basis) {
    SqlText text = sql.sql(sql.site(0, 1));
    Fragment fragment = EmbeddedSql.read(Method.SHELL, text, settings, host).inferredFrom(basis);
    String language = Workspace.isSqlOrTemplate(text.source().path()) ? Script.SQL : LANGUAGE;
    add(
        new Script(
            text.source(),
            language,
            settings,
            List.of(fragment),
            List.of(),
            files.text(text.source().path()).problems().stream()
                .filter(problem -> seen.add(place(problem.span()) + problem.message()))
                .toList()));
  }

  /** A SQL file that gets no values and belongs to no task is plain SQL, and is read as such. */
  private void addFile(String path, ShellFindings.Run run, String script) {
    Settings settings = settings(path, run, script);
    Settings own = workspace.settings(path);
    String text = files.text(path).source().text();
    boolean plain =
        task == null
            && run.call().choices().isEmpty()
            && run.call().variables().keySet().stream()
                .noneMatch(name -> settings.variables().containsKey(name) && text.contains(name));
    String identity = path + settings.withSession(own.job(), own.session());
    if (!(plain && Workspace.isSqlOrTemplate(path)) && seen.add(identity)) {
      Script read = SqlFileFrontEnd.read(files.text(path), settings, host);
      String basis = basis(values(run));
      add(
          new Script(
              read.source(),
              Script.SQL,
              settings,
              read.fragments().stream().map(one -> one.inferredFrom(basis)).toList(),
              List.of(),
              has(path) ? List.of() : read.problems()));
    }
  }

  private void add(Script script) {
    if (workspace.config().admits(script.source().path())) {
      scripts.merge(script.source().path(), script, Script::and);
    }
  }

  private Settings settings(String path, ShellFindings.Run run, String script) {
    SqlClient.Call call = run.call();
    List<Dialect> dialects = call.client().dialects();
    Settings settings =
        workspace.settings(
            path,
            dialects.contains(workspace.settings(path).dialect())
                ? null
                : dialects.stream().findFirst().orElse(null));
    Map<String, String> variables = new TreeMap<>(settings.variables());
    call.variables()
        .forEach(
            (name, value) -> {
              if (value.constant() != null) {
                variables.put(name, value.text());
              }
            });
    String target = chosen(call, SqlClient.Meaning.TARGET, settings.output());
    return settings
        .withVariables(variables)
        .withDefaults(
            chosen(call, SqlClient.Meaning.DATABASE, settings.defaultDatabase()),
            chosen(call, SqlClient.Meaning.SCHEMA, settings.defaultSchema()))
        .withOutput(
            target == null ? null : target.replaceFirst("\\$(?!\\{).*", "").replace(':', '.'))
        .withSession(
            Objects.requireNonNullElse(settings.job(), script),
            Objects.requireNonNullElse(
                settings.session(), script + "#" + Objects.toString(task, "") + run.session()));
  }

  /**
   * An unknown part of a target stays a placeholder; an unknown database is left to the settings.
   */
  private static @Nullable String chosen(
      SqlClient.Call call, SqlClient.Meaning meaning, @Nullable String otherwise) {
    HostString value = call.choices().get(meaning);
    if (value == null
        || value.length() == 0
        || (value.constant() == null && meaning != SqlClient.Meaning.TARGET)) {
      return otherwise;
    }
    return value.sql(call.site()).sql().replace("${?", "${");
  }

  private static Stream<HostString> values(ShellFindings.Run run) {
    return Stream.concat(
        run.call().variables().values().stream(), run.call().choices().values().stream());
  }

  private static @Nullable String basis(Stream<HostString> values) {
    String defaults =
        values
            .flatMap(value -> value.assumptions().stream())
            .distinct()
            .collect(Collectors.joining(", "));
    return defaults.isEmpty() ? null : defaults;
  }

  private void cover(HostString text) {
    text.origins()
        .forEach(origin -> coveredIn(origin).set(origin.sourceStart(), origin.sourceEnd()));
  }

  private BitSet coveredIn(Span span) {
    return covered.computeIfAbsent(span.text().source().path(), path -> new BitSet());
  }

  private static String place(Span span) {
    return span.text().source().path() + ":" + span.sourceEnd() + " ";
  }
}
