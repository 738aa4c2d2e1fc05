package dev.lineage.frontend.shell;

import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Branches and loops. A test is decided where its values are known, and otherwise goes both ways.
 */
final class ShellFlow {
  private static final Pattern READ =
      Pattern.compile("(?m)(?:^|[;&|]|\\b(?:do|while|until|IFS=\\S*+))\\s*+read\\s");
  private static final Pattern READS_LINES =
      Pattern.compile("while\\s++(?:IFS=(?:\\$?'[^']*+'|\"[^\"]*+\"|\\S)*+\\s++)?read\\s");

  private ShellFlow() {}

  /** The right side of {@code &&} or {@code ||}, after each way that the left side ended. */
  static List<ShellState> either(
      ShellRun run,
      SyntaxNode left,
      String operator,
      List<ShellState> ways,
      Function<ShellState, List<ShellState>> right) {
    List<ShellState> ends = new ArrayList<>();
    for (ShellState way : ways) {
      Boolean holds = holds(run, left, way);
      // A command that is not a test is taken to succeed, so `cd x && A=1` does set A.
      boolean surely =
          holds == null ? operator.equals("&&") && !hasTest(left) : holds == operator.equals("&&");
      if (surely || holds == null) {
        ends.addAll(right.apply(way.copy()));
      }
      if (!surely) {
        ends.add(way);
      }
    }
    return ends;
  }

  /** From the {@code if} or an {@code elif} onwards. */
  static List<ShellState> choose(ShellRun run, List<SyntaxNode> tokens, ShellState state) {
    List<SyntaxNode> test =
        tokens.stream()
            .skip(1)
            .takeWhile(token -> !token.is("then"))
            .filter(ShellFlow::isStatement)
            .toList();
    List<SyntaxNode> after = tokens.stream().dropWhile(token -> !token.is("then")).skip(1).toList();
    List<SyntaxNode> body =
        after.stream()
            .takeWhile(token -> !token.type().endsWith("_clause"))
            .filter(ShellFlow::isStatement)
            .toList();
    List<SyntaxNode> others =
        after.stream().filter(token -> token.type().endsWith("_clause")).toList();
    List<ShellState> ends = new ArrayList<>();
    for (ShellState way : run.all(test, state)) {
      Boolean holds = test.size() == 1 ? holds(run, test.get(0), way) : null;
      if (holds == null || holds) {
        ends.addAll(run.all(body, way.copy()));
      }
      if (holds != null && holds) {
        continue;
      }
      if (others.isEmpty()) {
        ends.add(way);
      } else if (others.get(0).is("else_clause")) {
        ends.addAll(run.all(others.get(0).children(), way));
      } else {
        ends.addAll(
            choose(
                run,
                Stream.concat(others.get(0).tokens().stream(), others.stream().skip(1)).toList(),
                way));
      }
    }
    return ends;
  }

  static List<ShellState> match(ShellRun run, SyntaxNode choice, ShellState state) {
    String value = ShellWords.value(run, state, choice.field("value").span()).constant();
    List<ShellState> ends = new ArrayList<>();
    for (SyntaxNode item :
        choice.children().stream().filter(child -> child.is("case_item")).toList()) {
      List<String> patterns =
          item.fields("value").stream()
              .map(one -> ShellWords.value(run, state, one.span()).text())
              .toList();
      boolean open =
          value == null
              || patterns.stream()
                  .anyMatch(one -> one.indexOf(HostString.UNKNOWN) >= 0 || one.contains("("));
      boolean fits =
          patterns.contains("*")
              || (value != null
                  && patterns.stream()
                      .anyMatch(one -> ShellParameter.pattern(one).matcher(value).matches()));
      if (fits || open) {
        ends.addAll(
            run.all(
                item.children().stream().filter(child -> child.role() == null).toList(),
                state.copy()));
      }
      if (fits) {
        return ends;
      }
    }
    ends.add(state);
    return ends;
  }

