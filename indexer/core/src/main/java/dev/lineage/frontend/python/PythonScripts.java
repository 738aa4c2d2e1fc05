package dev.lineage.frontend.python;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.SqlText;
import dev.lineage.base.Workers;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.python.airflow.AirflowTask;
import dev.lineage.frontend.python.airflow.BashCommand;
import dev.lineage.frontend.python.eval.PyEffect;
import dev.lineage.frontend.python.eval.PyFindings;
import dev.lineage.frontend.python.eval.StrayStrings;
import dev.lineage.frontend.python.library.SqlFiles;
import dev.lineage.frontend.python.library.SqlRun;
import dev.lineage.frontend.shell.CommandLines;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sorts what was found in each evaluated file into scripts of the files where the SQL is written.
 */
final class PythonScripts {
  private record Found(EvaluatedFile file, PyFindings findings) {}

  private final Workspace workspace;
  private final FrontEndHost host;
  private final SqlFiles sqlFiles;
  private final UnfollowedSql unfollowed = new UnfollowedSql();
  private final Map<String, ScriptDraft> drafts = new TreeMap<>();

  PythonScripts(Workspace workspace, FrontEndHost host, SqlFiles sqlFiles) {
    this.workspace = workspace;
    this.host = host;
    this.sqlFiles = sqlFiles;
  }

