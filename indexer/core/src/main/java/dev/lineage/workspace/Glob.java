package dev.lineage.workspace;

import dev.lineage.base.Lists;
import dev.lineage.base.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * A pattern over paths or qualified names, in any letter case. It is the same on every platform,
 * which the JDK's path matchers are not.
 */
public final class Glob {
  private final String written;
  private final Pattern pattern;

  private Glob(String written, String regex) {
    this.written = written;
    pattern =
        Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  /**
   * Over relative paths. One star stays within a folder and two cross folders. A pattern that
   * matches a folder matches all in it, and one with no slash matches at any depth.
   */
  public static Glob ofPaths(String glob) {
    String slashed = glob.replace('\\', '/').replaceFirst("/+$", "");
    String anchored = slashed.replaceFirst("^\\.?/", "");
    String anyDepth = slashed.contains("/") ? "" : "(?:.*/)?";
    return new Glob(glob, anyDepth + regex(anchored, "[^/]") + "(?:/.*)?");
  }

  /** Over qualified names, where a star crosses dots. */
  public static Glob ofNames(String glob) {
    return new Glob(glob, regex(glob, "."));
  }

  /** As {@link #ofPaths}, for a pattern of the configuration, where a stray brace is a mistake. */
  static Glob checked(String glob) {
    if (StringUtils.countMatches(glob, '{') != StringUtils.countMatches(glob, '}')) {
      throw new UsageException(
          "the pattern '"
              + glob
              + "' has a brace without its partner. Write choices as {a,b}, and quote the pattern.");
    }
    return ofPaths(glob);
  }

  @Override
  public String toString() {
    return written;
  }

  static boolean anyMatches(List<Glob> globs, String path) {
    return !globs.isEmpty() && Lists.any(globs, glob -> glob.matches(path));
  }

  public boolean matches(String text) {
    return pattern.matcher(text).matches();
  }

  private static String regex(String glob, String anyCharacter) {
    return Pattern.compile("\\*\\*+/?|[*?]|\\{[^{}]*,[^{}]*}|[^*?{]+|\\{")
        .matcher(glob)
        .results()
        .map(part -> translate(part.group(), anyCharacter))
        .collect(Collectors.joining());
  }

  private static String translate(String part, String anyCharacter) {
    if (part.startsWith("**")) {
      return part.endsWith("/") ? "(?:.*/)?" : ".*";
    }
    if (part.length() > 1 && part.startsWith("{")) {
      return Arrays.stream(part.substring(1, part.length() - 1).split(",", -1))
          .map(choice -> regex(choice.strip(), anyCharacter))
          .collect(Collectors.joining("|", "(?:", ")"));
    }
    return switch (part) {
      case "*" -> anyCharacter + "*";
      case "?" -> anyCharacter;
      default -> Pattern.quote(part);
    };
  }
}
