package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built-ins and tools that make text, and the files that they read and write. */
final class ShellTools {
  private static final Pattern FORMAT = Pattern.compile("%%|%[-\\d.]*[a-z]");
  private static final Pattern ENVIRONMENT =
      Pattern.compile("\\$\\{([A-Za-z_]\\w*)}|\\$([A-Za-z_]\\w*)");

  /** A substitution of sed's whose pattern is plain text. */
  private static final Pattern SUBSTITUTION =
      Pattern.compile(
          "s([/|#,@])((?:(?!\\1)(?:[^\\\\.*\\[^\\uFFFC]|\\\\[$.]))+)\\1((?:(?!\\1)[^\\\\&])*)\\1g?");

  private final ShellRun run;

  ShellTools(ShellRun run) {
    this.run = run;
  }

  /** Returns false, having done nothing, if the program is none of them. */
  boolean run(
      String name,
      List<HostString> arguments,
      List<HostString> operands,
      Span site,
      ShellState state) {
    switch (name) {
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
      default -> {
        return false;
      }
    }
    return true;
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

  HostString environment(String name, Span site, ShellState state) {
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
}
