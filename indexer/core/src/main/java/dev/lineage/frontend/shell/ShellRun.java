package dev.lineage.frontend.shell;

import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.frontend.syntax.SyntaxTree;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Follows one script through its branches, loops, functions and redirections. */
final class ShellRun {
  static final int MOST_STEPS = 200_000;
  static final int MOST_DEPTH = 50;

  /** How many characters of a value count as one step. */
  private static final int CHARACTERS_A_STEP = 200;

  private static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final ShellFiles files;
  final ShellFindings found;
  final String path;
  final ShellAssignments assignments = new ShellAssignments(this);
  final ShellTools tools = new ShellTools(this);

  private final Map<String, String> variables;
  private final ShellCommands commands = new ShellCommands(this);
  private final Map<String, SyntaxNode> functions = new LinkedHashMap<>();
  private final Set<SyntaxNode> running = new HashSet<>();
  private int steps;
  private int depth;
  private Span place;

  ShellRun(ShellFiles files, SyntaxNode script, Map<String, String> variables) {
    this.files = files;
    this.variables = variables;
    place = script.span();
    path = place.text().source().path();
    found = new ShellFindings(path);
  }

  /** Runs a script, and then, with unknown arguments, those of its functions that nothing calls. */
  ShellFindings follow(SyntaxNode script, ShellState start, Set<Span> calledAnywhere) {
    try {
      ShellState end = top(script.children(), start);
      for (SyntaxNode function : List.copyOf(functions.values())) {
        if (function.span().text() == script.span().text()
            && !found.called.contains(function.span())
            && !calledAnywhere.contains(function.span())) {
          found.ranUncalled = true;
          ShellState fresh = end.copy();
          fresh.jump = ShellState.Jump.NONE;
          run(function.field("body"), fresh);
        }
      }
    } catch (OverBudget e) {
      found.report(
          ProblemCode.LIMIT_EXCEEDED,
          String.format(
              Locale.ROOT,
              "Following %s takes more than %,d steps or %d nested calls, so the rest of it is not read. Split it, or leave it out with `exclude`.",
              path,
              MOST_STEPS,
              MOST_DEPTH),
          place);
    }
    return found;
  }

  /** One of the ways in which the script ends. */
  private ShellState top(List<SyntaxNode> statements, ShellState start) {
    List<ShellState> ways = List.of(start);
    for (SyntaxNode statement : statements) {
      if (ways.stream().allMatch(way -> way.jump != ShellState.Jump.NONE)
          && SqlClient.MENTION.matcher(statement.text()).find()) {
        found.report(
            ProblemCode.UNSUPPORTED_SYNTAX,
            "the script seems always to exit before this, so the SQL from here on is not read",
            ShellFindings.firstWord(statement.span()));
        break;
      }
      ways = next(statement, ways);
    }
    return ways.get(0);
  }

  @Nullable String variable(String name) {
    return variables.get(name);
  }

  HostString counted(HostString value, Span site) {
    spend(1 + value.length() / CHARACTERS_A_STEP, site);
    return value;
  }

  /** What the commands of a {@code $(...)} print. */
  HostString captured(Span code, ShellState state) {
    String text = code.sql().strip();
    List<HostString> outputs =
        text.startsWith("<")
            ? List.of(
                tools.content(
                    ShellWords.value(
                            this,
                            state,
                            code.text()
                                .span(code.start() + code.sql().indexOf('<') + 1, code.end()))
                        .strip(),
                    state,
                    code))
            : printed(
                state,
                inner -> evaluate(SqlText.builder(code.text().source()).copy(code).build(), inner));
    if (outputs.size() != 1) {
      outputs.forEach(found::mayBeRun);
      return HostString.unknown(text.split("\\W", 2)[0], code);
    }
    return outputs.get(0).slice(0, StringUtils.stripEnd(outputs.get(0).text(), "\r\n").length());
  }

  /** Runs code that is not a file's own top level: a substitution, or what {@code eval} gets. */
  List<ShellState> evaluate(SqlText code, ShellState state) {
    SyntaxTree tree = ShellFiles.BASH.parse(code);
    if (tree.problem() != null) {
      state.print(HostString.unknown("output", code.whole()));
      found.mayBeRun(HostString.written(code.whole()));
      return List.of(state);
    }
    return nested(tree.root(), state);
  }

  /** Null if the script has no function of that name. */
  @Nullable List<ShellState> call(String name, List<HostString> arguments, ShellState state) {
    SyntaxNode function = functions.get(name);
    // A function that calls its own name is a wrapper of that command, or adds nothing new.
    if (function == null || running.contains(function)) {
      return null;
    }
    found.called.add(function.span());
    ShellState caller = state.copy();
    state.locals = new HashSet<>(Set.of(ShellState.ARGUMENTS));
    state.variables.put(ShellState.ARGUMENTS, arguments);
    running.add(function);
    List<ShellState> ends = nested(function.field("body"), state);
    running.remove(function);
    for (ShellState end : ends) {
      end.locals.forEach(local -> end.restore(local, caller.variables.get(local)));
      end.locals = new HashSet<>(caller.locals);
    }
    return resumed(ends, ShellState.Jump.RETURN);
  }

