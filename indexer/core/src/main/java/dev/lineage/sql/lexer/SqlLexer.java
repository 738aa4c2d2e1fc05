package dev.lineage.sql.lexer;

import static dev.lineage.sql.lexer.Characters.isDigit;
import static dev.lineage.sql.lexer.Characters.isLetter;
import static dev.lineage.sql.lexer.Characters.isLetterOrDigit;

import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Identifier.Unfilled;
import java.util.Map;
import java.util.Set;

/** Splits text into tokens in one pass. What cannot be read becomes an error token. */
public final class SqlLexer {
  private static final int LONGEST_QUOTED_NAME = 2_000;
  private static final String COMMAND_INITIALS = ":\\!aAcCdDsSuU";
  private static final Set<String> BEFORE_BODY = Set.of("AS", "DO", "IMMEDIATE", "EXECUTE");

  private static final Lexeme COMMA = Lexeme.of(TokenKind.SYMBOL, ",");
  private static final Lexeme OPENER = Lexeme.of(TokenKind.SYMBOL, "(");
  private static final Lexeme CLOSER = Lexeme.of(TokenKind.SYMBOL, ")");

  private final String sql;

  /** The same text, which is quicker to scan in this form. */
  private final char[] chars;

  private final Dialect dialect;
  private final PlaceholderScanner placeholders;
  private final SqlTokens tokens;
  private final ClientCommands commands;
  private final Comments comments;
  private final ControlTags controlTags;
  private final boolean hashInNames;
  private int position;

  /** The end of the line of a psql {@code \copy}, which needs no semicolon. */
  private int commandEnd = Integer.MAX_VALUE;

  private SqlLexer(String sql, Dialect dialect, PlaceholderScanner placeholders) {
    this.sql = sql;
    chars = sql.toCharArray();
    this.dialect = dialect;
    this.placeholders = placeholders;
    tokens = new SqlTokens(sql);
    commands = new ClientCommands(sql, dialect, tokens);
    comments = new Comments(sql, dialect, tokens);
    controlTags = new ControlTags(sql);
    hashInNames = Syntax.HASH_IN_NAMES.in(dialect);
  }

  public static SqlTokens tokenize(String sql, Dialect dialect, PlaceholderScanner placeholders) {
    SqlLexer lexer = new SqlLexer(sql, dialect, placeholders);
    lexer.run(true);
    return lexer.tokens;
  }

  /** Every token of SQL that a server received, with no row folded away. */
  static SqlTokens unfolded(String sql, Dialect dialect) {
    SqlLexer lexer = new SqlLexer(sql, dialect, new PlaceholderScanner(dialect, Map.of()));
    lexer.run(false);
    return lexer.tokens;
  }

  private void run(boolean folding) {
    boolean lineStart = true;
    RepeatedRows rows = new RepeatedRows(tokens);
    while (position < chars.length && !tokens.pastLimit()) {
      if (position >= commandEnd) {
        tokens.add(Lexeme.BATCH_END, position, position);
        commandEnd = Integer.MAX_VALUE;
      }
      char c = chars[position];
      if (c == ' ') {
        position = afterSpaces();
        continue;
      }
      if (Characters.isBlank(c)) {
        lineStart |= Characters.isLineBreak(c);
        position++;
        continue;
      }
      int start = position;
      if ((lineStart || tokens.endsWithSemicolon()) && COMMAND_INITIALS.indexOf(c) >= 0) {
        placeholders.readCommand(sql, start);
      }
      if (lineStart) {
        position = commands.readLine(start);
        lineStart = false;
      }
      if (position == start) {
        token(c);
      }
      if (folding) {
        rows.catchUp();
      }
    }
  }

  private int afterSpaces() {
    int end = position + 1;
    while (end < chars.length && chars[end] == ' ') {
      end++;
    }
    return end;
  }

  private void token(char c) {
    if (atDelimiter(position)) {
      add(Lexeme.BATCH_END, position + commands.delimiter().length());
    } else if (isLetter(c)) {
      word();
    } else if (c == ',' || c == '(' || c == ')') {
      add(c == ',' ? COMMA : c == '(' ? OPENER : CLOSER, position + 1);
    } else if (isDigit(c) || (c == '.' && isDigit(at(position + 1)) && !followsName())) {
      number();
    } else {
      int start = position;
      position = comments.skip(start);
      if (position == start) {
        punctuation(c);
      }
    }
  }

