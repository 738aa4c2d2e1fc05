package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what a simple command runs, behind any wrapper: a function, a built-in, a tool or a
 * database client.
 */
final class ShellCommands {
  /** Of several schemas, only a run can tell which one a name means. */
  private static final Pattern SEARCH_PATH =
      Pattern.compile("search_path=(\\w++)(?:,public)?+(?!\\S)");

  /** These run the command that stands among their arguments. */
  private static final Set<String> WRAPPERS =
      Set.of(
          "sudo",
          "time",
          "nohup",
          "env",
          "exec",
          "command",
          "nice",
          "timeout",
          "docker",
          "docker-compose",
          "podman",
          "kubectl",
          "ssh",
          "su",
          "runuser",
          "gosu",
          "xargs");

  private static final Set<String> SHELLS = Set.of("sh", "bash", "ksh", "zsh", "su", "runuser");

  /** What these get is a message or a pattern, though it may look like SQL. */
  private static final Pattern TALKS =
      Pattern.compile(
          "(?i).*(?:log|print|echo|warn|error|info|debug|usage|die|fail|mail|notify|grep|awk).*|sed|tee|wc|:");

  private final ShellRun run;

  ShellCommands(ShellRun run) {
    this.run = run;
  }

  List<ShellState> run(SyntaxNode command, List<SyntaxNode> extra, ShellState state) {
    List<SyntaxNode> words =
        Stream.of(command.fields("name"), command.fields("argument"), extra)
            .flatMap(List::stream)
            .toList();
    List<HostString> fields =
        words.stream().flatMap(word -> arguments(word, state).stream()).toList();
    List<SyntaxNode> settings =
        command.children().stream().filter(child -> child.is("variable_assignment")).toList();
    Map<String, List<HostString>> before =
        settings.isEmpty() ? Map.of() : new HashMap<>(state.variables);
    settings.forEach(setting -> run.assignments.assign(setting, state));
    List<ShellState> ends = fields.isEmpty() ? List.of(state) : run(fields, command.span(), state);
    for (SyntaxNode setting : settings) {
      String name = setting.field("name").text();
      ends.forEach(end -> end.restore(name, before.get(name)));
    }
    return ends;
  }

  /** A {@code <(...)} is a file that holds what its commands print. */
  List<HostString> arguments(SyntaxNode word, ShellState state) {
    Span span = word.span();
    if (!word.is("process_substitution")) {
      return ShellWords.fields(run, state, span);
    }
    HostString name = HostString.made("/dev/fd/" + span.start(), span);
    state.files.put(
        name.text(), run.captured(span.text().span(span.start() + 2, span.end() - 1), state));
    return List.of(name);
  }

  private List<ShellState> run(List<HostString> fields, Span site, ShellState state) {
    String name = program(fields.get(0));
    List<HostString> arguments = fields.subList(1, fields.size());
    List<ShellState> called = run.call(fields.get(0).text(), arguments, state);
    if (called != null) {
      return called;
    }
    int script = arguments.stream().map(HostString::text).toList().indexOf("-c") + 1;
    if (name.equals("eval") || (SHELLS.contains(name) && script > 0 && script < arguments.size())) {
      SqlText code =
          code(
              name.equals("eval") ? ShellWords.joined(arguments, site) : arguments.get(script),
              site);
      return name.equals("eval")
          ? run.evaluate(code, state)
          : run.apart(state, inner -> run.evaluate(code, inner));
    }
    for (int i = 0; WRAPPERS.contains(name) && i < arguments.size(); i++) {
      String word = arguments.get(i).text();
      boolean named = i > 0 && arguments.get(i - 1).text().matches("-u|-|--user");
      if (!named && (SqlClient.named(program(arguments.get(i))) != null || SHELLS.contains(word))) {
        // A container is often called after its database: `docker exec mysql mysql`.
        boolean repeated =
            i + 1 < arguments.size() && SqlClient.named(arguments.get(i + 1).text()) != null;
        return run(arguments.subList(repeated ? i + 1 : i, arguments.size()), site, state);
      } else if (name.equals("ssh") && word.contains(" ")) {
        SqlText code = code(arguments.get(i), site);
        return run.apart(state, inner -> run.evaluate(code, inner));
      }
    }
    if ((name.equals("source") || name.equals(".")) && !arguments.isEmpty()) {
      SyntaxNode sourced = run.files.sourced(arguments.get(0), site.text().source().path());
      return sourced == null ? List.of(state) : run.source(sourced, state);
    }
    simple(name, arguments, site, state);
    return List.of(state);
  }

  private SqlText code(HostString text, Span site) {
    if (SqlClient.MENTION.matcher(text.text()).find()) {
      run.found.evaluated.add(text);
    }
    return text.sql(site);
  }

  private void simple(String name, List<HostString> arguments, Span site, ShellState state) {
    List<HostString> operands =
        arguments.stream().dropWhile(one -> one.text().matches("-\\w*|--")).toList();
    switch (name) {
      case "exit" -> state.jump = ShellState.Jump.EXIT;
      case "return" -> state.jump = ShellState.Jump.RETURN;
      case "break" -> state.jump = ShellState.Jump.BREAK;
      case "continue" -> state.jump = ShellState.Jump.CONTINUE;
      case "cd", "set", "true", "false", "sleep", "mkdir", "rm" -> {}
      case "shift" ->
          state.variables.computeIfPresent(
              ShellState.ARGUMENTS,
              (same, all) ->
                  operands.stream().allMatch(count -> count.text().matches("\\d"))
                      ? all.stream()
                          .skip(operands.isEmpty() ? 1 : Long.parseLong(operands.get(0).text()))
                          .toList()
                      : null);
      case "let", "getopts", "mapfile", "readarray" ->
          ShellAssignments.forget(ShellWords.joined(arguments, site).text(), site, state);
      case "read" -> run.assignments.read(arguments, site, state);
      default -> {
        if (!run.tools.run(name, arguments, operands, site, state)) {
          external(name, arguments, site, state);
        }
      }
    }
  }

  private void external(String name, List<HostString> arguments, Span site, ShellState state) {
    SqlClient client = SqlClient.named(name);
    if (client != null) {
      SqlClient.Call call = client.call(arguments, state.input, site);
      HostString options = run.tools.environment("PGOPTIONS", site, state);
      Matcher schema = SEARCH_PATH.matcher(options.text());
      if (name.equals("psql") && schema.find()) {
        call.choices()
            .putIfAbsent(SqlClient.Meaning.SCHEMA, options.slice(schema.start(1), schema.end(1)));
      }
      run.found.add(call, state, run.tools);
    } else if (SqlClient.LOADERS.contains(name)) {
      run.found.unread(name, site);
    } else if (!TALKS.matcher(name).matches()) {
      Stream.concat(arguments.stream(), Stream.ofNullable(state.input))
          .forEach(run.found::mayBeRun);
    }
    state.print(HostString.unknown(name, site));
  }

  private static String program(HostString word) {
    return word.text().substring(word.text().lastIndexOf('/') + 1).replaceFirst("\\.exe$", "");
  }
}
