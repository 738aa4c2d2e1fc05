package dev.lineage.graph;

/** The kinds of named code. */
public enum RoutineKind {
  PROCEDURE,
  FUNCTION,
  TRIGGER,
  TASK,
  PIPE,
  MACRO
}
