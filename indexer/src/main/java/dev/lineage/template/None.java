package dev.lineage.template;

/** Python's {@code None}. */
public enum None {
  NONE
}
