package dev.lineage.sql.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the way into a nested value as a list of steps. A step is a name, a position in square
 * brackets, or one of the two constants here.
 */
public final class FieldPath {
  /** A subscript that is computed, and so may be a position or a key. */
  public static final String COMPUTED = "[]";

  /** A step that may lead to any field. */
  public static final String ANY = "*";

  private static final Pattern ROOT =
      Pattern.compile("(?i)\\s*+(?:(?:append|lax|strict)\\s++)*+\\$?");
  private static final Pattern STEP =
      Pattern.compile(
          "\\[\\s*+(?:'([^']*+)'|\"([^\"]*+)\")\\s*+]|[.:]?(?:\"([^\"]*+)\"|([^\\s.:\\[\\]*?()\"]++)(?!\\())|\\.?(\\[[^\\]'\"?]*+])");

  /** How a step from {@link #ofMember} opens. */
  public static final String MEMBER = "[.";

  private FieldPath() {}

  public static boolean isPosition(String step) {
    return step.startsWith("[");
  }

  /** The position of a tuple's member, which is never that of an array's element. */
  public static String ofMember(String place) {
    return MEMBER + place + "]";
  }

  /** {@code $.a[0]."b c"}, or the same without its root. What is not a plain step ends it. */
  public static List<String> ofJson(String path) {
    if (path.startsWith("/")) {
      return ofKeys(Stream.of(StringUtils.split(path, '/')));
    }
    Matcher root = ROOT.matcher(path);
    List<String> steps = new ArrayList<>();
    Matcher step = STEP.matcher(path);
    int end = path.stripTrailing().length();
    for (int at = root.lookingAt() ? root.end() : 0; at < end; at = step.end()) {
      if (!step.region(at, end).lookingAt()) {
        steps.add(ANY);
        break;
      }
      for (int group = 1; group <= step.groupCount(); group++) {
        if (step.group(group) != null) {
          steps.add(step.group(group).equals(COMPUTED) ? "[*]" : step.group(group));
        }
      }
    }
    return steps;
  }

  /** A path from its root, PostgreSQL's {@code {a,0,b}}, or else one key. */
  public static List<String> ofPathOrKey(String text) {
    if (text.startsWith("{") && text.endsWith("}")) {
      return ofKeys(
          Stream.of(StringUtils.split(text.substring(1, text.length() - 1), ','))
              .map(key -> StringUtils.strip(key, " \"")));
    }
    return text.matches("(?is)(?:(?:append|lax|strict)\\s+)*\\$(?:[.\\[\\s].*)?")
        ? ofJson(text)
        : List.of(text);
  }

  /** Keys among which a number is a position. */
  public static List<String> ofKeys(Stream<String> keys) {
    return keys.map(key -> key.matches("-?\\d+") ? "[" + key + "]" : key).toList();
  }
}
