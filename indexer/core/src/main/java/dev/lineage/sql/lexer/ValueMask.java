package dev.lineage.sql.lexer;

import static dev.lineage.base.Secrets.STARS;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import dev.lineage.base.SourceText;
import dev.lineage.base.SqlText;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Takes the values and comments out of SQL that a server received, and leaves SQL that still parses
 * and names the same things. A literal goes unless {@link LiteralRoles} knows it to be no value.
 */
public final class ValueMask {

  /**
   * A stretch to take out.
   *
   * @param sql what the parser reads in its place
   * @param shown what evidence shows in its place
   */
  public record Cut(int start, int end, String sql, String shown) {}

  private static final String COMMENT = "/* " + STARS + " */";
  private static final String OPERATORS = "+-*/<>=~!@#%^&|?";
  private static final Set<String> BEFORE_A_LIST = Set.of("IN", "ARRAY");

  private final String sql;
  private final Dialect dialect;
  private final int depth;
  private final SqlTokens tokens;
  private final LiteralRoles roles;
  private final List<Cut> cuts = new ArrayList<>();

  /** The end of the text that has been dealt with. */
  private int done;

  private ValueMask(String sql, Dialect dialect, int depth) {
    this.sql = sql;
    this.dialect = dialect;
    this.depth = depth;
    tokens = SqlLexer.unfolded(sql, dialect);
    roles = new LiteralRoles(sql, tokens, dialect, depth > 0);
  }

  /**
   * The cuts in order; none at all if it is not sure where a string ends, as in a text cut short.
   */
  public static Optional<List<Cut>> cuts(String sql, Dialect dialect) {
    return new ValueMask(sql, dialect, 0).all();
  }

