package dev.lineage.frontend.python;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.frontend.jinja.Template;
import dev.lineage.frontend.python.eval.PyFindings;
import dev.lineage.frontend.python.eval.SqlShapes;
import dev.lineage.frontend.python.eval.StrayStrings;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.workspace.Workspace;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The statements in Python files that no known call runs. */
final class UnfollowedSql {
  static final String BASIS = "a string that reads as SQL, whose use could not be followed";

  /** What prose does not have. */
  private static final Pattern SQL_MARKS =
      Pattern.compile("(?i)[*=_]|\\w\\.\\w|\\w\\(|\\b(?:group|order)\\s+by\\b|\\bvalues\\s*\\(");

  private static final Pattern CAPITALS =
      Pattern.compile("(?s)[A-Z]+\\s.*\\b(?:FROM|INTO|SET|TABLE|VIEW|AS)\\b.*");
  private static final Pattern HOLE =
      Pattern.compile("(?<![{$])\\{(\\w*)[\\w.!:]*}(?!})|%(?:\\((\\w+)\\))?s\\b");
  private static final Pattern CLIENT =
      Pattern.compile(
          "\\b(?:psql|mysql|sqlplus|bteq|hive|beeline|spark-sql|sqlcmd|snowsql|bq|sqlite3|ogr2ogr)\\s");

  private final Set<StrayStrings.Key> superseded = new HashSet<>();
  private final Set<StrayStrings.Key> escaped = new HashSet<>();
  private final Set<StrayStrings.Key> shown = new HashSet<>();
  private final Set<StrayStrings.Key> taken = new HashSet<>();

  /**
   * By file, the characters that are in SQL that is run, and those where evaluated strings open.
   */
  private final Map<String, BitSet> run = new HashMap<>();

  private final Map<String, BitSet> reached = new HashMap<>();

  void note(PyFindings findings) {
    for (StrayStrings.Stray stray : findings.strays().all()) {
      bits(reached, stray.key().file()).set(stray.key().offset());
      if (stray.isSuperseded()) {
        superseded.add(stray.key());
      }
      if (stray.hasEscaped()) {
        escaped.add(stray.key());
      }
      if (stray.wasShown()) {
        shown.add(stray.key());
      }
    }
  }

  /** Notes text that is run, as SQL or as a command that is read. */
  void note(HostString text) {
    for (Span origin : text.origins()) {
      bits(run, origin.text().source().path()).set(origin.sourceStart(), origin.sourceEnd());
    }
  }

  /** Whether a string is to be read as a statement, which each is only once. */
  boolean takes(StrayStrings.Stray stray) {
    StrayStrings.Key key = stray.key();
    boolean isRun = bits(run, key.file()).get(key.offset());
    boolean open =
        escaped.contains(key)
            ? stray.hasEscaped() && !(superseded.contains(key) && isRun)
            : !superseded.contains(key) && !isRun && !shown.contains(key);
    return open
        && !Workspace.isSqlOrTemplate(key.file())
        && isPlainly(key.text(), stray.isNamedAsSql())
        && taken.add(key);
  }

  /** "Select a file from disk" parses too, so a statement must also look like code. */
  private static boolean isPlainly(String text, boolean namedAsSql) {
    int start = SqlShapes.statement(text);
    if (start < 0) {
      return false;
    }
    String statement = text.substring(start).strip();
    boolean sentence =
        Character.isLowerCase(statement.charAt(1)) && Character.isUpperCase(statement.charAt(0));
    return namedAsSql || isShouted(statement) || (!sentence && SQL_MARKS.matcher(statement).find());
  }

  /** Whether its keywords are in capitals, as no sentence's are. */
  static boolean isShouted(String text) {
    return CAPITALS.matcher(text.substring(Math.max(0, SqlShapes.statement(text)))).matches();
  }

  /** A template that nothing fills, with an unknown part for each hole. */
  static HostString withUnknowns(HostString template) {
    return template.replace(
        HOLE,
        hole -> {
          String name = StringUtils.firstNonEmpty(hole.group(1), hole.group(2), "value");
          return HostString.unknown(name, template.site(hole.start(), hole.end()));
        });
  }

  /** Whether some word of a file, outside its comments, is in none of the SQL that is run. */
  boolean isPartlyRun(SourceText file) {
    BitSet used = bits(run, file.path());
    return !Template.hasTags(file.text())
        && Pattern.compile(
                "--[^\\n]*+|/\\*.*?\\*/|(\\b(?:select|insert|update|merge|create)\\b)",
                Pattern.DOTALL | Pattern.CASE_INSENSITIVE)
            .matcher(file.text())
            .results()
            .anyMatch(word -> word.group(1) != null && !used.get(word.start()));
  }

  /** A problem for each statement in a tree that evaluation never came to. */
  void sweep(SyntaxNode node, Consumer<Problem> report) {
    if (node.is("expression_statement") && node.children().get(0).type().endsWith("string")) {
      return;
    }
    if (!node.is("string") && !node.is("concatenated_string")) {
      node.children().forEach(child -> sweep(child, report));
      return;
    }
    Span span = node.span();
    String content = node.text().replaceFirst("^\\w*+(?:'+|\"+)\\\\?", "");
    Span opening = span.text().span(span.start(), span.start() + 1);
    if (isPlainly(content, false)) {
      if (!touches(reached, span)) {
        report.accept(
            new Problem(
                ProblemCode.DYNAMIC_SQL,
                "No call in the workspace comes to this SQL with the values that it passes, so it was not read.",
                opening));
      }
    } else if (!touches(run, span)
        && CLIENT.matcher(content).find()
        && SqlShapes.STATEMENT.matcher(content).find()) {
      report.accept(
          new Problem(
              ProblemCode.UNSUPPORTED_SYNTAX,
              "This command line seems to hold SQL, which is not read. Move the SQL to a file.",
              opening));
    }
  }

  private static boolean touches(Map<String, BitSet> byFile, Span span) {
    int next = bits(byFile, span.text().source().path()).nextSetBit(span.sourceStart());
    return next >= 0 && next < span.sourceEnd();
  }

  private static BitSet bits(Map<String, BitSet> byFile, String path) {
    return byFile.computeIfAbsent(path, absent -> new BitSet());
  }
}
