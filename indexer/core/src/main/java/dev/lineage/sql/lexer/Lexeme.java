package dev.lineage.sql.lexer;

import dev.lineage.base.Fingerprint;
import dev.lineage.sql.ir.Identifier.Unfilled;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a token says, apart from where it stands.
 *
 * @param key what the grammar matches: a word in upper case or a symbol, else empty
 * @param text as written; a name is without its quotes and has its placeholders filled; empty for a
 *     string, whose text stays in the script
 * @param lower the text in lower case
 * @param hash blind to the case of a word
 */
public record Lexeme(
    TokenKind kind, String key, String text, String lower, Unfilled unfilled, long hash) {
  static final Lexeme STRING = of(TokenKind.STRING, "");
  static final Lexeme BATCH_END = of(TokenKind.BATCH_END, "");
  static final Lexeme END = of(TokenKind.END, "");

  private static final int CACHE_SIZE = 1 << 15;

  /** Recent words, numbers and symbols. Threads may race on a slot: its entries are immutable. */
  private static final @Nullable Lexeme[] CACHE = new Lexeme[CACHE_SIZE];

  static Lexeme of(TokenKind kind, String text) {
    return of(kind, text, Unfilled.NONE);
  }

  static Lexeme of(TokenKind kind, String text, Unfilled unfilled) {
    boolean caseless = kind == TokenKind.WORD || kind == TokenKind.VARIABLE;
    String folded = caseless ? text.toUpperCase(Locale.ROOT) : text;
    boolean matched =
        kind == TokenKind.SYMBOL || (kind == TokenKind.WORD && unfilled == Unfilled.NONE);
    return new Lexeme(
        kind,
        matched ? folded : "",
        text,
        text.toLowerCase(Locale.ROOT),
        unfilled,
        Fingerprint.of(folded));
  }

  /** The lexeme for a stretch of text, with no allocation if it was seen lately. */
  static Lexeme cached(TokenKind kind, String sql, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = hash * 31 + sql.charAt(i);
    }
    int slot = (hash ^ (hash >>> 15)) & (CACHE_SIZE - 1);
    Lexeme seen = CACHE[slot];
    if (seen != null
        && seen.kind == kind
        && seen.text.length() == end - start
        && sql.startsWith(seen.text, start)) {
      return seen;
    }
    Lexeme made = of(kind, sql.substring(start, end));
    CACHE[slot] = made;
    return made;
  }
}
