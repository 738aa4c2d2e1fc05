package dev.lineage.sql.lexer;

import dev.lineage.base.Fingerprint;
import dev.lineage.sql.ir.Identifier.Unfilled;
import java.util.Locale;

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
}