  List<ShellState> source(SyntaxNode script, ShellState state) {
    if (!running.add(script)) {
      return List.of(state);
    }
    List<ShellState> ends = nested(script, state);
    running.remove(script);
    // A library that always exits is a stub, which a deployment replaces.
    if (ends.stream().allMatch(end -> end.jump == ShellState.Jump.EXIT)) {
      resumed(ends, ShellState.Jump.EXIT);
    }
    return resumed(ends, ShellState.Jump.RETURN);
  }

  private List<ShellState> nested(SyntaxNode node, ShellState state) {
    if (++depth > MOST_DEPTH) {
      throw new OverBudget();
    }
    List<ShellState> ends = run(node, state);
    depth--;
    return ends;
  }

  private List<ShellState> run(SyntaxNode node, ShellState state) {
    return run(node, List.of(), state);
  }

  /** The grammar hangs a redirection on a whole list or pipeline, but it is the last command's. */
  private List<ShellState> run(SyntaxNode node, List<SyntaxNode> redirects, ShellState state) {
    if (state.jump != ShellState.Jump.NONE) {
      return List.of(state);
    }
    spend(1, node.span());
    List<SyntaxNode> parts = node.children();
    return switch (node.type()) {
      case "redirected_statement" -> {
        SyntaxNode body = node.optional("body");
        List<SyntaxNode> all =
            Stream.concat(parts.stream().filter(part -> !part.equals(body)), redirects.stream())
                .toList();
        yield body == null ? List.of(state) : run(body, all, state);
      }
      case "list" ->
          ShellFlow.either(
              this,
              parts.get(0),
              node.tokens().get(1).type(),
              run(parts.get(0), state),
              next -> run(parts.get(1), redirects, next));
      case "pipeline" -> pipeline(parts, redirects, state);
      case "negated_command" -> run(parts.get(0), redirects, state);
      default ->
          new ShellRedirects(this, commands, node, redirects)
              .around(state, (extra, inner) -> plain(node, extra, inner));
    };
  }

  private List<ShellState> plain(
      SyntaxNode node, List<SyntaxNode> extraArguments, ShellState state) {
    return switch (node.type()) {
      case "command" -> commands.run(node, extraArguments, state);
      case "variable_assignment", "variable_assignments", "declaration_command", "unset_command" ->
          assignments.declare(node, state);
      case "function_definition" -> {
        functions.put(node.field("name").text(), node);
        yield List.of(state);
      }
      case "subshell" -> apart(state, inner -> all(node.children(), inner));
      case "program", "compound_statement", "do_group" -> all(node.children(), state);
      case "if_statement" -> ShellFlow.choose(this, node.tokens(), state);
      case "case_statement" -> ShellFlow.match(this, node, state);
      case "for_statement", "c_style_for_statement", "while_statement" ->
          ShellFlow.repeat(this, node, state);
      default -> assignments.other(node, state);
    };
  }

  List<ShellState> all(List<SyntaxNode> statements, ShellState state) {
    List<ShellState> ways = List.of(state);
    for (SyntaxNode statement : statements) {
      ways = next(statement, ways);
    }
    return ways;
  }

  private List<ShellState> next(SyntaxNode statement, List<ShellState> ways) {
    return ShellState.merged(
        ways.stream().flatMap(way -> run(statement, way).stream()).toList(), statement.span());
  }

  private List<ShellState> pipeline(
      List<SyntaxNode> stages, List<SyntaxNode> redirects, ShellState state) {
    return stages.size() == 1
        ? run(stages.get(0), redirects, state)
        : piped(
            state,
            inner -> run(stages.get(0), inner),
            inner -> pipeline(stages.subList(1, stages.size()), redirects, inner));
  }

  /** Runs the reader once for each text that the writer may print. */
  List<ShellState> piped(
      ShellState state,
      Function<ShellState, List<ShellState>> writer,
      Function<ShellState, List<ShellState>> reader) {
    List<HostString> texts = printed(state, writer);
    return texts.stream()
        .flatMap(
            text ->
                apart(
                    state.copy(),
                    inner -> {
                      inner.input = text;
                      return reader.apply(inner);
                    })
                    .stream())
        .toList();
  }

  /** The rest of a pipeline or a list that stands on the first line of a here-document. */
  List<ShellState> rest(SyntaxNode node, ShellState state) {
    return run(node, state);
  }

  List<HostString> printed(ShellState state, Function<ShellState, List<ShellState>> work) {
    ShellState inner = state.copy();
    inner.output = HostString.EMPTY;
    Set<String> seen = new HashSet<>();
    return work.apply(inner).stream()
        .map(end -> Objects.requireNonNullElse(end.output, HostString.EMPTY))
        .filter(text -> seen.add(text.text()))
        .toList();
  }

  /** Only what a subshell prints and writes outlasts it. */
  List<ShellState> apart(ShellState state, Function<ShellState, List<ShellState>> work) {
    return work.apply(state.copy()).stream()
        .map(
            end -> {
              ShellState after = state.copy();
              after.output = end.output;
              after.files.putAll(end.files);
              return after;
            })
        .toList();
  }

  static List<ShellState> resumed(List<ShellState> ways, ShellState.Jump jump) {
    ways.stream().filter(way -> way.jump == jump).forEach(way -> way.jump = ShellState.Jump.NONE);
    return ways;
  }

  private void spend(int more, Span site) {
    place = site;
    steps += more;
    if (steps > MOST_STEPS) {
      throw new OverBudget();
    }
  }
}
