package dev.lineage.graph;

/** How well a statement or file was understood. */
public enum Status {
  PARSED,
  PARTIAL,
  SKIPPED,
  FAILED
}
