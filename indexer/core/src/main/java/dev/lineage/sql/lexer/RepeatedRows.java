package dev.lineage.sql.lexer;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import java.util.HashSet;
import java.util.Set;

/**
 * Folds the rows of a dump away as they are read. Past a text's first {@link Limits#KEPT_ROWS}, a
 * row of an INSERT that differs from an earlier one only in its literals gives no tokens, nor does
 * an INSERT that has no other rows. The token before it grows to cover the text, and takes it into
 * its hash.
 */
final class RepeatedRows {
  private static final Set<String> CONSTANTS = Set.of("NULL", "TRUE", "FALSE", "DEFAULT", "-", "+");

  private static final long INSERT = Fingerprint.of("INSERT");
  private static final long REPLACE = Fingerprint.of("REPLACE");

  private enum State {
    OUTSIDE,
    HEAD,
    BEFORE_ROW,
    ROW,
    AFTER_ROW,
    TAIL
  }

  private final SqlTokens tokens;

  /**
   * The shapes that the current run of INSERTs has shown, each mixed with its target and its place
   * in the row.
   */
  private final Set<Long> shapes = new HashSet<>();

  private State state = State.OUTSIDE;
  private int next;
  private int rows;
  private int start;
  private long head;
  private int partStart;
  private int firstRow;
  private boolean repeats;

  /** The last token of the INSERT before, if that one can take the next in; else negative. */
  private int previousEnd = -1;

  private boolean standsAlone;

  RepeatedRows(SqlTokens tokens) {
    this.tokens = tokens;
  }

  /** Looks at the tokens that have come since the last call. */
  void catchUp() {
    for (; next < tokens.size(); next++) {
      Lexeme token = tokens.lexeme(next);
      if (state == State.OUTSIDE
          && previousEnd < 0
          && token.hash() != INSERT
          && token.hash() != REPLACE) {
        continue;
      }
      boolean ends = token.key().equals(";") || token.kind() == TokenKind.BATCH_END;
      state =
          switch (state) {
            case OUTSIDE ->
                ends || token.key().equals("COMMIT") ? State.OUTSIDE : opening(token.key());
            case HEAD ->
                ends || token.key().equals("SELECT")
                    ? other()
                    : token.key().equals("VALUES") ? values() : State.HEAD;
            case BEFORE_ROW -> token.key().equals("(") ? part(State.ROW) : other();
            case ROW ->
                ends || token.key().equals("SELECT")
                    ? other()
                    : tokens.closer(partStart) == next ? row() : State.ROW;
            case AFTER_ROW -> afterRow(token.key(), ends);
            case TAIL -> ends ? tail() : State.TAIL;
          };
    }
  }

  private State opening(String key) {
    if (!key.equals("INSERT") && !key.equals("REPLACE")) {
      return other();
    }
    Lexeme before = tokens.lexeme(next - 1);
    standsAlone =
        next == 0
            || previousEnd >= 0
            || before.key().equals(";")
            || before.kind() == TokenKind.BATCH_END
            || before.kind() == TokenKind.COMMAND
            || state == State.AFTER_ROW;
    if (previousEnd < 0 && !shapes.isEmpty()) {
      shapes.clear();
    }
    start = next;
    return State.HEAD;
  }

  /** Anything else ends the run, as it may change what a name means. */
  private State other() {
    previousEnd = -1;
    return State.OUTSIDE;
  }

  private State values() {
    head = tokens.fingerprint(start, next);
    firstRow = next + 1;
    repeats = true;
    return State.BEFORE_ROW;
  }

  private State part(State inside) {
    partStart = next;
    return inside;
  }

  private State row() {
    boolean news = false;
    int cell = partStart + 1;
    long place = head;
    for (int i = cell; i <= next; i = Math.max(i, tokens.closer(i)) + 1) {
      if (i == next || tokens.lexeme(i).key().equals(",")) {
        place = Fingerprint.mix(place, i == next ? 1 : 2);
        news |= shapes.add(shape(place, cell, i));
        cell = i + 1;
      }
    }
    boolean kept = ++rows <= Limits.KEPT_ROWS || news;
    repeats &= !kept;
    if (!kept && partStart > firstRow) {
      fold(partStart - 2, next + 1);
    }
    return State.AFTER_ROW;
  }

  private long shape(long seed, int from, int to) {
    long shape = seed;
    for (int i = from; i < to; i++) {
      Lexeme token = tokens.lexeme(i);
      if (token.kind() != TokenKind.STRING
          && token.kind() != TokenKind.NUMBER
          && !CONSTANTS.contains(token.key())
          && !token.key().equals(",")) {
        shape = Fingerprint.mix(shape, token.hash());
      }
    }
    return shape;
  }

  private State afterRow(String key, boolean ends) {
    if (key.equals(",")) {
      return State.BEFORE_ROW;
    }
    if (key.equals("ON") || key.equals("AS")) {
      return part(State.TAIL);
    }
    if (!ends && !key.equals("INSERT")) {
      return other();
    }
    finish();
    return ends ? State.OUTSIDE : opening(key);
  }

  private State tail() {
    repeats &= !shapes.add(Fingerprint.mix(head, tokens.fingerprint(partStart, next)));
    if (tokens.lexeme(next - 1).kind() == TokenKind.STRING) {
      // A string is read from its place, which therefore cannot grow.
      return other();
    }
    finish();
    return State.OUTSIDE;
  }

  private void finish() {
    if (repeats && previousEnd >= 0) {
      fold(previousEnd, next);
    }
    previousEnd = standsAlone ? next - 1 : -1;
  }

  private void fold(int into, int end) {
    tokens.fold(into, end);
    next -= end - into - 1;
  }
}
