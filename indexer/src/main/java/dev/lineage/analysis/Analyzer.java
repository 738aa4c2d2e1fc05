package dev.lineage.analysis;

import dev.lineage.graph.Graph;
import dev.lineage.lineage.Program;
import dev.lineage.lineage.Tracer;
import dev.lineage.source.Progress;
import dev.lineage.source.Workers;
import dev.lineage.workspace.Workspace;

/**
 * Analyses a workspace. A file or statement that fails becomes a diagnostic, and the rest goes on.
 */
public final class Analyzer {
  private Analyzer() {}

  public static Graph analyze(Workspace workspace, Progress progress) {
    return analyze(workspace, progress, ParseCache.NONE);
  }

  public static Graph analyze(Workspace workspace, Progress progress, ParseCache cache) {
    Program program = Scripts.program(workspace, progress, cache);
    return Enrichment.apply(workspace, Workers.call(() -> Tracer.trace(program, progress)));
  }
}
