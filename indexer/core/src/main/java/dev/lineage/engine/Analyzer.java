package dev.lineage.engine;

import dev.lineage.base.Problem;
import dev.lineage.base.Progress;
import dev.lineage.base.SourceText;
import dev.lineage.base.Workers;
import dev.lineage.flow.Program;
import dev.lineage.flow.Tracer;
import dev.lineage.frontend.Script;
import dev.lineage.model.Graph;
import dev.lineage.sql.jsqlparser.CrossCheck;
import dev.lineage.workspace.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Analyses a workspace. A file or statement that fails becomes a diagnostic, and the rest goes on.
 */
public final class Analyzer {
  private Analyzer() {}

  /** The SQL that the front ends find, unparsed, in the order of its files and then of its text. */
  public static List<SourceText> foundSql(Workspace workspace, Progress progress) {
    Queue<SourceText> found = new ConcurrentLinkedQueue<>();
    ProgramReader.program(
        workspace,
        progress,
        (text, settings) -> {
          found.add(new SourceText(text.source().path(), text.sql()));
          return List.of();
        });
    return found.stream()
        .sorted(Comparator.comparing(SourceText::path).thenComparing(SourceText::text))
        .toList();
  }

  public static Graph analyze(Workspace workspace, Progress progress) {
    return trace(workspace, ProgramReader.program(workspace, progress), progress);
  }

  /** Also reports each statement in which JSqlParser finds other tables than our parser does. */
  public static Graph crossCheck(Workspace workspace, Progress progress) {
    Program read = ProgramReader.program(workspace, progress);
    progress.begin("Cross-checking", read.scripts().size());
    List<Script> checked = Workers.map(read.scripts(), script -> checked(script, progress));
    return trace(
        workspace,
        new Program(
            read.workspace(), read.defaults(), checked, read.catalogs(), read.maskingFunctions()),
        progress);
  }

  private static Script checked(Script script, Progress progress) {
    CrossCheck check = new CrossCheck();
    List<Problem> problems =
        Stream.concat(
                script.fragments().stream(),
                script.tasks().stream().flatMap(task -> task.fragments().stream()))
            .flatMap(
                fragment ->
                    check
                        .disagreements(
                            fragment.statements(),
                            fragment.settings().dialect(),
                            fragment.settings().variables())
                        .stream())
            .toList();
    progress.step(1);
    return script.and(
        new Script(
            script.source(), script.language(), script.settings(), List.of(), List.of(), problems));
  }

  private static Graph trace(Workspace workspace, Program program, Progress progress) {
    return Enrichment.apply(workspace, Workers.call(() -> Tracer.trace(program, progress)));
  }
}