  private Optional<List<Cut>> all() {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.lexeme(i).kind() == TokenKind.ERROR || tokens.pastLimit()) {
        return Optional.empty();
      }
    }
    mask(0, tokens.size());
    comments(sql.length());
    return Optional.of(cuts);
  }

  private void mask(int from, int to) {
    int i = from;
    while (i < to) {
      comments(tokens.start(i));
      int next = Math.max(i + 1, roles.valueEnd(i));
      if (roles.valueEnd(i) > i) {
        value(i, next);
      } else if (tokens.lexeme(i).kind() == TokenKind.WORD
          && sql.startsWith("://", tokens.end(i))) {
        next = address(i);
      } else if (key(i).equals("VALUES") && key(i + 1).equals("(")) {
        done = tokens.end(i);
        next = rows(i + 1);
      } else if (roles.namesColumns(i) || (BEFORE_A_LIST.contains(key(i - 1)) && isList(i))) {
        next = tokens.closer(i);
        int inside = tokens.end(i);
        done = tokens.start(next);
        cuts.add(new Cut(inside, done, roles.namesColumns(i) ? "ANY" : "?", STARS));
      } else {
        other(i);
      }
      done = Math.max(done, tokens.end(next - 1));
      i = next;
    }
  }

  /** Whatever gave no token goes, be it a comment or the rows after a COPY. */
  private void comments(int until) {
    int start = done;
    int end = until;
    while (start < end && Characters.isBlank(sql.charAt(start))) {
      start++;
    }
    while (start < end && Characters.isBlank(sql.charAt(end - 1))) {
      end--;
    }
    if (start < end) {
      cuts.add(new Cut(start, end, " ", COMMENT));
    }
    done = Math.max(done, until);
  }

  private void other(int i) {
    int start = tokens.start(i);
    int end = tokens.end(i);
    TokenKind kind = tokens.lexeme(i).kind();
    int path = kind == TokenKind.STAGE ? sql.indexOf('/', start) + 1 : 0;
    if (path > 0 && path < end) {
      cuts.add(new Cut(path, end, "", STARS));
    } else if (kind == TokenKind.QUOTED_NAME && isPath(i)) {
      cuts.add(new Cut(start + 1, end - 1, LiteralRoles.UNKNOWN_PATH, STARS));
    } else if (kind == TokenKind.COMMAND || (kind == TokenKind.BATCH_END && start < end)) {
      cuts.add(new Cut(start, end, ";", COMMENT));
    } else if (kind == TokenKind.STRING && roles.isCode(i) && !code(start, end)) {
      value(i, i + 1);
    }
  }

  private boolean isPath(int i) {
    String name = tokens.lexeme(i).text();
    return QuotedPaths.isAddress(name)
        || (Syntax.FORMAT_PATHS.in(dialect)
            && key(i - 1).equals(".")
            && QuotedPaths.isFormatPath(tokens.lexeme(i - 2).text(), name));
  }

  private void value(int from, int to) {
    int start = tokens.start(from);
    int end = tokens.end(to - 1);
    String stand = roles.standIn(from);
    char before = Characters.at(sql, start - 1);
    char after = Characters.at(sql, end);
    cuts.add(
        new Cut(
            start,
            end,
            (Characters.isLetterOrDigit(before) || "@?".indexOf(before) >= 0 ? " " : "")
                + stand
                + (Characters.isLetterOrDigit(after) || OPERATORS.indexOf(after) >= 0 ? " " : ""),
            tokens.lexeme(from).kind() == TokenKind.STRING
                ? "'" + STARS + "'"
                : (before == '*' || before == '/' ? " " : "")
                    + STARS
                    + (after == '*' || after == '/' ? " " : "")));
  }

  /** A file's address may stand without quotes. Returns the token after it. */
  private int address(int scheme) {
    int next = scheme + 1;
    while (next < tokens.size()
        && tokens.start(next) == tokens.end(next - 1)
        && !key(next).equals(";")
        && !key(next).equals(")")) {
      next++;
    }
    cuts.add(new Cut(tokens.start(scheme), tokens.end(next - 1), LiteralRoles.PATH, STARS));
    return next;
  }

  /** Masks the SQL inside a string, unless it does not lex. */
  private boolean code(int start, int end) {
    SqlText content =
        StringLiterals.content(
            SqlText.of(new SourceText("", sql.substring(start, end))).whole(), dialect);
    Optional<List<Cut>> inner =
        depth < Limits.DYNAMIC_DEPTH
            ? new ValueMask(content.sql(), dialect, depth + 1).all()
            : Optional.empty();
    String quote =
        sql.charAt(end - 1) != '\'' ? "'" : Syntax.TRIPLE_QUOTES.in(dialect) ? "\\'" : "''";
    for (Cut cut : inner.orElse(List.of())) {
      cuts.add(
          new Cut(
              start + content.span(cut.start(), cut.end()).sourceStart(),
              start + content.span(cut.start(), cut.end()).sourceEnd(),
              cut.sql().replace("'", quote),
              cut.shown()));
    }
    return inner.isPresent();
  }

  /** Whether a bracket holds values and nothing else, so that their number does not matter. */
  private boolean isList(int open) {
    int close = tokens.closer(open);
    int i = open;
    while (i < close && (i == open || key(i).equals(",")) && roles.valueEnd(i + 1) > i + 1) {
      i = roles.valueEnd(i + 1);
    }
    return close > open && i == close;
  }

  /** Leaves out each row that differs from the one before only in its values. */
  private int rows(int first) {
    int row = first;
    while (tokens.closer(row) > row) {
      int close = tokens.closer(row);
      mask(row, close + 1);
      long shape = shape(row);
      int last = close;
      while (opensRow(last + 1) && shape(last + 2) == shape) {
        last = tokens.closer(last + 2);
      }
      if (last > close) {
        cuts.add(new Cut(tokens.end(close), tokens.end(last), "", " " + COMMENT));
        done = tokens.end(last);
      }
      if (!opensRow(last + 1)) {
        return last + 1;
      }
      mask(last + 1, last + 2);
      row = last + 2;
    }
    return row;
  }

  private boolean opensRow(int comma) {
    return key(comma).equals(",") && key(comma + 1).equals("(") && tokens.closer(comma + 1) > 0;
  }

  private long shape(int open) {
    long shape = 0;
    int i = open;
    while (i < tokens.closer(open)) {
      int end = roles.valueEnd(i);
      shape = Fingerprint.mix(shape, end > i ? 0 : tokens.fingerprint(i, i + 1));
      i = Math.max(i + 1, end);
    }
    return shape;
  }

  private String key(int index) {
    return tokens.lexeme(index).key();
  }
}
