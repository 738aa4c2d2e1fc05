package dev.lineage.frontend.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides from Bash's grammar the parts of here-documents that it misreads. */
final class HereDocuments {
  private static final Pattern OPENING =
      Pattern.compile("(?<!<)<<-?\\h*+['\"\\\\]?([A-Za-z_]\\w*+)['\"]?([^\\r\\n]*+)");
  private static final Pattern LINE = Pattern.compile("(?m)^\\h*+(\\S[^\\r\\n]*+)");
  private static final Pattern BACKGROUND = Pattern.compile("(?<![&>\\\\])&\\h*+$");

  /** Each opening that never ends costs a search of the rest. */
  private static final int MOST_UNENDED = 100;

  private HereDocuments() {}

  /**
   * Text of the same length. The grammar takes a line that only starts with the delimiter for the
   * end, one that starts with a backslash for more of the command, and refuses a {@code &}.
   */
  static String masked(String code) {
    char[] shown = code.toCharArray();
    Matcher opening = OPENING.matcher(code);
    Matcher line = LINE.matcher(code);
    for (int from = 0, unended = 0; unended < MOST_UNENDED && opening.find(from); ) {
      String delimiter = opening.group(1);
      from = opening.end();
      int end = -1;
      for (boolean more = line.find(from); more && end < 0; more = line.find()) {
        end = line.group(1).strip().equals(delimiter) ? line.start() : -1;
      }
      if (end < 0) {
        unended++;
        continue;
      }
      for (boolean more = line.find(from); more && line.start() < end; more = line.find()) {
        if (line.group(1).startsWith("\\") || line.group(1).startsWith(delimiter)) {
          char mask = delimiter.startsWith("_") ? 'x' : '_';
          shown[line.start(1)] = mask;
          shown[Math.min(line.start(1) + 1, line.end(1) - 1)] = mask;
        }
      }
      Matcher background = BACKGROUND.matcher(opening.group(2));
      if (background.find()) {
        shown[opening.start(2) + background.start()] = ' ';
      }
      from = end;
    }
    return new String(shown);
  }
}
