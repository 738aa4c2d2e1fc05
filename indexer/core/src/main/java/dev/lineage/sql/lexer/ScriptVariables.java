package dev.lineage.sql.lexer;

import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The values that a script gives its own placeholders, each from its place in the text onwards. */
final class ScriptVariables {
  private static final String VALUE = "\\h*(?<value>.*)";
  private static final String VALUE_TO_SEMICOLON = "\\h*=\\h*(?<value>[^;\\r\\n]*)";
  private static final String NO_VALUE = "\\b(?<value>)";

  /**
   * A client's command that sets or clears a variable.
   *
   * @param initials the characters that it may start with
   * @param quotes the characters that may enclose the value and are no part of it
   */
  private record Command(Syntax syntax, String initials, Pattern pattern, String quotes) {
    Command(Syntax syntax, String initials, String pattern, String quotes) {
      this(syntax, initials, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), quotes);
    }
  }

  private static final List<Command> COMMANDS =
      List.of(
          new Command(Syntax.SQLCMD_COMMANDS, ":", ":setvar\\h+(?<name>\\w+)" + VALUE, "\""),
          new Command(
              Syntax.SQLPLUS_COMMANDS,
              "dD",
              "def(?:ine)?\\h+(?<name>\\w+)" + VALUE_TO_SEMICOLON,
              "\"'"),
          new Command(
              Syntax.SQLPLUS_COMMANDS,
              "uUaAcC",
              "(?:undef(?:ine)?|acc(?:ept)?|col(?:umn)?\\h.*?\\hnew_v\\w*)\\h+(?<name>\\w+)"
                  + NO_VALUE,
              ""),
          new Command(Syntax.PSQL_VARIABLES, "\\", "\\\\(?:un)?set\\h+(?<name>\\w+)" + VALUE, "'"),
          new Command(
              Syntax.DEFINE_COMMAND, "!", "!define\\h+(?<name>\\w+)" + VALUE_TO_SEMICOLON, "\"'"),
          new Command(
              Syntax.SET_SUBSTITUTES,
              "sS",
              "set\\h+(?:hive(?:var|conf):|(?=\\w+\\.))(?<name>[\\w.]+)" + VALUE_TO_SEMICOLON,
              ""));

  /** Anything else, such as a shell command or another variable, is known only at run time. */
  private static final Pattern PLAIN_VALUE = Pattern.compile("[\\p{L}\\p{N}_.-]+");

  private final Dialect dialect;

  /** By name and offset. An empty text stands for no value. */
  private final Map<String, NavigableMap<Integer, String>> values = new HashMap<>(0);

  ScriptVariables(Dialect dialect) {
    this.dialect = dialect;
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** Notes what the command at an offset sets, if one stands there. */
  void read(String sql, int start, PlaceholderScanner placeholders) {
    for (int i = 0; i < COMMANDS.size(); i++) {
      Command command = COMMANDS.get(i);
      if (!command.syntax.in(dialect) || command.initials.indexOf(sql.charAt(start)) < 0) {
        continue;
      }
      Matcher found = command.pattern.matcher(sql).region(start, sql.length());
      if (found.lookingAt()) {
        String written = StringUtils.substringBefore(found.group("value"), " --").strip();
        String value = placeholders.fill(StringUtils.strip(written, command.quotes)).text();
        values
            .computeIfAbsent(found.group("name").toLowerCase(Locale.ROOT), name -> new TreeMap<>())
            .put(start, PLAIN_VALUE.matcher(value).matches() ? value : "");
      }
    }
  }

  @Nullable String value(String name, int offset) {
    NavigableMap<Integer, String> history =
        values.get(name.toLowerCase(Locale.ROOT).replaceFirst("^hive(var|conf):", ""));
    Map.Entry<Integer, String> latest = history == null ? null : history.lowerEntry(offset);
    return latest == null || latest.getValue().isEmpty() ? null : latest.getValue();
  }
}