  List<Script> of(List<EvaluatedFile> files) {
    for (EvaluatedFile file : files) {
      drafts.put(file.source().path(), new ScriptDraft(file.source(), file.language()));
      file.problems().forEach(draft(file.source())::add);
    }
    List<Found> kept = withoutCalledEntries(files);
    for (Found found : kept) {
      unfollowed.note(found.findings());
      for (PyEffect effect : found.findings().effects()) {
        if (effect instanceof SqlRun run) {
          unfollowed.note(run.sql());
        } else if (effect instanceof AirflowTask task) {
          draft(found.file().source()).add(task);
        }
      }
      found
          .findings()
          .problems()
          .forEach(problem -> draft(problem.span().text().source()).add(problem));
    }
    Map<String, List<Found>> byFile =
        kept.stream()
            .collect(
                Collectors.groupingBy(
                    found -> found.file().source().path(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<EffectLowering.Lowered> all :
        Workers.map(List.copyOf(byFile.values()), this::lower)) {
      all.forEach(one -> draft(one.placed().file()).add(one.placed().fragment(), one.task()));
    }
    readCommands(kept);
    kept.stream().filter(found -> !found.file().isTest()).forEach(this::readStrays);
    for (EvaluatedFile file : files) {
      if (!file.isTest()) {
        file.code().forEach(tree -> sweep(tree, draft(file.source())));
      }
    }
    return drafts.values().stream().filter(this::isWanted).map(this::script).toList();
  }

  /**
   * A helper is read once for each call. Only one that nothing calls is read with unknown
   * arguments, and a test's call does not count, since its values are not those of a real run.
   */
  private static List<Found> withoutCalledEntries(List<EvaluatedFile> files) {
    List<Found> all = new ArrayList<>();
    Map<SyntaxNode, List<Found>> callers = new HashMap<>();
    for (EvaluatedFile file : files) {
      for (PyFindings findings : file.findings()) {
        Found found = new Found(file, findings);
        all.add(found);
        findings
            .called()
            .forEach(
                function ->
                    callers.computeIfAbsent(function, absent -> new ArrayList<>()).add(found));
      }
    }
    all.removeIf(
        found -> {
          SyntaxNode entry = found.findings().entry();
          return entry != null
              && (undoesMigration(entry)
                  || callers.getOrDefault(entry, List.of()).stream()
                      .filter(caller -> found.file().isTest() || !caller.file().isTest())
                      .anyMatch(
                          caller ->
                              !found.findings().called().contains(caller.findings().entry())));
        });
    return all;
  }

  /** Alembic's way back, which says what the database is not. */
  private static boolean undoesMigration(SyntaxNode node) {
    return node.is("function_definition") && node.field("name").text().equals("downgrade");
  }

  private List<EffectLowering.Lowered> lower(List<Found> ofOneFile) {
    return new EffectLowering(new RunLowering(workspace, host, ofOneFile.get(0).file()))
        .lower(ofOneFile.stream().flatMap(found -> found.findings().effects().stream()).toList());
  }

  private void readCommands(List<Found> all) {
    List<BashCommand> commands =
        all.stream()
            .flatMap(found -> found.findings().effects().stream())
            .filter(BashCommand.class::isInstance)
            .map(BashCommand.class::cast)
            .toList();
    if (commands.isEmpty()) {
      return;
    }
    CommandLines lines = new CommandLines(workspace, host);
    Map<String, Set<String>> byTask = new HashMap<>();
    for (BashCommand command : commands) {
      String task = String.join(".", command.task().name());
      Set<String> forms = byTask.computeIfAbsent(task, absent -> new HashSet<>());
      unfollowed.note(command.code());
      command.environment().values().forEach(unfollowed::note);
      if (forms.add(command.code().sql(command.use()).sql() + command.environment())) {
        lines
            .read(
                command.code(),
                command.environment(),
                command.use(),
                task + "#" + forms.size() + ".")
            .forEach(script -> add(script, command));
      }
    }
  }

  private void add(Script script, BashCommand command) {
    ScriptDraft draft = draft(script.source());
    if (Workspace.isSqlOrTemplate(script.source().path())) {
      unfollowed.note(HostString.written(SqlText.of(script.source()).whole()));
    }
    script.problems().forEach(draft::add);
    for (Fragment fragment : script.fragments()) {
      Set<String> bases = command.code().assumptions();
      Stream.ofNullable(fragment.basis()).forEach(bases::add);
      draft.add(
          fragment.inferredFrom(bases.isEmpty() ? null : String.join(", and ", bases)),
          command.task());
    }
  }

  private void readStrays(Found found) {
    for (StrayStrings.Stray stray : found.findings().strays().all()) {
      if (!unfollowed.takes(stray)) {
        continue;
      }
      HostString text = UnfollowedSql.withUnknowns(stray.text());
      SqlText sql = text.sql(text.site(0, 1));
      RunLowering.Placed placed = new RunLowering(workspace, host, found.file()).read(sql, null);
      if (!placed.failed()) {
        draft(placed.file()).add(placed.fragment().inferredFrom(UnfollowedSql.BASIS), null);
      } else if (stray.isNamedAsSql() || UnfollowedSql.isShouted(text.text())) {
        String message =
            "This string seems to be SQL, but it does not parse as %s, and its use could not be followed."
                .formatted(placed.fragment().settings().dialect().id());
        draft(placed.file()).add(new Problem(ProblemCode.DYNAMIC_SQL, message, sql.whole()));
      }
    }
  }

  private void sweep(SyntaxNode tree, ScriptDraft draft) {
    tree.children().stream()
        .filter(node -> !undoesMigration(node))
        .forEach(node -> unfollowed.sweep(node, draft::add));
  }

  private ScriptDraft draft(SourceText source) {
    String language = Workspace.isSqlOrTemplate(source.path()) ? Script.SQL : PythonReader.LANGUAGE;
    return drafts.computeIfAbsent(source.path(), absent -> new ScriptDraft(source, language));
  }

  /** A SQL file that nothing here runs is left to be read on its own. */
  private boolean isWanted(ScriptDraft draft) {
    String path = draft.source().path();
    return workspace.config().admits(path)
        && (draft.source().isNotebook()
            || (Workspace.isSqlOrTemplate(path) ? draft.runsAnything() : !draft.isEmpty()));
  }

  private Script script(ScriptDraft draft) {
    SourceText source = draft.source();
    if (Workspace.isSqlOrTemplate(source.path()) && !source.isNotebook()) {
      sqlFiles.file(source.path()).problems().forEach(draft::add);
      if (unfollowed.isPartlyRun(source)) {
        draft.add(
            new Problem(
                ProblemCode.DYNAMIC_SQL,
                "Python code runs some of this file's statements, and the others were not read.",
                SqlText.of(source).span(0, source.lineEnd(1))));
      }
    }
    return draft.script(workspace.settings(source.path()));
  }
}
