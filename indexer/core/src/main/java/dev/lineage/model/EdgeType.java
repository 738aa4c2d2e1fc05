package dev.lineage.model;

import dev.lineage.base.Fingerprint;

/** The edges that carry evidence. */
public enum EdgeType {
  READS,
  WRITES,
  MAPS_TO,
  INFLUENCES,
  FEEDS,
  USES,
  DEFINES,
  JOINS,
  CALLS,
  RUNS_AFTER,
  COMPUTES,
  FIELD_MAPS_TO,
  HAS_FIELD;

  private final long fingerprint = Fingerprint.of(name());

  /** That of its name, which is a part of edges' keys. */
  public long fingerprint() {
    return fingerprint;
  }
}
