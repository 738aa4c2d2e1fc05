package dev.lineage.base;

import java.util.Locale;

/** Every kind of diagnostic. A code's public name is its lower-case form with hyphens. */
public enum ProblemCode {
  UNREADABLE_FILE(Severity.ERROR),
  UNDECODABLE_BYTES(Severity.WARNING),
  UNREAD_SOURCE(Severity.WARNING),
  UNREADABLE_CSV(Severity.INFO),
  UNREADABLE_SCHEMA(Severity.WARNING),
  /** Some entries of a query log are left out, or lack something. */
  LOG_GAP(Severity.WARNING),
  LIMIT_EXCEEDED(Severity.ERROR),
  SYNTAX_ERROR(Severity.ERROR),
  INTERNAL_ERROR(Severity.ERROR),
  UNSUPPORTED_SYNTAX(Severity.WARNING),
  FOREIGN_LANGUAGE(Severity.INFO),
  UNKNOWN_COLUMN(Severity.WARNING),
  AMBIGUOUS_COLUMN(Severity.WARNING),
  AMBIGUOUS_NAME(Severity.WARNING),
  SIMILAR_NAME(Severity.INFO),
  UNKNOWN_CONNECTION(Severity.INFO),
  /** A statement does nothing but call a routine whose body the workspace lacks. */
  UNKNOWN_ROUTINE(Severity.INFO),
  /** A star over an unknown layout, all of whose columns that matter are named further on. */
  STAR_BY_DEMAND(Severity.INFO),
  UNEXPANDED_STAR(Severity.WARNING),
  UNKNOWN_LAYOUT(Severity.WARNING),
  COLUMN_COUNT_MISMATCH(Severity.WARNING),
  CONFLICTING_DECLARATIONS(Severity.WARNING),
  CASE_COLLISION(Severity.WARNING),
  UNRESOLVED_TEMPORARY(Severity.WARNING),
  PARSERS_DISAGREE(Severity.WARNING),
  DYNAMIC_SQL(Severity.WARNING),
  /** Statements that feed each other were still finding new sources when their rounds ran out. */
  CYCLE_CUT(Severity.WARNING),
  /** Some fields are traced only as part of what holds them. */
  FIELDS_CUT(Severity.WARNING),
  /** Something decides which rows are written, and has no edge for it. Values are all traced. */
  ROWS_UNTRACED(Severity.INFO),
  TEMPLATE_ERROR(Severity.WARNING),
  DATAFORM_UNKNOWN_REF(Severity.WARNING),
  /** A chain ends at this view, and nothing is missing. */
  LOOKML_NO_SOURCE(Severity.INFO),
  LOOKML_UNKNOWN_REF(Severity.WARNING),
  DBT_PROJECT(Severity.WARNING),
  DBT_MISSING_PACKAGE(Severity.WARNING),
  DBT_UNKNOWN_REF(Severity.WARNING),
  /** A model is built from the columns that a relation is known to have, which may not be all. */
  DBT_DOCUMENTED_COLUMNS(Severity.INFO),
  DBT_COMPILED_SQL(Severity.INFO),
  DBT_TEST_ARGUMENTS(Severity.INFO),
  DBT_STALE_MANIFEST(Severity.WARNING);

  /** An error is a failed statement or file; a warning marks lineage that may be missing. */
  public enum Severity {
    ERROR,
    WARNING,
    INFO
  }

  private final Severity severity;

  ProblemCode(Severity severity) {
    this.severity = severity;
  }

  public Severity severity() {
    return severity;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