  private void punctuation(char c) {
    ControlTags.Tag tag = controlTags.take(position);
    if (tag != null && tag.branches() && !commands.betweenStatements()) {
      otherBranches(tag);
    } else if (tag != null) {
      position = tag.end();
    } else if (placeholders.end(sql, position) > 0) {
      word();
    } else if (c == '\'' || (c == '"' && Syntax.DOUBLE_QUOTED_STRINGS.in(dialect))) {
      string();
    } else if (c == '"' || c == '`' || (c == '[' && bracketQuotes())) {
      quotedName(c == '[' ? ']' : c);
    } else if (c == '$') {
      dollar();
    } else if (c == '@') {
      atSign();
    } else if (c == '#' && hashInNames && at(position + 1) != '>' && at(position + 1) > ' ') {
      word();
    } else if (c == '\\') {
      backslash();
    } else if (c == '{' && at(position + 1) == '%') {
      error("a template tag, in a file that is not rendered", sql.indexOf("%}", position), 2);
    } else if (sql.startsWith("->>", position) && Syntax.STATEMENT_CHAINS.in(dialect)) {
      // The flow operator ends a statement, and lets the next read its rows.
      add(Lexeme.of(TokenKind.SYMBOL, ";"), position + 3);
    } else if (c == 0xFFFD) {
      error("bytes that do not decode: set `encoding` in lineage.yml", position, 1);
    } else {
      cached(TokenKind.SYMBOL, SymbolScanner.end(sql, position, dialect));
      if (c == ';') {
        position = commands.afterSemicolon(position);
      }
    }
  }

  /** Alternatives would not parse one after another, so within a statement the first is read. */
  private void otherBranches(ControlTags.Tag tag) {
    int end = controlTags.takeOtherBranches(tag.end());
    if (end < 0) {
      error("a template's else inside a statement, in a file that is not rendered", tag.end(), 0);
    } else {
      tokens.leaveOut(position, end);
      position = end;
    }
  }

  private void word() {
    int end = position;
    boolean placeholder = false;
    while (end < chars.length) {
      char c = chars[end];
      if (isLetterOrDigit(c)) {
        end++;
        continue;
      }
      if (c <= ' '
          || c == ','
          || c == '.'
          || c == '('
          || c == ')'
          || atDelimiter(end)
          || controlTags.at(end)) {
        break;
      }
      int after = placeholders.endInName(sql, end);
      if (after > 0) {
        placeholder = true;
        end = after;
      } else if ((c == '$' && !opensBody(end))
          || (c == '#' && hashInNames && at(end + 1) != '>')
          || (c == '@' && isAtSignInName(end))) {
        end++;
      } else {
        break;
      }
    }
    if (placeholder) {
      templated(end);
      return;
    }
    Lexeme word = RecentLexeme.at(TokenKind.WORD, chars, position, end);
    char next = at(end);
    boolean quote = next == '\'' || (next == '"' && Syntax.DOUBLE_QUOTED_STRINGS.in(dialect));
    if ((quote && StringLiterals.isPrefix(word.key(), dialect))
        || (next == '&' && at(end + 1) == '\'' && word.key().equals("U"))) {
      string();
    } else if (next == '&' && at(end + 1) == '"' && word.key().equals("U")) {
      position = end + 1;
    } else {
      add(word, end);
    }
  }

  /** A keyword that touches a variable is far more common than a name that holds the sign. */
  private boolean isAtSignInName(int sign) {
    return Syntax.TRANSACT_SQL.in(dialect) && (at(sign - 1) == '_' || at(position) == '#');
  }

  /** {@code AS$$} is a word and a quote. */
  private boolean opensBody(int dollar) {
    return dollar - position == 2 && at(dollar + 1) == '$' && Syntax.DOLLAR_QUOTES.in(dialect);
  }