  /** A loop whose turns are not known makes two, so that what it changes is seen to change. */
  static List<ShellState> repeat(ShellRun run, SyntaxNode loop, ShellState state) {
    List<SyntaxNode> turn =
        loop.children().stream()
            .filter(child -> !loop.is("for_statement") || "body".equals(child.role()))
            .toList();
    SyntaxNode variable = loop.optional("variable");
    List<HostString> lines =
        READS_LINES.matcher(loop.text()).lookingAt() ? ShellLines.of(state.input) : null;
    List<HostString> items =
        variable != null
            ? items(run, loop, state)
            : lines != null ? lines : List.of(HostString.EMPTY, HostString.EMPTY);
    if (lines == null && state.input != null && READ.matcher(loop.text()).find()) {
      // Two turns would take two lines, and pass over the rest in silence.
      state.input = HostString.unknown("input", loop.span());
    }
    List<ShellState> ways = List.of(state);
    for (HostString item : items) {
      List<ShellState> next = new ArrayList<>();
      for (ShellState way : ways) {
        if (variable != null && way.jump == ShellState.Jump.NONE) {
          way.set(variable.text(), item);
        }
        next.addAll(ShellRun.resumed(run.all(turn, way), ShellState.Jump.CONTINUE));
      }
      ways = ShellState.merged(next, loop.span());
    }
    return ShellRun.resumed(ways, ShellState.Jump.BREAK);
  }

  private static List<HostString> items(ShellRun run, SyntaxNode loop, ShellState state) {
    List<SyntaxNode> words = loop.fields("value");
    if (words.isEmpty() || loop.tokens().get(0).is("select")) {
      List<HostString> unknown =
          List.of(HostString.unknown(loop.field("variable").text(), loop.field("variable").span()));
      return words.isEmpty()
          ? state.variables.getOrDefault(ShellState.ARGUMENTS, unknown)
          : unknown;
    }
    return words.stream()
        .flatMap(
            word ->
                ShellWords.fields(run, state, word.span()).stream()
                    .flatMap(item -> run.files.expanded(item, run.path, word.span()).stream()))
        .toList();
  }

  /** Null where only a run can tell. */
  private static @Nullable Boolean holds(ShellRun run, SyntaxNode test, ShellState state) {
    List<SyntaxNode> parts = test.children();
    switch (test.type()) {
      case "test_command", "parenthesized_expression" -> {
        return (parts.size() == 1 && !test.text().startsWith("(("))
            ? holds(run, parts.get(0), state)
            : null;
      }
      case "negated_command" -> {
        return not(holds(run, parts.get(0), state));
      }
      case "unary_expression" -> {
        String operator = test.tokens().get(0).text();
        SyntaxNode operand = parts.get(parts.size() - 1);
        if (operator.equals("!")) {
          return not(holds(run, operand, state));
        }
        String value = operator.matches("-[zn]") ? sure(run, operand, state) : null;
        return value == null ? null : value.isEmpty() == operator.equals("-z");
      }
      case "list", "binary_expression" -> {
        return test.tokens().size() == 3 ? compared(run, test.tokens(), state) : null;
      }
      default -> {
        return null;
      }
    }
  }

  private static @Nullable Boolean compared(
      ShellRun run, List<SyntaxNode> tokens, ShellState state) {
    String operator = tokens.get(1).text();
    if (operator.matches("&&|\\|\\||-[ao]")) {
      Boolean decisive = operator.matches("\\|\\||-o");
      Boolean left = holds(run, tokens.get(0), state);
      Boolean right = holds(run, tokens.get(2), state);
      return (decisive.equals(left) || decisive.equals(right))
          ? decisive
          : left == null ? null : right;
    }
    String left = operator.matches("==?|!=") ? sure(run, tokens.get(0), state) : null;
    String right = left == null ? null : sure(run, tokens.get(2), state);
    return (right == null || StringUtils.containsAny(right, '*', '?', '['))
        ? null
        : right.equals(left) != operator.equals("!=");
  }

  /** A default decides no test, since a run may give another value. */
  private static @Nullable String sure(ShellRun run, SyntaxNode word, ShellState state) {
    if (word.type().endsWith("_expression")) {
      return null;
    }
    HostString value = ShellWords.value(run, state, word.span());
    return value.assumptions().isEmpty() ? value.constant() : null;
  }

  private static @Nullable Boolean not(@Nullable Boolean holds) {
    return holds == null ? null : !holds;
  }

  private static boolean hasTest(SyntaxNode node) {
    return Pattern.compile("^\\W*(?:\\[|\\(\\(|!|test\\b)|\\bgrep\\b|\\[\\s")
        .matcher(node.text())
        .find();
  }

  private static boolean isStatement(SyntaxNode token) {
    return !token.tokens().isEmpty();
  }
}
