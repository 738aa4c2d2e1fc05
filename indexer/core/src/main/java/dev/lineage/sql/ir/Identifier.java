package dev.lineage.sql.ir;

import dev.lineage.base.Span;
import java.util.Locale;

/**
 * One part of a name.
 *
 * @param text without its quotes, and with the placeholders that {@code variables} fills replaced;
 *     empty for the missing part of {@code db..t}
 * @param lower the text in lower case
 */
public record Identifier(String text, boolean quoted, Unfilled unfilled, Span span, String lower) {
  /** Opens the placeholder that stands for a part of dynamic SQL known only at run time. */
  public static final String RUN_TIME = "${?";

  /** How much of the text is a placeholder that nothing filled, left as it was written. */
  public enum Unfilled {
    NONE,
    PART,
    WHOLE
  }

  public Identifier(String text, boolean quoted, Unfilled unfilled, Span span) {
    this(text, quoted, unfilled, span, text.toLowerCase(Locale.ROOT));
  }

  public static Identifier bare(String text, Span span) {
    return new Identifier(text, false, Unfilled.NONE, span);
  }

  public boolean knownOnlyAtRunTime() {
    return unfilled != Unfilled.NONE && text.contains(RUN_TIME);
  }
}