  /** A filled word may be several tokens, such as {@code prod.sales}. All have the word's place. */
  private void templated(int end) {
    PlaceholderScanner.Filled filled = placeholders.fill(sql.substring(position, end));
    if (filled.unfilled() != Unfilled.NONE) {
      add(Lexeme.of(TokenKind.WORD, filled.text(), filled.unfilled()), end);
      return;
    }
    SqlTokens parts = tokenize(filled.text(), dialect, new PlaceholderScanner(dialect, Map.of()));
    for (int i = 0; i < parts.size(); i++) {
      Lexeme part = parts.lexeme(i);
      if (part.kind() == TokenKind.STRING) {
        // Its content is not in the script, so it stays a constant of unknown value.
        part = Lexeme.of(TokenKind.WORD, sql.substring(position, end), Unfilled.WHOLE);
      }
      tokens.add(part, position, end);
    }
    position = end;
  }

  private void number() {
    if (at(position) == '0' && "xXbB".indexOf(at(position + 1)) >= 0) {
      cached(TokenKind.NUMBER, Characters.wordEnd(sql, position));
      return;
    }
    int end = digits(position);
    boolean afterDot = at(position - 1) == '.' && tokens.last().key().equals(".");
    if (isLetter(at(end)) && (afterDot || isNameAfterDigits(end))) {
      word();
      return;
    }
    if (at(end) == '.' && at(end + 1) != '.' && !afterDot && !inDashedName(end)) {
      end = digits(end + 1);
    }
    int exponent = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
    if ((at(end) == 'e' || at(end) == 'E') && isDigit(at(exponent))) {
      end = digits(exponent);
    }
    int suffixEnd = Characters.wordEnd(sql, end);
    cached(TokenKind.NUMBER, isTypeSuffix(end, suffixEnd) ? suffixEnd : end);
  }

  /** The dot of {@code project-1.dataset} is no decimal point. */
  private boolean inDashedName(int dot) {
    return at(position - 1) == '-' && (isLetter(at(dot + 1)) || at(dot + 1) == '`');
  }

  private boolean isNameAfterDigits(int letters) {
    int end = Characters.wordEnd(sql, letters);
    boolean exponent =
        (at(letters) == 'e' || at(letters) == 'E')
            && digits(letters + 1) == end
            && !Characters.isBlank(at(letters + 1));
    boolean suffix = !Syntax.NO_NUMBER_SUFFIXES.in(dialect) && isTypeSuffix(letters, end);
    return Syntax.NAMES_MAY_START_WITH_DIGIT.in(dialect) && !exponent && !suffix;
  }

  private boolean isTypeSuffix(int start, int end) {
    return !Syntax.TRANSACT_SQL.in(dialect)
        && ((end - start == 1 && "lLsSyYdDfF".indexOf(at(start)) >= 0)
            || (end - start == 2 && sql.regionMatches(true, start, "BD", 0, 2)));
  }

  private int digits(int from) {
    int end = from;
    while (isDigit(at(end)) || (at(end) == '_' && end > from && isDigit(at(end + 1)))) {
      end++;
    }
    return end;
  }

  private boolean followsName() {
    char before = at(position - 1);
    return isLetterOrDigit(before) || before == '`' || before == '}' || before == '.';
  }

  private void string() {
    int end = StringLiterals.end(sql, position, dialect);
    if (end > 0) {
      add(Lexeme.STRING, end);
    } else {
      boolean body =
          (at(position) == '$' && !tokens.last().key().equals(","))
              || BEFORE_BODY.contains(tokens.last().key());
      error("a string that is never closed", body ? -1 : sql.indexOf(';', position), 0);
    }
  }

  private void quotedName(char closer) {
    int limit = Math.min(sql.length(), position + LONGEST_QUOTED_NAME);
    int end = position + 1;
    boolean plain = true;
    while (end < limit && (sql.charAt(end) != closer || at(end + 1) == closer)) {
      char c = sql.charAt(end);
      plain &= isLetterOrDigit(c) || c == ' ';
      end += c == closer ? 2 : 1;
    }
    if (end >= limit) {
      error("a quoted name that is never closed", position, 1);
    } else if (plain) {
      add(RecentLexeme.at(TokenKind.QUOTED_NAME, chars, position + 1, end), end + 1);
    } else {
      String quote = String.valueOf(closer);
      PlaceholderScanner.Filled name =
          placeholders.fill(sql.substring(position + 1, end).replace(quote + quote, quote));
      add(Lexeme.of(TokenKind.QUOTED_NAME, name.text(), name.unfilled()), end + 1);
    }
  }

