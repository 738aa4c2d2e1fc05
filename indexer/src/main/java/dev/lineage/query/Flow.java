package dev.lineage.query;

import dev.lineage.graph.EdgeType;

/**
 * A MAPS_TO, INFLUENCES or FEEDS edge.
 *
 * @param how its kind or role; {@code feeds} for FEEDS
 * @param location the file and line of its evidence
 */
public record Flow(
    String source,
    String target,
    EdgeType type,
    String how,
    String evidence,
    String location,
    boolean inferred,
    boolean stale) {

  boolean carriesValue() {
    return type == EdgeType.MAPS_TO && !how.equals("rowset");
  }

  /** Whether the value or the rows are only passed on. */
  boolean isPlain() {
    return type == EdgeType.FEEDS || how.equals("identity");
  }
}
