package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts known text into lines and fields, as {@code read} does. */
final class ShellLines {
  /** A longer input is data, and no list of things to do. */
  private static final int MOST_LINES = 100;

  private static final Pattern LINE = Pattern.compile("(?m)^\\h*+[^#\\s][^\\r\\n]*+");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*+)\"|'([^']*+)'|(\\S++)");

  private static final Pattern CUT = Pattern.compile("-d ?(.) -f ?([1-9])");

  private ShellLines() {}

  /** Without blank lines and comments, which scripts pass over. Null if they are not known. */
  static @Nullable List<HostString> of(@Nullable HostString input) {
    if (input == null || input.constant() == null) {
      return null;
    }
    List<HostString> lines =
        LINE.matcher(input.text())
            .results()
            .limit(MOST_LINES + 1L)
            .map(line -> input.slice(line.start(), line.end()))
            .toList();
    return lines.isEmpty() || lines.size() > MOST_LINES ? null : lines;
  }

  /** So many fields, of which the last takes the rest. */
  static List<HostString> fields(HostString line, String separators, int count) {
    boolean blanks = separators.contains(" ");
    List<HostString> fields = new ArrayList<>();
    HostString rest = line;
    while (fields.size() < count) {
      rest = blanks ? rest.strip() : rest;
      int end = 0;
      while (end < rest.length()
          && (fields.size() == count - 1 || separators.indexOf(rest.text().charAt(end)) < 0)) {
        end++;
      }
      fields.add(rest.slice(0, end));
      rest = rest.slice(Math.min(end + 1, rest.length()), rest.length());
    }
    return fields;
  }

  /** What {@code cut -d: -f2} prints of one known line. Any other use is unknown. */
  static HostString cut(String options, @Nullable HostString input, Span site) {
    Matcher parts = CUT.matcher(options);
    List<HostString> lines = of(input);
    if (!parts.matches()
        || lines == null
        || lines.size() > 1
        || parts.group(1).equals(" ")
        || !lines.get(0).text().contains(parts.group(1))) {
      return HostString.unknown("cut", site);
    }
    int field = Integer.parseInt(parts.group(2));
    return fields(lines.get(0), parts.group(1), field + 1)
        .get(field - 1)
        .plus(HostString.made("\n", site));
  }

  /** The words of a client's command, without their quotes. */
  static List<HostString> words(HostString line) {
    List<HostString> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(line.text()); word.find(); ) {
      int quote = word.group(3) == null ? 1 : 0;
      words.add(line.slice(word.start() + quote, word.end() - quote));
    }
    return words;
  }
}
