package dev.lineage.frontend.shell;

import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The redirections of one command: its input, where its output goes, and what follows a
 * here-document.
 */
final class ShellRedirects {
  /** Runs the command, with the arguments that stand after its redirections. */
  interface Command {
    List<ShellState> run(List<SyntaxNode> extraArguments, ShellState state);
  }

  private final ShellRun run;
  private final ShellCommands commands;
  private final SyntaxNode command;
  private final List<SyntaxNode> redirects = new ArrayList<>();
  private final List<SyntaxNode> arguments = new ArrayList<>();

  ShellRedirects(ShellRun run, ShellCommands commands, SyntaxNode command, List<SyntaxNode> outer) {
    this.run = run;
    this.commands = commands;
    this.command = command;
    if (command.is("command")) {
      command.fields("redirect").forEach(this::add);
    }
    outer.forEach(this::add);
  }

  private void add(SyntaxNode redirect) {
    redirects.add(redirect);
    arguments.addAll(redirect.fields("argument"));
    redirect.fields("destination").stream().skip(1).forEach(arguments::add);
    redirect.fields("redirect").forEach(this::add);
  }

  List<ShellState> around(ShellState state, Command work) {
    if (redirects.isEmpty()) {
      return work.run(List.of(), state);
    }
    for (SyntaxNode document : redirects) {
      SyntaxNode right = document.optional("right");
      Optional<SyntaxNode> pipe = child(document, "pipeline");
      if (pipe.isPresent()) {
        return run.piped(
            state, inner -> redirected(inner, work), inner -> run.rest(pipe.get(), inner));
      } else if (right != null) {
        return ShellFlow.either(
            run,
            command,
            document.field("operator").type(),
            redirected(state, work),
            next -> run.rest(right, next));
      }
    }
    return redirected(state, work);
  }

  private List<ShellState> redirected(ShellState state, Command work) {
    HostString outerInput = state.input;
    HostString outerOutput = state.output;
    String file = null;
    boolean appends = false;
    for (SyntaxNode redirect : redirects) {
      SyntaxNode destination = redirect.optional("destination");
      String operator =
          redirect.tokens().get(0).text().equals("1")
              ? redirect.tokens().get(1).text()
              : redirect.tokens().get(0).text();
      if (redirect.is("heredoc_redirect")) {
        state.input = document(redirect, state);
      } else if (redirect.is("herestring_redirect")) {
        state.input =
            ShellWords.value(
                run, state, redirect.children().get(redirect.children().size() - 1).span());
      } else if (destination != null && operator.equals("<")) {
        state.input =
            run.tools.content(
                commands.arguments(destination, state).stream()
                    .findFirst()
                    .orElse(HostString.EMPTY),
                state,
                destination.span());
      } else if (destination != null && operator.matches("&?>[>|&]?")) {
        file = ShellTools.fileKey(ShellWords.value(run, state, destination.span()));
        appends = operator.endsWith(">>");
        state.output = file.startsWith("/dev/") || operator.equals(">&") ? null : HostString.EMPTY;
      }
    }
    List<ShellState> ends = work.run(arguments, state);
    for (ShellState end : ends) {
      end.input = outerInput;
      if (file != null) {
        if (end.output != null) {
          run.tools.write(file, end.output, appends, end);
        }
        end.output = outerOutput;
      }
    }
    return ends;
  }

  private HostString document(SyntaxNode redirect, ShellState state) {
    SyntaxNode body = child(redirect, "heredoc_body").orElse(null);
    if (body == null) {
      return HostString.EMPTY;
    }
    boolean quoted =
        child(redirect, "heredoc_start")
            .filter(start -> StringUtils.containsAny(start.text(), '\'', '"', '\\'))
            .isPresent();
    return quoted ? HostString.written(body.span()) : ShellWords.document(run, state, body.span());
  }

  private static Optional<SyntaxNode> child(SyntaxNode node, String type) {
    return node.children().stream()
        .filter(child -> child.is(type) && child.role() == null)
        .findFirst();
  }
}
