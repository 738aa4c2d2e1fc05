package dev.lineage.analysis;

import dev.lineage.graph.Graph;
import dev.lineage.workspace.Workspace;
import java.util.List;

/** Lays on a traced graph what the workspace knows besides its SQL. */
public final class Enrichment {
  private Enrichment() {}

  static Graph apply(Workspace workspace, Graph traced) {
    return new Annotations(workspace.config().annotations()).layOn(traced);
  }

  /** A message for each entry of the configuration that had no effect, as a misspelt name has. */
  public static List<String> idleSettings(Workspace workspace, Graph graph) {
    return new Annotations(workspace.config().annotations())
        .unmatched(graph)
        .map(match -> "the annotation '" + match + "' matches no asset or column")
        .toList();
  }
}
