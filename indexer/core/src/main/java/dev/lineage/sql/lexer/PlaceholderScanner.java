package dev.lineage.sql.lexer;

import static dev.lineage.sql.lexer.Characters.at;

import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Identifier.Unfilled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the placeholders that deployment tools fill, and fills them from {@code variables}. */
public final class PlaceholderScanner {
  private static final int LONGEST = 300;
  private static final int LATEST = Integer.MAX_VALUE;

  /** A name after filling. */
  public record Filled(String text, Unfilled unfilled) {}

  private final Dialect dialect;
  private final Map<String, String> variables;

  private final ScriptVariables own;

  /** Hears of each placeholder, as written, that has no value. */
  private final Consumer<String> unfilled;

  /** The place in the script whose own variables are seen. */
  private final int offset;

  /** The placeholders of one script. */
  public PlaceholderScanner(Dialect dialect, Map<String, String> variables) {
    this(dialect, variables, written -> {});
  }

  /** The placeholders of one script, with a listener for those that have no value. */
  public PlaceholderScanner(
      Dialect dialect, Map<String, String> variables, Consumer<String> unfilled) {
    this(dialect, variables, new ScriptVariables(dialect), unfilled, LATEST);
  }

  private PlaceholderScanner(
      Dialect dialect,
      Map<String, String> variables,
      ScriptVariables own,
      Consumer<String> unfilled,
      int offset) {
    this.dialect = dialect;
    this.variables = variables;
    this.own = own;
    this.unfilled = unfilled;
    this.offset = offset;
  }

  /** As they stand at a place in the script. A text inside a string keeps the string's place. */
  public PlaceholderScanner asOf(int place) {
    return offset == LATEST
        ? new PlaceholderScanner(dialect, variables, own, unfilled, place)
        : this;
  }

  /** Notes the variable that a command at this offset sets, if one does. */
  void readCommand(String sql, int start) {
    if (offset == LATEST) {
      own.read(sql, start, this);
    }
  }

  /** The end of the placeholder that starts at an offset, or -1 if none does. */
  int end(String sql, int start) {
    char next = at(sql, start + 1);
    return switch (at(sql, start)) {
      case '$' -> dollarEnd(sql, start);
      case '{' ->
          next == '{'
              ? closedBy("}}", sql, start)
              : isTyped(sql, start) ? closedBy("}", sql, start) : wordClosedBy("}", sql, start + 1);
      case '%' ->
          next == '%'
              ? percentEnd(sql, start)
              : next == '(' ? wordClosedBy(")s", sql, start + 2) : -1;
      case '<' -> next == '%' && at(sql, start + 2) != '>' ? cliEnd(sql, start) : -1;
      case '@' -> wordClosedBy("@", sql, start + 1);
      case '&' -> ampersandEnd(sql, start);
      default -> -1;
    };
  }

  /** As {@link #end}, for a place inside a name, where {@code @db} counts too. */
  int endInName(String sql, int start) {
    int end = end(sql, start);
    boolean opens = at(sql, start) == '@' && Syntax.AT_SIGN_PLACEHOLDERS.in(dialect);
    return end < 0 && opens && Characters.isLetter(at(sql, start + 1))
        ? Characters.wordEnd(sql, start + 1)
        : end;
  }

  /** Fills the placeholders in a name. Those without a value stay as they were written. */
  public Filled fill(String name) {
    StringBuilder filled = new StringBuilder();
    int left = 0;
    int leftLength = 0;
    int position = 0;
    while (position < name.length()) {
      int end = endInName(name, position);
      if (end < 0) {
        filled.append(name.charAt(position++));
        continue;
      }
      String written = name.substring(position, end);
      String value = value(written);
      if (value == null) {
        left++;
        // The dot after &name only ends it.
        value = written.endsWith(".") ? written.substring(0, written.length() - 1) : written;
        value = shortestSpelling(value);
        leftLength = value.length();
      }
      filled.append(value);
      position = end;
    }
    boolean whole = left == 1 && leftLength == filled.length();
    return new Filled(
        filled.toString(), left == 0 ? Unfilled.NONE : whole ? Unfilled.WHOLE : Unfilled.PART);
  }

  /** One variable gives one name, in whichever of its forms it is written. */
  private String shortestSpelling(String written) {
    if (written.startsWith("&&") && Syntax.AMPERSAND_PLACEHOLDERS.in(dialect)) {
      return written.substring(1);
    }
    if (written.startsWith("{{") || written.startsWith("<%")) {
      String name = StringUtils.strip(written.substring(2, written.length() - 2), " \t\r\n-");
      String space = name.startsWith(".") ? "" : " ";
      return written.substring(0, 2)
          + space
          + name
          + space
          + written.substring(written.length() - 2);
    }
    if (written.startsWith("${") && !written.startsWith(Identifier.RUN_TIME)) {
      String name = written.substring(2, written.length() - 1).strip();
      return "${" + name.replaceFirst("^hivevar:", "") + "}";
    }
    return written;
  }

  /** What {@code variables}, or else the script, gives for a placeholder as written. */
  public @Nullable String value(String written) {
    String value = given(written);
    if (value == null) {
      unfilled.accept(written);
    }
    return value;
  }

