package dev.lineage.frontend.shell;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.frontend.SqlSigns;
import dev.lineage.frontend.strings.HostString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What one script was found to run. */
final class ShellFindings {
  private static final Pattern OPENS_A_STATEMENT =
      Pattern.compile(
          "(?is)\\s*(?:--[^\\n]*\\n\\s*)*(?:select|with|insert|update|delete|merge|create|alter|drop|truncate|use|set|begin|copy)\\s.*");

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^\\h*+(?:@@?|(?:\\\\ir?|:r|!source)\\h)([^;\\r\\n]++)");

  /**
   * SQL that a client gets.
   *
   * @param session counts the script's calls of clients, each of which is a connection of its own
   */
  record Run(SqlClient.Call call, int session, @Nullable HostString sql, @Nullable String file) {}

  final String path;
  final List<Run> runs = new ArrayList<>();
  final List<Problem> problems = new ArrayList<>();

  /** Statements that went where they could not be followed, or nowhere. */
  final List<HostString> strays = new ArrayList<>();

  /** Strings that are run as shell code, with a client in them. */
  final List<HostString> evaluated = new ArrayList<>();

  /** The definitions of the functions that it calls. */
  final Set<Span> called = new HashSet<>();

  boolean ranUncalled;

  private final Set<String> seen = new HashSet<>();
  private int sessions;

  ShellFindings(String path) {
    this.path = path;
  }

  void add(SqlClient.Call call, ShellState state, ShellTools tools) {
    if (call.unread() != null) {
      unread(call.unread(), call.site());
    }
    List<Run> more = new ArrayList<>();
    for (SqlClient.Input input : call.inputs()) {
      HostString value = input.value();
      HostString sql = input.file() ? state.files.get(ShellTools.fileKey(value)) : value;
      List<String> files = sql == null ? tools.locate(value) : List.of();
      files.forEach(file -> more.add(new Run(call, sessions + 1, null, file)));
      if (sql != null) {
        more.add(new Run(call, sessions + 1, sql, null));
        included(call, sql, tools, more);
      } else if (files.isEmpty()) {
        report(
            ProblemCode.DYNAMIC_SQL,
            call.client().name()
                + " runs a file that is not found in the workspace, or whose name is known only at run time; what it does here is not traced",
            value.length() == 0 ? call.site() : value.site(0, value.length()));
      }
    }
    String identity =
        call.site().sourceStart()
            + " "
            + call.variables()
            + call.choices()
            + more.stream().map(one -> one.file() + " " + one.sql()).toList();
    if (!more.isEmpty() && seen.add(identity)) {
      sessions++;
      runs.addAll(more);
    }
  }

  /**
   * A script that the SQL includes has the client's variables, and the words after it as its own.
   */
  private void included(SqlClient.Call call, HostString sql, ShellTools tools, List<Run> more) {
    for (MatchResult line : INCLUDE.matcher(sql.text()).results().toList()) {
      Map<String, HostString> variables = new TreeMap<>(call.variables());
      List<HostString> words = ShellLines.words(sql.slice(line.start(1), line.end(1)));
      IntStream.range(1, words.size())
          .forEach(number -> variables.put(Integer.toString(number), words.get(number)));
      if (!words.isEmpty() && !variables.isEmpty()) {
        SqlClient.Call inner =
            new SqlClient.Call(
                call.client(), List.of(), variables, call.choices(), null, call.site());
        tools
            .locate(words.get(0))
            .forEach(file -> more.add(new Run(inner, sessions + 1, null, file)));
      }
    }
  }

  void unread(String tool, Span site) {

    report(
        ProblemCode.UNSUPPORTED_SYNTAX,
        "what " + tool + " moves is not read, so its lineage is missing",
        firstWord(site));
  }

  static Span firstWord(Span code) {
    return code.text().span(code.start(), code.start() + StringUtils.split(code.sql())[0].length());
  }

  void mayBeRun(HostString text) {
    if (OPENS_A_STATEMENT.matcher(text.text()).matches()
        && SqlSigns.first(text.text().replace(HostString.UNKNOWN, '$')).isPresent()) {
      strays.add(text);
    }
  }

  void report(ProblemCode code, String message, Span site) {
    problems.add(new Problem(code, message, site));
  }
}
