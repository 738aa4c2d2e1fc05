package dev.lineage.sql.lexer;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A word, number or symbol that was seen lately. Threads may race on a slot, as it is immutable.
 */
final class RecentLexeme {
  private static final int SLOTS = 1 << 15;
  private static final @Nullable RecentLexeme[] CACHE = new RecentLexeme[SLOTS];

  private final TokenKind kind;
  private final char[] written;
  private final Lexeme lexeme;

  private RecentLexeme(TokenKind kind, char[] written) {
    this.kind = kind;
    this.written = written;
    lexeme = Lexeme.of(kind, new String(written));
  }

  /** The lexeme for a stretch of text, with no allocation if it was seen lately. */
  static Lexeme at(TokenKind kind, char[] sql, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash * 31 + sql[i];
    }
    int slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
    RecentLexeme seen = CACHE[slot];
    if (seen == null || seen.kind != kind || !seen.spells(sql, start, end)) {
      seen = new RecentLexeme(kind, Arrays.copyOfRange(sql, start, end));
      CACHE[slot] = seen;
    }
    return seen.lexeme;
  }

  private boolean spells(char[] sql, int start, int end) {
    int same = 0;
    while (same < written.length && start + same < end && written[same] == sql[start + same]) {
      same++;
    }
    return same == written.length && start + same == end;
  }
}
