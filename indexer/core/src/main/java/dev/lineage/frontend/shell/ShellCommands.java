package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Simple commands: assignments, the built-ins and tools that make text, and database clients. */
final class ShellCommands {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern FORMAT = Pattern.compile("%%|%[-\\d.]*[a-z]");
  private static final Pattern ENVIRONMENT =
      Pattern.compile("\\$\\{([A-Za-z_]\\w*)}|\\$([A-Za-z_]\\w*)");

  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<=[(\\s])\\[([^]]++)]=((?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\$\\([^()]*+\\)|[^\\s\"')])*+)",
          Pattern.DOTALL);

  /** Of several schemas, only a run can tell which one a name means. */
  private static final Pattern SEARCH_PATH =
      Pattern.compile("search_path=(\\w++)(?:,public)?+(?!\\S)");

  /** A substitution of sed's whose pattern is plain text. */
  private static final Pattern SUBSTITUTION =
      Pattern.compile(
          "s([/|#,@])((?:(?!\\1)(?:[^\\\\.*\\[^\\uFFFC]|\\\\[$.]))+)\\1((?:(?!\\1)[^\\\\&])*)\\1g?");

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
    settings.forEach(setting -> assign(setting, state));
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

  List<ShellState> declare(SyntaxNode node, ShellState state) {
    String verb = node.tokens().get(0).text();
    for (SyntaxNode part : node.is("variable_assignment") ? List.of(node) : node.children()) {
      String name = part.is("variable_assignment") ? part.field("name").text() : part.text();
      boolean local =
          verb.matches("local|declare|typeset") && !node.text().matches("(?s)\\w+\\s+-\\w*g.*");
      if (part.is("variable_assignment")) {
        assign(part, state);
      } else if (part.is("variable_name") && node.text().matches("(?s)\\w+\\s+-\\w*A.*")) {
        state.clearKeyed(name);
      } else if (part.is("variable_name") && (verb.equals("local") || verb.equals("unset"))) {
        state.variables.put(name, List.of());
      }
      if (local) {
        state.locals.add(name);
        state.locals.add(ShellState.KEYS + name);
      }
    }
    return List.of(state);
  }

  /** A test or arithmetic, which may hold a substitution and may count a variable up. */
  List<ShellState> other(SyntaxNode node, ShellState state) {
    node.walk(
        part -> {
          if (part.is("command_substitution")) {
            ShellWords.value(run, state, part.span());
          }
        });
    if (!node.text().startsWith("[")) {
      forget(node.text(), node.span(), state);
    }
    return List.of(state);
  }

  private void assign(SyntaxNode assignment, ShellState state) {
    SyntaxNode target = assignment.field("name");
    SyntaxNode value = assignment.optional("value");
    if (target.is("subscript")) {
      HostString given =
          value == null ? HostString.EMPTY : ShellWords.value(run, state, value.span());
      boolean appends = assignment.tokens().get(1).is("+=");
      state.put(
          target.field("name").text(),
          appends
              ? HostString.unknown("key", target.span())
              : ShellWords.value(run, state, target.field("index").span()),
          given,
          target.span());
      run.found.mayBeRun(given);
      return;
    }
    if (value != null && value.is("array") && value.text().matches("(?s)\\(\\s*+\\[.*")) {
      if (!assignment.tokens().get(1).is("+=")) {
        state.clearKeyed(target.text());
      }
      keyed(target.text(), value.span(), state);
      return;
    }
    String name = target.text();
    List<HostString> values = new ArrayList<>();
    if (assignment.tokens().get(1).is("+=")) {
      values.addAll(state.variables.getOrDefault(name, List.of()));
    }
    if (value != null && value.is("array")) {
      value
          .children()
          .forEach(
              item ->
                  values.addAll(
                      item.text().startsWith("[")
                          ? List.of(HostString.unknown(name, item.span()))
                          : ShellWords.fields(run, state, item.span())));
    } else {
      HostString more =
          value == null ? HostString.EMPTY : ShellWords.value(run, state, value.span());
      values.add(
          0, values.isEmpty() ? more : run.counted(values.remove(0).plus(more), target.span()));
    }
    values.replaceAll(
        one ->
            one.text().equals(String.valueOf(HostString.UNKNOWN))
                ? HostString.unknown(name, target.span())
                : one);
    values.forEach(run.found::mayBeRun);
    state.variables.remove(ShellState.KEYS + name);
    state.variables.put(name, List.copyOf(values));
  }

  /** {@code ([key]=value ...)} */
  private void keyed(String name, Span list, ShellState state) {
    for (MatchResult entry : ENTRY.matcher(list.sql()).results().toList()) {
      Span key = list.text().span(list.start() + entry.start(1), list.start() + entry.end(1));
      HostString value =
          ShellWords.value(
              run,
              state,
              list.text().span(list.start() + entry.start(2), list.start() + entry.end(2)));
      state.put(name, ShellWords.value(run, state, key), value, key);
      run.found.mayBeRun(value);
    }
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
          forget(ShellWords.joined(arguments, site).text(), site, state);
      case "read" -> read(arguments, site, state);
      case "echo" -> {
        HostString line = ShellWords.joined(operands, site);
        List<String> options =
            arguments.subList(0, arguments.size() - operands.size()).stream()
                .map(HostString::text)
                .toList();
        state.print(
            options.stream().anyMatch(one -> one.contains("e"))
                ? ShellWords.unescaped(line)
                : line);
        state.print(
            HostString.made(options.stream().anyMatch(one -> one.contains("n")) ? "" : "\n", site));
      }
      case "printf" -> {
        if (arguments.size() > 2 && arguments.get(0).text().equals("-v")) {
          state.set(
              arguments.get(1).text(), formatted(arguments.subList(2, arguments.size()), site));
        } else if (!operands.isEmpty()) {
          state.print(formatted(operands, site));
        }
      }
      case "cat" -> state.print(input(state.output == null ? List.of() : operands, site, state));
      case "tee" -> {
        operands.forEach(
            file ->
                write(
                    fileKey(file),
                    input(List.of(), site, state),
                    operands.size() < arguments.size(),
                    state));
        state.print(input(List.of(), site, state));
      }
      case "envsubst" -> {
        HostString template = input(List.of(), site, state);
        state.print(
            template.replace(
                ENVIRONMENT,
                found ->
                    environment(
                        Objects.requireNonNullElse(found.group(1), found.group(2)), site, state)));
      }
      case "cut" ->
          state.print(ShellLines.cut(ShellWords.joined(arguments, site).text(), state.input, site));
      case "sed" -> state.print(edited(arguments, site, state));
      default -> external(name, arguments, site, state);
    }
  }

  private void external(String name, List<HostString> arguments, Span site, ShellState state) {
    SqlClient client = SqlClient.named(name);
    if (client != null) {
      SqlClient.Call call = client.call(arguments, state.input, site);
      HostString options = environment("PGOPTIONS", site, state);
      Matcher schema = SEARCH_PATH.matcher(options.text());
      if (name.equals("psql") && schema.find()) {
        call.choices()
            .putIfAbsent(SqlClient.Meaning.SCHEMA, options.slice(schema.start(1), schema.end(1)));
      }
      run.found.add(call, state, this);
    } else if (SqlClient.LOADERS.contains(name)) {
      run.found.unread(name, site);
    } else if (!TALKS.matcher(name).matches()) {
      Stream.concat(arguments.stream(), Stream.ofNullable(state.input))
          .forEach(run.found::mayBeRun);
    }
    state.print(HostString.unknown(name, site));
  }

  /** {@code read -d ''} takes its input whole, and a plain one the first line. */
  private void read(List<HostString> arguments, Span site, ShellState state) {
    List<String> words = arguments.stream().map(HostString::text).toList();
    List<String> names = words.stream().filter(word -> NAME.matcher(word).matches()).toList();
    names.forEach(name -> state.set(name, HostString.unknown(name, site)));
    if (names.size() == 1 && words.contains("") && state.input != null) {
      state.set(names.get(0), state.input);
      run.found.mayBeRun(state.input);
    }
    List<HostString> lines = ShellLines.of(state.input);
    List<HostString> given = state.variables.get("IFS");
    String separators = given == null ? " \t" : HostString.concat(given).constant();
    if (lines != null
        && separators != null
        && words.stream().allMatch(word -> word.equals("-r") || names.contains(word))) {
      List<HostString> fields = ShellLines.fields(lines.get(0), separators, names.size());
      for (int i = 0; i < names.size(); i++) {
        state.set(names.get(i), fields.get(i));
      }
      state.input =
          HostString.concat(
              lines.stream().skip(1).map(line -> line.plus(HostString.made("\n", site))).toList());
    }
  }

  private HostString formatted(List<HostString> operands, Span site) {
    HostString format = ShellWords.unescaped(operands.get(0));
    List<HostString> left = new ArrayList<>(operands.subList(1, operands.size()));
    HostString text = HostString.EMPTY;
    int before;
    do {
      before = left.size();
      text =
          text.plus(
              format.replace(
                  FORMAT,
                  hole ->
                      hole.group().equals("%%")
                          ? HostString.made("%", site)
                          : left.isEmpty()
                              ? HostString.EMPTY
                              : padded(hole.group(), left.remove(0), site)));
    } while (!left.isEmpty() && left.size() < before);
    return text;
  }

  private static HostString padded(String hole, HostString value, Span site) {
    return hole.length() == 2 ? value : HostString.unknown("printf", site);
  }

  private HostString edited(List<HostString> arguments, Span site, ShellState state) {
    List<HostString> operands = arguments.stream().filter(one -> !one.text().equals("-e")).toList();
    int scripts = Math.min(operands.size(), Math.max(1, arguments.size() - operands.size()));
    if (state.output == null
        || operands.stream()
            .limit(scripts)
            .anyMatch(script -> !SUBSTITUTION.matcher(script.text()).matches())) {
      return HostString.unknown("sed", site);
    }
    HostString text = input(operands.subList(scripts, operands.size()), site, state);
    for (HostString script : operands.subList(0, scripts)) {
      Matcher parts = SUBSTITUTION.matcher(script.text());
      if (parts.matches()) {
        HostString replacement = script.slice(parts.start(3), parts.end(3));
        text =
            text.replace(
                Pattern.compile(Pattern.quote(parts.group(2).replace("\\", ""))),
                found -> replacement);
      }
    }
    return text;
  }

  private HostString environment(String name, Span site, ShellState state) {
    List<HostString> value = state.variables.get(name);
    String given = run.variable(name);
    return value != null
        ? HostString.concat(value)
        : given != null ? HostString.made(given, site) : HostString.unknown(name, site);
  }

  private HostString input(List<HostString> files, Span site, ShellState state) {
    return files.isEmpty()
        ? Objects.requireNonNullElse(state.input, HostString.unknown("input", site))
        : HostString.concat(files.stream().map(file -> content(file, state, site)).toList());
  }

  /** What a file holds that the script wrote, or that is in the workspace. */
  HostString content(HostString name, ShellState state, Span site) {
    HostString written = state.files.get(fileKey(name));
    if (written != null) {
      return written;
    }
    List<String> paths = locate(name);
    return paths.isEmpty()
        ? HostString.unknown("a file", site)
        : run.counted(
            HostString.concat(
                paths.stream()
                    .map(path -> run.files.content(path).plus(HostString.made("\n", site)))
                    .toList()),
            site);
  }

  List<String> locate(HostString name) {
    return run.files.locate(name, run.path);
  }

  /** Logs are left out, or each line of one would make another way through the script. */
  void write(String file, HostString text, boolean appends, ShellState state) {
    if (!file.toLowerCase(Locale.ROOT)
        .matches("(?s).*(?:log|\\.out|\\.err)(?:[\\W_]*(?:file|path)?\\W*|\\..*)")) {
      state.files.merge(file, text, (old, more) -> appends ? old.plus(more) : more);
      run.found.mayBeRun(text);
    }
  }

  /** Two names that are known only at run time are one file if the same variables make them. */
  static String fileKey(HostString name) {
    return name.constant() != null ? name.text() : name.sql(name.site(0, 1)).sql();
  }

  private static void forget(String code, Span site, ShellState state) {
    NAME.matcher(code)
        .results()
        .map(name -> name.group())
        .forEach(name -> state.set(name, HostString.unknown(name, site)));
  }

  private static String program(HostString word) {
    return word.text().substring(word.text().lastIndexOf('/') + 1).replaceFirst("\\.exe$", "");
  }
}