  private @Nullable String given(String written) {
    if ((variables.isEmpty() && own.isEmpty()) || written.startsWith(Identifier.RUN_TIME)) {
      return null;
    }
    int start = 0;
    int end = written.length() - (written.endsWith(")s") ? 2 : 0);
    while (start < end && !Characters.isLetterOrDigit(written.charAt(start))) {
      start++;
    }
    while (end > start && !Characters.isLetterOrDigit(written.charAt(end - 1))) {
      end--;
    }
    String name =
        isTyped(written, 0)
            ? written.substring(1, Characters.wordEnd(written, 1))
            : written.substring(start, end);
    String value = lookUp(name);
    // Hive's ${hivevar:db} and Airflow's {{ params.db }} put a namespace first.
    int namespace = Math.max(name.lastIndexOf(':'), name.lastIndexOf('.'));
    value = value == null && namespace > 0 ? lookUp(name.substring(namespace + 1)) : value;
    return value == null && !own.isEmpty() ? own.value(name, offset) : value;
  }

  /** Splits a path at the dots that stand outside quotes and placeholders. */
  public List<String> split(String path) {
    List<String> parts = new ArrayList<>();
    int partStart = 0;
    int position = 0;
    while (position < path.length()) {
      char c = path.charAt(position);
      int skipTo = end(path, position);
      if (c == '"' || c == '`' || c == '[') {
        skipTo = path.indexOf(c == '[' ? ']' : c, position + 1) + 1;
      } else if (c == '.') {
        parts.add(path.substring(partStart, position));
        partStart = position + 1;
      }
      position = Math.max(position + 1, skipTo);
    }
    parts.add(path.substring(partStart));
    return parts;
  }

  private @Nullable String lookUp(String name) {
    String exact = variables.get(name);
    if (exact != null) {
      return exact;
    }
    return variables.entrySet().stream()
        .filter(variable -> variable.getKey().equalsIgnoreCase(name))
        .min(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .orElse(null);
  }

  private boolean isTyped(String sql, int brace) {
    return Syntax.TYPED_PLACEHOLDERS.in(dialect)
        && at(sql, brace) == '{'
        && Characters.isLetter(at(sql, brace + 1))
        && at(sql, Characters.wordEnd(sql, brace + 1)) == ':';
  }

  private int dollarEnd(String sql, int start) {
    char next = at(sql, start + 1);
    if (next == '{') {
      return closedBy("}", sql, start);
    }
    if (next == '(') {
      return wordClosedBy(")", sql, start + 2);
    }
    if (Syntax.DOLLAR_PLACEHOLDERS.in(dialect)
        && Characters.isLetter(next)
        && !Characters.isLetterOrDigit(at(sql, start - 1))) {
      int end = Characters.wordEnd(sql, start + 1);
      return at(sql, end) == '$' ? -1 : end;
    }
    return -1;
  }

  private int ampersandEnd(String sql, int start) {
    boolean doubled = at(sql, start + 1) == '&';
    int name = start + (doubled ? 2 : 1);
    if (at(sql, name) == '{') {
      return closedBy("}", sql, start);
    }
    if (!Characters.isLetterOrDigit(at(sql, name))) {
      return -1;
    }
    int end = Characters.wordEnd(sql, name);
    if (!Syntax.AMPERSAND_PLACEHOLDERS.in(dialect)) {
      // Elsewhere a&&b is an operator.
      char before = at(sql, start - 1);
      boolean operator = Characters.isLetterOrDigit(before) || before == ')' || before == ']';
      if (!doubled || (operator && before != '_') || at(sql, end) == '(' || at(sql, end) == '[') {
        return -1;
      }
    }
    boolean endsAtDot = Syntax.SQLPLUS_COMMANDS.in(dialect) || at(sql, end + 1) == '.';
    boolean qualifies = doubled && Characters.isLetter(at(sql, end + 1)) && at(sql, end + 1) != '_';
    return at(sql, end) == '.' && endsAtDot && !qualifies ? end + 1 : end;
  }

  /** {@code %%name%%}, or {@code %%name: argument %%}. */
  private static int percentEnd(String sql, int start) {
    int end = Characters.wordEnd(sql, start + 2);
    return end > start + 2 && sql.startsWith(": ", end)
        ? closedBy("%%", sql, start)
        : wordClosedBy("%%", sql, start + 2);
  }

  private static int cliEnd(String sql, int start) {
    int end = closedBy("%>", sql, start);
    return end > 0 && sql.substring(start + 2, end - 2).strip().indexOf(' ') < 0 ? end : -1;
  }

  private static int closedBy(String closer, String sql, int start) {
    int limit = Math.min(sql.length(), start + LONGEST);
    for (int i = start + 2; i < limit; i++) {
      if (sql.startsWith(closer, i)) {
        return i + closer.length();
      }
    }
    return -1;
  }

  private static int wordClosedBy(String closer, String sql, int name) {
    int end = Characters.wordEnd(sql, name);
    return end > name && sql.startsWith(closer, end) ? end + closer.length() : -1;
  }
}
