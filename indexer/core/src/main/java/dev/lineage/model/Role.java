package dev.lineage.model;

import dev.lineage.base.Fingerprint;

/** The part that a column plays in a statement. */
public enum Role {
  SELECT,
  WILDCARD,
  FILTER,
  JOIN,
  GROUP_BY,
  SORT,
  UNMAPPED;

  private final long fingerprint = Fingerprint.of(name());

  /** That of its name, which is a part of edges' keys. */
  public long fingerprint() {
    return fingerprint;
  }
}
