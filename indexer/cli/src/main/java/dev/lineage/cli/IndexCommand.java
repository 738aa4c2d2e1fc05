package dev.lineage.cli;

import dev.lineage.base.text.Escape;
import dev.lineage.base.text.JsonOutput;
import dev.lineage.model.Graph;
import dev.lineage.neo4j.index.Contents;
import dev.lineage.neo4j.index.Indexer;
import dev.lineage.neo4j.index.RunOptions;
import dev.lineage.neo4j.index.RunSummary;
import dev.lineage.neo4j.index.WorkspaceSource;
import dev.lineage.neo4j.store.Database;
import dev.lineage.workspace.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "index",
    description = "Analyse a workspace, and write what differs to Neo4j.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  lineage index fixtures/shop",
      "  lineage index warehouse --dry-run",
      "  lineage index warehouse --uri neo4j+s://graph.example.com --format json"
    })
final class IndexCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A folder of SQL.")
  private Path folder;

  @Option(
      names = "--full",
      description = "Check every node and edge against the SQL, and so repair a damaged graph.")
  private boolean full;

  @Option(names = "--dry-run", description = "Say what would change, and write nothing.")
  private boolean dryRun;

  @Option(
      names = "--allow-shrink",
      description = "Go on even if more than half the files have vanished.")
  private boolean allowShrink;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default) or json, for the run's summary.")
  private AnalyzeCommand.Format format = AnalyzeCommand.Format.TEXT;

  @Mixin private WorkspaceOptions options;
  @Mixin private GateOptions gate;
  @Mixin private DatabaseOptions databaseOptions;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Workspace workspace = options.open(folder);
    if (!dryRun) {
      OldParseCache.delete(databaseOptions.home());
    }
    RunSummary summary;
    Optional<Graph> graph;
    try (ProgressBars bars = new ProgressBars();
        WorkspaceSource source = new WorkspaceSource(workspace, options.overrides(), bars);
        Database database = open(source)) {
      summary =
          new Indexer(database, bars, Clock.systemUTC())
              .run(source, new RunOptions(full, dryRun, allowShrink, historyDays(workspace)));
      graph = source.analysed();
      if (!dryRun && databaseOptions.isEmbedded()) {
        indexed().note(folder, source.inputs());
      }
    }
    explain(err, folder, workspace, graph, summary);
    if (format == AnalyzeCommand.Format.JSON) {
      JsonOutput.print(out, RunReport.json(summary));
    } else {
      print(out, graph, summary);
      RunReport.suggest(out, summary, spec.commandLine().getParseResult());
    }
    Contents contents = summary.contents();
    return gate.passes(summary.workspace(), contents.coverage(), contents.omissions(), err)
        ? 0
        : Main.GATE_FAILED;
  }

  /** A usual run, for a command that has a database open. */
  static void index(
      Database database,
      Path folder,
      WorkspaceOptions options,
      Path home,
      PrintWriter out,
      PrintWriter err) {
    Workspace workspace = options.open(folder);
    OldParseCache.delete(home);
    RunSummary summary;
    Optional<Graph> graph;
    try (ProgressBars bars = new ProgressBars();
        WorkspaceSource source = new WorkspaceSource(workspace, options.overrides(), bars)) {
      summary =
          new Indexer(database, bars, Clock.systemUTC())
              .run(source, new RunOptions(false, false, false, historyDays(workspace)));
      graph = source.analysed();
    }
    explain(err, folder, workspace, graph, summary);
    print(out, graph, summary);
  }

  private static int historyDays(Workspace workspace) {
    return Objects.requireNonNullElse(
        workspace.config().historyDays(), RunOptions.DEFAULT.historyDays());
  }

  /** Where the analysis is likely to be needed, it runs while the database opens. */
  private Database open(WorkspaceSource source) {
    if (full
        || databaseOptions.isNewStore()
        || (databaseOptions.isEmbedded() && !indexed().has(folder, source.inputs()))) {
      source.start();
    }
    return dryRun ? databaseOptions.openOrScratch() : databaseOptions.open();
  }

  private IndexedFolders indexed() {
    return new IndexedFolders(databaseOptions.home());
  }

  private static void explain(
      PrintWriter err,
      Path folder,
      Workspace workspace,
      Optional<Graph> analysed,
      RunSummary summary) {
    analysed.ifPresent(
        graph -> {
          AnalysisSummary.diagnostics(err, folder, graph, AnalysisSummary.USUAL_LIMIT);
          AnalysisSummary.advice(err, folder, workspace, graph);
        });
    summary.warnings().forEach(warning -> err.println("warning: " + Escape.terminal(warning)));
  }

  private static void print(PrintWriter out, Optional<Graph> analysed, RunSummary summary) {
    Contents contents = summary.contents();
    analysed.ifPresentOrElse(
        graph -> AnalysisSummary.coverage(out, graph),
        () ->
            AnalysisSummary.coverage(
                out,
                summary.workspace(),
                contents.files(),
                contents.coverage(),
                contents.omissions()));
    RunReport.print(out, summary);
  }
}
