package dev.lineage.sql.lexer;

import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Identifier;
import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the literals that are values from the few that are a name, a position, a size or code. */
final class LiteralRoles {
  private static final Set<String> BEFORE_AN_OPERAND =
      words(
          "SELECT DISTINCT ALL WHERE HAVING QUALIFY ON AND OR NOT CASE WHEN THEN ELSE BETWEEN LIKE ILIKE RLIKE REGEXP"
              + " DEFAULT RETURN LIMIT OFFSET BY");
  private static final Set<String> BEFORE_A_CONSTANT = words(", ( [ = <> != THEN ELSE");
  private static final Set<String> CONSTANTS = words("TRUE FALSE NULL");
  private static final Set<String> BEFORE_A_STRING =
      words("DATE TIME TIMESTAMP TIMESTAMPTZ ZONE INTERVAL JSON JSONB UUID NUMERIC TEXT ESCAPE");

  /** Were all paths one file, what one statement unloads would seem to reach every load. */
  static final String UNKNOWN_PATH = Identifier.RUN_TIME + "path}";

  static final String PATH = "'" + UNKNOWN_PATH + "'";

  private static final Set<String> BEFORE_A_PATH =
      words("FROM TO INTO INFILE OUTFILE DUMPFILE INPATH LOCATION DIRECTORY PROGRAM URL S3");
  private static final Set<String> BEFORE_A_TABLE =
      words("FROM JOIN INTO TABLE UPDATE USING VIEW EXISTS MERGE INSERT DELETE");
  private static final Set<String> SIZED_TYPES =
      words(
          "CHAR CHARACTER NCHAR VARCHAR NVARCHAR VARYING STRING BINARY VARBINARY BYTES BIT NUMBER NUMERIC BIGNUMERIC"
              + " DECIMAL DEC FLOAT DOUBLE INT INTEGER TINYINT SMALLINT MEDIUMINT BIGINT TIME DATETIME TIMESTAMP TIMESTAMPTZ"
              + " TIMESTAMP_NTZ TIMESTAMP_LTZ TIMESTAMP_TZ");
  private static final Set<String> GROUPINGS = words("ROLLUP CUBE SETS BY , (");
  private static final Set<String> AFTER_KEYS =
      words("LIMIT OFFSET FETCH HAVING QUALIFY WINDOW UNION EXCEPT INTERSECT SELECT ON FOR ;");
  private static final Pattern NAME =
      Pattern.compile("['\"][\\p{L}_\"`$][\\p{L}\\p{N}_\"`$.]*['\"]");
  private static final Pattern STAGE = Pattern.compile("'@[\\w$.\"%~]+/?'");
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?is)(?:\\$\\w*\\$|\\w?['\"]+)(?:\\s|--[^\\n]*+)*+(?:<<|(?:begin|declare|select|with|insert|update|delete|merge|create|drop|alter|truncate|call)\\b)");
  private static final int LONGEST_KEPT = 4;

  private final String sql;
  private final SqlTokens tokens;
  private final Dialect dialect;

  /** The literals that stay, and the numbered parameters of routines. */
  private final BitSet kept = new BitSet();

  private final BitSet code = new BitSet();
  private final BitSet pivoted = new BitSet();

  /**
   * @param inString whether the SQL is a body or dynamic SQL, where {@code $1} stands for an
   *     argument
   */
  LiteralRoles(String sql, SqlTokens tokens, Dialect dialect, boolean inString) {
    this.sql = sql;
    this.tokens = tokens;
    this.dialect = dialect;
    int start = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || key(i).equals(";")) {
        statement(start, i, inString);
        start = i + 1;
      }
    }
  }

  /** The index after the value that starts at a token, with its sign; else the token's own. */
  int valueEnd(int i) {
    if (kept.get(i)) {
      return i;
    }
    boolean signed = (key(i).equals("-") || key(i).equals("+")) && opensOperand(i);
    if (signed && kind(i + 1) == TokenKind.NUMBER && !kept.get(i + 1)) {
      return i + 2;
    }
    Lexeme token = tokens.lexeme(i);
    int end = i;
    while (kind(end) == TokenKind.STRING && !kept.get(end)) {
      end++;
    }
    boolean value =
        token.kind() == TokenKind.NUMBER
            || isNumbered(i)
            || (token.kind() == TokenKind.WORD && token.unfilled() != Identifier.Unfilled.NONE)
            || (token.key().equals("?") && opensOperand(i))
            || (CONSTANTS.contains(token.key()) && BEFORE_A_CONSTANT.contains(key(i - 1)));
    return value ? i + 1 : end;
  }

  /** A parameter where an expression may stand. Elsewhere the grammar wants a string. */
  String standIn(int i) {
    if (kind(i) != TokenKind.STRING) {
      return isNumbered(i) && BEFORE_A_STRING.contains(key(i - 1)) ? "'?'" : "?";
    }
    if (key(i - 1).equals("COMMENT") || key(i - 1).equals("IS")) {
      return "''";
    }
    if (BEFORE_A_PATH.contains(key(i - 1))
        && !key(i - 2).equals("SIMILAR")
        && !key(i - 2).equals("DISTINCT")) {
      return PATH;
    }
    return opensOperand(i) || key(i - 1).equals("EXECUTE") || key(i - 1).equals("IMMEDIATE")
        ? "?"
        : "'?'";
  }

  boolean isCode(int i) {
    return code.get(i);
  }

  /** Whether a bracket lists the values after which a PIVOT names its columns. */
  boolean namesColumns(int open) {
    return pivoted.get(open);
  }

  private void statement(int from, int to, boolean inString) {
    boolean defines = key(from).equals("CREATE");
    boolean routine = false;
    boolean foreign = false;
    boolean selects = false;
    for (int i = from; i < to; i++) {
      switch (key(i)) {
        case "FUNCTION", "PROCEDURE" -> routine |= defines;
        case "LANGUAGE" -> foreign |= !text(i + 1).toUpperCase(Locale.ROOT).contains("SQL");
        case "SELECT" -> selects = true;
        case "PIVOT" -> pivot(i + 1);
        case "BY" -> positions(i + 1, key(i - 1).equals("PARTITION") ? i : to);
        case "ON" -> positions(i + 2, key(i - 1).equals("DISTINCT") ? tokens.closer(i + 1) : i);
        default -> {}
      }
    }
    for (int i = from; i < to; i++) {
      if (kind(i) == TokenKind.STRING) {
        boolean whole = !key(i + 1).equals("||") && kind(i + 1) != TokenKind.STRING;
        code.set(i, whole && !foreign && (routine ? key(i - 1).equals("AS") : isRun(i, from)));
        kept.set(i, code.get(i) || isName(i, selects) || isOnSearchPath(i, from));
      } else if (kind(i) == TokenKind.NUMBER) {
        kept.set(i, kept.get(i) || isInName(i) || isSize(i) || isEmptying(i));
      } else if (isNumbered(i)) {
        kept.set(i, routine || inString);
      }
    }
  }

  private void pivot(int open) {
    for (int i = open + 1; i < tokens.closer(open); i = Math.max(i, tokens.closer(i)) + 1) {
      for (int item = i + 1; key(i - 1).equals("IN") && item < tokens.closer(i); item++) {
        boolean literal = kind(item) == TokenKind.STRING || kind(item) == TokenKind.NUMBER;
        if (literal && (key(item + 1).equals(",") || key(item + 1).equals(")"))) {
          pivoted.set(i);
        }
      }
    }
  }

  /** The numbers that stand alone among the keys of a GROUP BY or an ORDER BY. */
  private void positions(int from, int to) {
    int open = 0;
    for (int i = from; i < to && !AFTER_KEYS.contains(key(i)); i++) {
      boolean inKeys = i == from || GROUPINGS.contains(key(i - 1));
      if (key(i).equals("[") || (key(i).equals("(") && !inKeys)) {
        i = Math.max(i, tokens.closer(i));
      } else if (key(i).equals("(")) {
        open++;
      } else if (key(i).equals(")") && --open < 0) {
        return;
      } else if (inKeys && isSmall(i) && endsKey(i + 1)) {
        kept.set(i);
      }
    }
  }

  private boolean endsKey(int i) {
    return kind(i) == TokenKind.SYMBOL
        ? ",);".contains(key(i))
        : !key(i).equals("IN") && !key(i).equals("BETWEEN");
  }

  /** Whether a string is SQL that its statement runs. */
  private boolean isRun(int i, int statement) {
    boolean runs =
        key(i - 1).equals("IMMEDIATE")
            || key(i - 1).equals("EXECUTE")
            || key(statement).equals("DO")
            || (key(statement).equals("PREPARE") && key(i - 1).equals("FROM"))
            || (key(i - 2).equals("UNLOAD") && key(i - 1).equals("("));
    return runs && STATEMENT.matcher(sql).region(tokens.start(i), tokens.end(i)).lookingAt();
  }

  private boolean isName(int i, boolean inQuery) {
    String before = key(i - 1);
    boolean quotesNames = Syntax.DOUBLE_QUOTED_STRINGS.in(dialect);
    if (quotesNames
        && ((inQuery && before.equals("AS")) || before.equals(".") || key(i + 1).equals("."))) {
      return true;
    }
    if (before.equals("FROM") || before.equals("INTO")) {
      return STAGE.matcher(text(i)).matches();
    }
    boolean naming =
        before.equals("LANGUAGE")
            || (before.equals("(")
                && (key(i - 2).equals("IDENTIFIER") || key(i - 2).equals("TABLE")));
    return naming && NAME.matcher(text(i)).matches();
  }

  private boolean isOnSearchPath(int i, int statement) {
    if (key(statement).equals("SET") || key(statement).equals("USE")) {
      int setting = statement + (Set.of("LOCAL", "SESSION").contains(key(statement + 1)) ? 2 : 1);
      return key(statement).equals("USE")
          || key(setting).equals("SEARCH_PATH")
          || key(setting).equals("SCHEMA")
          || text(setting).equalsIgnoreCase("@@dataset_id");
    }
    int first = key(i - 1).equals("(") ? i : i - 2;
    boolean sets =
        key(first - 2).equals("SET_CONFIG") && text(first).equalsIgnoreCase("'search_path'");
    if (sets && CONSTANTS.contains(key(first + 4))) {
      kept.set(first + 4);
    }
    return sets || (key(i - 2).equals("SEARCH_PATH") && key(i - 3).equals("SET"));
  }

  /** As in {@code FROM project-17.sales.orders}. */
  private boolean isInName(int i) {
    int first = i;
    while (tokens.glued(first) && isNamePart(first - 1)) {
      first--;
    }
    int dot = i;
    while (tokens.glued(dot + 1) && isNamePart(dot + 1) && !key(dot).equals(".")) {
      dot++;
    }
    return first < i && key(dot).equals(".") && BEFORE_A_TABLE.contains(key(first - 1));
  }

  private boolean isNamePart(int i) {
    return kind(i) == TokenKind.WORD
        || kind(i) == TokenKind.NUMBER
        || key(i).equals("-")
        || key(i).equals(".");
  }

  /** As in {@code price numeric(10, 2)}, and not in a call of a function named like a type. */
  private boolean isSize(int i) {
    int open = key(i - 1).equals(",") && isSmall(i - 2) ? i - 3 : i - 1;
    return tokens.lexeme(i).text().length() <= 2 * LONGEST_KEPT
        && key(open).equals("(")
        && SIZED_TYPES.contains(key(open - 1))
        && (key(open - 2).equals("::") || !opensOperand(open - 1));
  }

  /** {@code WHERE 1 = 0} and {@code LIMIT 0} say that no rows flow. */
  private boolean isEmptying(int i) {
    int left = key(i - 1).equals("=") ? i - 2 : i;
    return (isBit(left)
            && key(left + 1).equals("=")
            && isBit(left + 2)
            && BEFORE_AN_OPERAND.contains(key(left - 1)))
        || (key(i - 1).equals("LIMIT") && text(i).equals("0") && !key(i + 1).equals(","));
  }

  private boolean isBit(int i) {
    return kind(i) == TokenKind.NUMBER && "012".contains(text(i)) && text(i).length() == 1;
  }

  private boolean isSmall(int i) {
    return kind(i) == TokenKind.NUMBER && tokens.lexeme(i).text().length() <= LONGEST_KEPT;
  }

  private boolean isNumbered(int i) {
    String text = tokens.lexeme(i).text();
    return kind(i) == TokenKind.VARIABLE
        && text.startsWith("$")
        && Characters.isDigit(Characters.at(text, 1));
  }

  private boolean opensOperand(int i) {
    return kind(i - 1) == TokenKind.SYMBOL
        ? !")]}?".contains(key(i - 1))
        : BEFORE_AN_OPERAND.contains(key(i - 1));
  }

  private String key(int i) {
    return tokens.lexeme(i).key();
  }

  private TokenKind kind(int i) {
    return tokens.lexeme(i).kind();
  }

  private String text(int i) {
    return i < 0 ? "" : sql.substring(tokens.start(i), tokens.end(i));
  }

  private static Set<String> words(String spaced) {
    return Set.of(spaced.split(" ", -1));
  }
}