  private boolean bracketQuotes() {
    if (!Syntax.BRACKETED_NAMES_WHERE_CLEAR.in(dialect)) {
      return Syntax.BRACKETED_NAMES.in(dialect);
    }
    char before = at(position - 1);
    boolean subscript = isLetterOrDigit(before) || ")]\"`".indexOf(before) >= 0;
    int end = position + 1;
    while (isLetterOrDigit(at(end)) || " #$-.(){}".indexOf(at(end)) >= 0) {
      end++;
    }
    return !subscript
        && !tokens.last().key().equals("ARRAY")
        && at(end) == ']'
        && (isLetter(at(position + 1)) || at(position + 1) == '#' || at(position + 1) == '$');
  }

  private void dollar() {
    int end = Characters.wordEnd(sql, position + 1);
    boolean numbered = isDigit(at(position + 1));
    if (at(end) == '$' && !numbered && Syntax.DOLLAR_QUOTES.in(dialect)) {
      string();
    } else if ((numbered || (at(position + 1) == '.' && isDigit(at(position + 2))))
        && Syntax.TRANSACT_SQL.in(dialect)) {
      cached(TokenKind.NUMBER, at(end) == '.' ? digits(end + 1) : end);
    } else if (end == position + 1) {
      cached(TokenKind.SYMBOL, end);
    } else {
      boolean word = numbered ? Syntax.STAGES.in(dialect) : Syntax.TRANSACT_SQL.in(dialect);
      cached(word ? TokenKind.WORD : TokenKind.VARIABLE, end);
    }
  }

  private void atSign() {
    if (Syntax.TERMINATOR_DIRECTIVE.in(dialect) && Characters.endsLine(sql, position + 1)) {
      add(Lexeme.BATCH_END, position + 1);
      return;
    }
    if (Syntax.STAGES.in(dialect)) {
      stage();
      return;
    }
    int name = position + (at(position + 1) == '@' ? 2 : 1);
    int end = name;
    while (!atDelimiter(end)) {
      int after = at(end) == '$' ? placeholders.end(sql, end) : -1;
      if (after < 0 && !isLetterOrDigit(at(end)) && "$#".indexOf(at(end)) < 0) {
        break;
      }
      end = Math.max(end + 1, after);
    }
    if (end == name) {
      cached(TokenKind.SYMBOL, SymbolScanner.end(sql, position, dialect));
    } else {
      cached(TokenKind.VARIABLE, end);
    }
  }

  private void stage() {
    int end = position + 1;
    while (!Characters.isBlank(at(end)) && ",;()'".indexOf(at(end)) < 0) {
      int after = at(end) == '"' ? sql.indexOf('"', end + 1) + 1 : placeholders.end(sql, end);
      end = Math.max(end + 1, after);
    }
    add(Lexeme.of(TokenKind.STAGE, sql.substring(position + 1, end)), end);
  }

  private void backslash() {
    if (sql.regionMatches(true, position + 1, "copy", 0, 4)) {
      int lineEnd = Characters.lineEnd(sql, position);
      boolean goesOn = sql.substring(position, lineEnd).strip().endsWith("(");
      commandEnd = goesOn ? Integer.MAX_VALUE : lineEnd;
      add(Lexeme.of(TokenKind.WORD, "COPY"), position + 5);
    } else if (at(position + 1) == 'N' && !isLetterOrDigit(at(position + 2))) {
      add(Lexeme.of(TokenKind.WORD, "NULL"), position + 2);
    } else if (isLetter(at(position + 1)) || Characters.startsLine(sql, position)) {
      position = commands.readBackslash(position);
    } else {
      cached(TokenKind.SYMBOL, position + 1);
    }
  }

  private boolean atDelimiter(int offset) {
    String delimiter = commands.delimiter();
    return !delimiter.isEmpty() && sql.startsWith(delimiter, offset);
  }

  /** An error that ends so far past an offset, or with the text if the offset is negative. */
  private void error(String cause, int offset, int past) {
    add(Lexeme.of(TokenKind.ERROR, cause), offset < 0 ? sql.length() : offset + past);
  }

  private void cached(TokenKind kind, int end) {
    add(RecentLexeme.at(kind, chars, position, end), end);
  }

  private void add(Lexeme lexeme, int end) {
    tokens.add(lexeme, position, end);
    position = end;
  }

  private char at(int offset) {
    return offset >= 0 && offset < chars.length ? chars[offset] : '\0';
  }
}
