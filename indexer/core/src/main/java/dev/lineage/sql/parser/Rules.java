package dev.lineage.sql.parser;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.dialect.Vocabulary;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.lexer.Lexeme;
import dev.lineage.sql.lexer.SqlTokens;
import dev.lineage.sql.lexer.StringLiterals;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** What every part of the grammar does with tokens. A key is a word in upper case, or a symbol. */
abstract class Rules {
  private static final int LONGEST_QUOTED_TOKEN = 40;

  final Parser parser;
  final SqlTokens tokens;

  Rules(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** A set of keys, written with spaces between them. */
  static Set<String> words(String spaced) {
    return new HashSet<>(Arrays.asList(spaced.strip().replace('\n', ' ').split(" ", -1)));
  }

  final boolean has(Syntax syntax) {
    return syntax.in(parser.dialect);
  }

  final int position() {
    return parser.position;
  }

  final Lexeme peek(int ahead) {
    return tokens.lexeme(parser.position + ahead);
  }

  final String key() {
    return tokens.lexeme(parser.position).key();
  }

  final String key(int ahead) {
    return peek(ahead).key();
  }

  final String keyAt(int index) {
    return tokens.lexeme(index).key();
  }

  final TokenKind kind() {
    return tokens.lexeme(parser.position).kind();
  }

  final TokenKind kind(int ahead) {
    return peek(ahead).kind();
  }

  final boolean glued(int ahead) {
    return tokens.glued(parser.position + ahead);
  }

  final boolean at(String key) {
    String next = key();
    return next.length() == key.length() && next.equals(key);
  }

  final boolean at(String first, String second) {
    return at(first) && key(1).equals(second);
  }

  final boolean at(String first, String second, String third) {
    return at(first, second) && key(2).equals(third);
  }

  final boolean at(Set<String> keys) {
    return keys.contains(key());
  }

  /** Whether the next word is in one of the profile's lists. */
  final boolean at(Vocabulary list) {
    return list.has(parser.dialect, key());
  }

  final boolean ahead(int ahead, String key) {
    return key(ahead).equals(key);
  }

  final boolean accept(String key) {
    return at(key) && advance(1);
  }

  final boolean accept(String first, String second) {
    return at(first, second) && advance(2);
  }

  final boolean accept(String first, String second, String third) {
    return at(first, second, third) && advance(3);
  }

  final boolean accept(Set<String> keys) {
    return at(keys) && advance(1);
  }

  final boolean accept(TokenKind kind) {
    return kind() == kind && advance(1);
  }

  /** Always true, so that it can end a condition. */
  final boolean advance(int count) {
    parser.position += count;
    return true;
  }

  /** Takes any token of the statement, and returns its key. */
  final String next() {
    if (atTerminator() || kind() == TokenKind.ERROR) {
      throw expected("more of the statement");
    }
    return tokens.lexeme(parser.position++).key();
  }

  final void expect(String key) {
    if (!accept(key)) {
      throw expected(Character.isLetter(key.charAt(0)) ? key : "'" + key + "'");
    }
  }

  final void skipAll(Set<String> keys) {
    while (at(keys)) {
      advance(1);
    }
  }

  /** Whether a semicolon, or something stronger, is next. */
  final boolean atTerminator() {
    return atBatchEnd() || kind() == TokenKind.COMMAND || at(";");
  }

  final boolean atBatchEnd() {
    return kind() == TokenKind.END || kind() == TokenKind.BATCH_END;
  }

  /** Whether the statement ends here, with or without a terminator. */
  final boolean atEnd() {
    return parser.boundaries.atStatementEnd();
  }

  /** Whether a bare placeholder with no value is next. */
  final boolean atPlaceholder() {
    return kind() == TokenKind.WORD && peek(0).unfilled() == Identifier.Unfilled.WHOLE;
  }

  /** Whether {@code :name} is next where psql would replace it with any text. */
  final boolean atPsqlVariable() {
    return at(":")
        && glued(1)
        && (kind(1) == TokenKind.WORD || kind(1) == TokenKind.QUOTED_NAME)
        && has(Syntax.PSQL_VARIABLES)
        && !has(Syntax.MIXED_STYLES)
        && !parser.procedural;
  }

  /** Whether a part of dynamic SQL that is known only at run time is next. */
  final boolean atRunTimePart() {
    return peek(0).unfilled() == Identifier.Unfilled.WHOLE
        && peek(0).text().startsWith(Identifier.RUN_TIME);
  }

  /** The key after the bracket that closes the one so far ahead. */
  final String keyAfterBrackets(int ahead) {
    int closer = tokens.closer(parser.position + ahead);
    return closer == 0 ? "" : keyAt(closer + 1);
  }

  /** Passes over one token, or over a pair of brackets and all that they hold. */
  final void skip() {
    int closer = tokens.closer(parser.position);
    if (closer > 0) {
      parser.position = closer + 1;
    } else if (at("(")) {
      throw error("This bracket is never closed. Add the ')' that it lacks.");
    } else {
      next();
    }
  }

  final boolean skipBrackets() {
    boolean found = at("(");
    if (found) {
      skip();
    }
    return found;
  }

  /** Passes over the rest of an entry in a list. */
  final void skipEntry() {
    while (!at(",") && !at(")") && !atTerminator()) {
      skip();
    }
  }

  /** From the token at an index to the last one taken. */
  final Span span(int from) {
    int last = Math.max(from, parser.position - 1);
    return parser.text.span(tokens.start(from), tokens.end(last));
  }

  final Span spanFrom(Span first) {
    return parser.text.span(first.start(), tokens.end(parser.position - 1));
  }

  /** Takes a token, and returns its place. */
  final Span take() {
    return span(parser.position++);
  }

  /** The tokens taken since an index, with single spaces where there were any. */
  final String written(int from) {
    if (parser.position == from + 1 && tokens.lexeme(from).kind() != TokenKind.STRING) {
      return tokens.lexeme(from).text();
    }
    StringBuilder written = new StringBuilder();
    for (int i = from; i < parser.position; i++) {
      written.append(i == from || tokens.glued(i) ? "" : " ");
      Lexeme lexeme = tokens.lexeme(i);
      if (lexeme.kind() == TokenKind.STRING) {
        written.append(parser.text.sql(), tokens.start(i), tokens.end(i));
      } else {
        written.append(lexeme.text());
      }
    }
    return written.toString();
  }

  /** Takes a string literal, and returns its content. */
  final String string() {
    if (kind() != TokenKind.STRING) {
      throw expected("a string");
    }
    return StringLiterals.value(take(), parser.dialect);
  }

  final Expr expr() {
    return parser.expressions.expression();
  }

  final <T> List<T> list(Supplier<T> entry) {
    List<T> entries = new ArrayList<>();
    do {
      entries.add(entry.get());
    } while (accept(",") && !at(")"));
    return entries;
  }

  /** A list in brackets, which may be empty. */
  final <T> List<T> bracketed(Supplier<T> entry) {
    expect("(");
    List<T> entries = at(")") ? List.of() : list(entry);
    expect(")");
    return entries;
  }

  final SyntaxError expected(String what) {
    if (kind() == TokenKind.ERROR) {
      return error("Found " + peek(0).text() + ".");
    }
    String hint =
        peek(0).unfilled() == Identifier.Unfilled.NONE
            ? "Check the SQL, and that `dialect` in lineage.yml is right: it was read as "
                + parser.dialect.id()
            : atRunTimePart()
                ? "That part of the statement is known only at run time"
                : "Give the placeholder a value under `variables` in lineage.yml";
    return error("Expected " + what + " but found " + found() + ". " + hint + ".");
  }

  final SyntaxError error(String message) {
    ProblemCode code = atRunTimePart() ? ProblemCode.DYNAMIC_SQL : ProblemCode.SYNTAX_ERROR;
    return new SyntaxError(new Problem(code, message, parser.offendingToken()));
  }

  /** A statement that is valid, and may carry lineage that cannot be told from its text. */
  final SyntaxError unsupported(String what) {
    String message = what + ", so its lineage is missing from the graph.";
    return new SyntaxError(
        new Problem(ProblemCode.UNSUPPORTED_SYNTAX, message, parser.offendingToken()));
  }

  private String found() {
    if (atBatchEnd() || kind() == TokenKind.COMMAND) {
      return "the end of the statement";
    }
    String text = peek(0).text();
    if (kind() == TokenKind.STRING || parser.offendingToken().holdsSecret()) {
      return "a string";
    }
    return text.length() > LONGEST_QUOTED_TOKEN ? "a long name" : "'" + text + "'";
  }
}
