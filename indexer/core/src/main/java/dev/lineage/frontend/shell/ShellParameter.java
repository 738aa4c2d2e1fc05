package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One {@code $name} or {@code ${...}}.
 *
 * @param inside without the dollar sign and the braces
 */
record ShellParameter(ShellRun run, ShellState state, Span inside, Span whole) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?<name>\\w+|[@*])(?:\\[(?<index>[^]]*)])?(?<operator>:?[-=+?]|##?|%%?|//?|\\^\\^|,,|$)(?<operand>.*)");

  /** Several for an array with {@code [@]}. */
  List<HostString> values() {
    List<HostString> keys =
        inside.sql().matches("!\\w+\\[[@*]]")
            ? keys(StringUtils.substringBetween(inside.sql(), "!", "["))
            : null;
    if (keys != null) {
      return keys;
    }
    Matcher parts = PARTS.matcher(inside.sql());
    if (!parts.matches()) {
      String written = inside.sql();
      String label = written.matches("\\?[\\w@.]*") ? written : written.split("[^\\w?]", 2)[0];
      return List.of(HostString.unknown(label.replace("?", ""), whole));
    }
    String name = parts.group("name");
    String operator = parts.group("operator");
    Span operand = inside.text().span(inside.start() + parts.start("operand"), inside.end());
    List<HostString> known =
        lookUp(
            name,
            parts.group("index") == null
                ? null
                : ShellWords.value(
                        run,
                        state,
                        inside
                            .text()
                            .span(
                                inside.start() + parts.start("index"),
                                inside.start() + parts.end("index")))
                    .text());
    List<HostString> values = known == null ? List.of(HostString.unknown(name, whole)) : known;
    String text = HostString.concat(values).text();
    boolean unknown = text.equals(String.valueOf(HostString.UNKNOWN));
    switch (operator) {
      case "", "?", ":?" -> {
        return values;
      }
      case "-", ":-", "=", ":=" -> {
        if (!unknown && !(operator.startsWith(":") ? text.isEmpty() : values.isEmpty())) {
          return values;
        }
        HostString otherwise = ShellWords.value(run, state, operand);
        HostString chosen = unknown ? assumed(name, otherwise) : otherwise;
        if (operator.endsWith("=")) {
          state.set(name, chosen);
        }
        return List.of(chosen);
      }
      case "+", ":+" -> {
        return List.of(
            unknown
                ? HostString.unknown(name, whole)
                : text.isEmpty() ? HostString.EMPTY : ShellWords.value(run, state, operand));
      }
      default -> {
        String pattern = ShellWords.value(run, state, operand).constant();
        return values.stream()
            .map(
                value ->
                    pattern == null || value.constant() == null
                        ? HostString.unknown(name, whole)
                        : edited(value, operator, pattern))
            .toList();
      }
    }
  }

  /** Those of a plain array are its positions, unless an unknown item may stand for several. */
  private @Nullable List<HostString> keys(String name) {
    List<HostString> array = state.variables.get(name);
    if (array == null || state.variables.containsKey(ShellState.KEYS + name)) {
      return state.keys(name);
    }
    return array.stream().anyMatch(item -> item.constant() == null)
        ? null
        : IntStream.range(0, array.size())
            .mapToObj(i -> HostString.made(Integer.toString(i), whole))
            .toList();
  }

  /** An empty default only keeps {@code set -u} quiet, and says nothing of the value. */
  private HostString assumed(String name, HostString otherwise) {
    return otherwise.length() == 0
        ? HostString.unknown(name, whole)
        : otherwise.assumed("the default of $" + name);
  }

  /** Null for what comes from outside the script, unless {@code variables} gives it. */
  private @Nullable List<HostString> lookUp(String name, @Nullable String index) {
    boolean positional = name.matches("[1-9]\\d?|[@*]");
    List<HostString> array = state.variables.get(positional ? ShellState.ARGUMENTS : name);
    if (array == null) {
      String given = run.variable(name);
      return given == null ? null : List.of(HostString.made(given, whole));
    }
    String wanted = positional ? name : index == null ? "0" : index;
    if (wanted.equals("@") || wanted.equals("*")) {
      return wanted.equals("@") ? array : List.of(ShellWords.joined(array, whole));
    }
    List<HostString> keys = state.keys(name);
    if (keys != null) {
      int known = keys.stream().map(HostString::text).toList().indexOf(wanted);
      return known < 0 ? null : List.of(array.get(known));
    }
    // A plain array's index is arithmetic, where a bare name is a variable.
    wanted =
        !positional && wanted.matches("[A-Za-z_]\\w*")
            ? HostString.concat(state.variables.getOrDefault(wanted, List.of())).text()
            : wanted;
    int item = wanted.matches("\\d{1,6}") ? Integer.parseInt(wanted) - (positional ? 1 : 0) : -1;
    if (item >= 0 && item < array.size()) {
      return List.of(array.get(item));
    }
    // An unknown item may stand for any number of them.
    return item < 0
            || array.stream().anyMatch(one -> one.text().equals(String.valueOf(HostString.UNKNOWN)))
        ? null
        : List.of();
  }

  private HostString edited(HostString value, String operator, String operand) {
    String text = value.text();
    if (operator.equals("^^") || operator.equals(",,")) {
      HostString cased =
          HostString.made(
              operator.equals(",,") ? text.toLowerCase(Locale.ROOT) : text.toUpperCase(Locale.ROOT),
              whole);
      return value.assumptions().stream().findFirst().map(cased::assumed).orElse(cased);
    }
    if (operator.startsWith("/")) {
      Pattern from = pattern(StringUtils.substringBefore(operand, "/"));
      Matcher first = from.matcher(text);
      int only = operator.equals("/") && first.find() ? first.start() : -1;
      HostString to = HostString.made(StringUtils.substringAfter(operand, "/"), whole);
      return value.replace(
          from,
          found -> found.end() > found.start() && (only < 0 || found.start() == only) ? to : null);
    }
    boolean prefix = operator.startsWith("#");
    Matcher affix = pattern(operand).matcher(text);
    for (int step = 0; step <= text.length(); step++) {
      int length = operator.length() == 1 ? step : text.length() - step;
      int start = prefix ? 0 : text.length() - length;
      if (affix.region(start, start + length).matches()) {
        return prefix ? value.slice(length, text.length()) : value.slice(0, start);
      }
    }
    return value;
  }

  /** A pattern of {@code case} or of an expansion, as a regular expression. */
  static Pattern pattern(String glob) {
    return Pattern.compile(
        Pattern.compile("\\[[!^]?\\w[\\w-]*]|\\*+|.", Pattern.DOTALL)
            .matcher(glob)
            .results()
            .map(
                part ->
                    part.group().length() > 2
                            && part.group().startsWith("[")
                            && part.group().matches("\\[[!^]?(?:a-z|A-Z|0-9|\\w)+]")
                        ? part.group().replace('!', '^')
                        : part.group().startsWith("*")
                            ? ".*"
                            : part.group().equals("?") ? "." : Pattern.quote(part.group()))
            .collect(Collectors.joining()),
        Pattern.DOTALL);
  }
}
