package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The commands that set a script's variables. */
final class ShellAssignments {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<=[(\\s])\\[([^]]++)]=((?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|\\$\\([^()]*+\\)|[^\\s\"')])*+)",
          Pattern.DOTALL);

  private final ShellRun run;

  ShellAssignments(ShellRun run) {
    this.run = run;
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

  void assign(SyntaxNode assignment, ShellState state) {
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

  /** {@code read -d ''} takes its input whole, and a plain one the first line. */
  void read(List<HostString> arguments, Span site, ShellState state) {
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

  static void forget(String code, Span site, ShellState state) {
    NAME.matcher(code)
        .results()
        .map(name -> name.group())
        .forEach(name -> state.set(name, HostString.unknown(name, site)));
  }
}
