package dev.lineage.lineage;

import dev.lineage.graph.Graph;
import dev.lineage.source.Progress;

/** Turns parsed files into the graph. */
public final class Tracer {
  private Tracer() {}

  public static Graph trace(Program program, Progress progress) {
    throw new UnsupportedOperationException("tracing is not built yet");
  }
}
