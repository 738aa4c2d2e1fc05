package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.Grammar;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.frontend.syntax.SyntaxTree;
import dev.lineage.sql.parser.RunTimeParts;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.treesitter.TreeSitterBash;

/** The workspace's files as scripts name them. Each is read and parsed once, by any thread. */
final class ShellFiles {
  static final Grammar BASH =
      new Grammar(
          "shell code", TreeSitterBash::new, code -> HereDocuments.masked(asVariables(code)));

  private final Workspace workspace;
  private final Map<String, List<String>> byName;
  private final Map<String, TextFile> texts = new ConcurrentHashMap<>();
  private final Map<String, SyntaxTree> trees = new ConcurrentHashMap<>();

  ShellFiles(Workspace workspace) {
    this(workspace, workspace.allFiles().stream().filter(path -> isReadable(workspace, path)));
  }

  ShellFiles(Workspace workspace, Stream<String> paths) {
    this.workspace = workspace;
    byName = paths.collect(Collectors.groupingBy(ShellFiles::name));
  }

  /** Code that a program builds has placeholders for its unknown parts, which Bash would refuse. */
  private static String asVariables(String code) {
    return RunTimeParts.PLACEHOLDER
        .matcher(code)
        .replaceAll(
            part ->
                part.group(1).matches("[\\w@.]*")
                    ? "\\${_" + "_".repeat(part.group(1).length()) + "}"
                    : "$0");
  }

  /** The files that a script may take SQL or settings from. Data is never read. */
  static boolean isReadable(Workspace workspace, String path) {
    return !workspace.isVendored(path)
        && (Workspace.isSqlOrTemplate(path)
            || Workspace.extension(path)
                .matches(
                    "(?:ba|k|z)?sh|env|conf|config|cfg|ini|properties|rc|inc|lib|q|tpl|tmpl|template|lst|list|"));
  }

  TextFile text(String path) {
    return texts.computeIfAbsent(path, workspace::read);
  }

  HostString content(String path) {
    return HostString.written(SqlText.of(text(path).source()).whole());
  }

  SyntaxTree tree(String path) {
    return trees.computeIfAbsent(path, same -> BASH.parse(SqlText.of(text(path).source())));
  }

  /** Null if it is not found or does not parse, and then what it sets stays unknown. */
  @Nullable SyntaxNode sourced(HostString name, String script) {
    List<String> paths = locate(name, script);
    return paths.size() == 1 && tree(paths.get(0)).problem() == null
        ? tree(paths.get(0)).root()
        : null;
  }

  /** The files that a word with a star matches, or else the word. */
  List<HostString> expanded(HostString word, String script, Span site) {
    if (!word.text().contains("*")) {
      return List.of(word);
    }
    List<String> paths = locate(word, script);
    return paths.isEmpty()
        ? List.of(HostString.unknown("a file", site))
        : paths.stream().map(path -> HostString.made(path, site)).toList();
  }

  /**
   * Where a script runs is not known, so a name is looked for from its folder and those above.
   * Failing that, it means the only file whose path ends in the same way.
   */
  List<String> locate(HostString name, String script) {
    String text = name.text();
    String known = text.substring(text.lastIndexOf(HostString.UNKNOWN) + 1);
    if (known.length() < text.length() && !known.contains("/")) {
      return List.of();
    }
    String tail = known.length() < text.length() ? StringUtils.substringAfter(known, "/") : known;
    String last = name(tail);
    List<String> named =
        last.contains("*")
            ? byName.entrySet().stream()
                .filter(same -> ShellParameter.pattern(last).matcher(same.getKey()).matches())
                .flatMap(same -> same.getValue().stream())
                .sorted()
                .toList()
            : byName.getOrDefault(last, byName.getOrDefault(last + ".sql", List.of()));
    String folder = tail.substring(0, tail.length() - last.length());
    for (String base = script; !base.isEmpty(); ) {
      base = base.substring(0, base.lastIndexOf('/', base.length() - 2) + 1);
      String wanted = FilenameUtils.normalize(base + folder, true);
      List<String> there = named.stream().filter(path -> folder(path).equals(wanted)).toList();
      if (!there.isEmpty()) {
        return there;
      }
    }
    String ending = "/" + folder.replaceFirst("^(?:\\.{0,2}/)+", "");
    List<String> alike =
        named.stream()
            .filter(
                path ->
                    ("/" + folder(path)).endsWith(ending)
                        || (folder.startsWith("/") && ending.endsWith("/" + folder(path))))
            .toList();
    return alike.stream().map(ShellFiles::folder).distinct().count() == 1 ? alike : List.of();
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
