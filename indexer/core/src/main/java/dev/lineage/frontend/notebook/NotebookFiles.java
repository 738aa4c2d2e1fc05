package dev.lineage.frontend.notebook;

import dev.lineage.frontend.FrontEndHost;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The notebooks of a workspace, each read once, and which of them a {@code %run} means. */
final class NotebookFiles {
  private final Workspace workspace;
  private final FrontEndHost host;
  private final Map<String, Optional<Notebook>> read = new ConcurrentHashMap<>();

  /** By name without the extension, which is how Databricks and Fabric call them. */
  private @Nullable Map<String, List<String>> byName;

  NotebookFiles(Workspace workspace, FrontEndHost host) {
    this.workspace = workspace;
    this.host = host;
  }

  static boolean isJupyter(String path) {
    return Workspace.extension(path).equals("ipynb");
  }

  static boolean mayBe(String path) {
    return isJupyter(path) || SourceNotebook.mayBe(path);
  }

  /**
   * Such a file gives its variables to those that run it, even if the configuration keeps it out.
   */
  static boolean holdsPython(String path) {
    return isJupyter(path) || Workspace.extension(path).equals("py");
  }

  /** The notebook that a file is, if it is one. Any thread may ask. */
  Optional<Notebook> notebook(String path) {
    return read.computeIfAbsent(path, this::load);
  }

  private Optional<Notebook> load(String path) {
    if (isJupyter(path)) {
      return Optional.of(JupyterFile.read(workspace.read(path)));
    }
    // SQL is read whole in any case.
    boolean sql = Workspace.isSqlOrTemplate(path);
    if (!SourceNotebook.opens(sql ? host.file(path).source().text() : workspace.opening(path))) {
      return Optional.empty();
    }
    TextFile file = host.file(path);
    // Notebooks have no Jinja, so this is a template of one, and is read as templates are.
    boolean template = sql && file.source().text().contains("{%");
    return template ? Optional.empty() : Optional.of(SourceNotebook.read(file));
  }

  /**
   * The file that a path names from a notebook. An absolute path is one in the platform's own
   * folders, so it means the file whose path ends most like it, if only one does.
   */
  @Nullable String resolve(String from, String written) {
    String wanted = called(written.replace('\\', '/').replace("\0", ""));
    List<String> named =
        named(FilenameUtils.getName(wanted)).stream()
            .filter(path -> !path.equals(from))
            .filter(
                path ->
                    !mayBe(written)
                        || Workspace.extension(path).equals(Workspace.extension(written)))
            .toList();
    String beside = FilenameUtils.normalize(FilenameUtils.getPath(from) + wanted, true);
    Optional<String> exact = named.stream().filter(path -> called(path).equals(beside)).findFirst();
    if (exact.isPresent() || (wanted.startsWith(".") && beside != null)) {
      return exact.orElse(null);
    }
    int most = named.stream().mapToInt(path -> sharedEnd(called(path), wanted)).max().orElse(0);
    List<String> best =
        named.stream().filter(path -> sharedEnd(called(path), wanted) == most).toList();
    return best.size() == 1 ? best.get(0) : null;
  }

  private synchronized List<String> named(String name) {
    if (byName == null) {
      byName =
          workspace.allFiles().stream()
              .filter(path -> mayBe(path) && (workspace.config().admits(path) || holdsPython(path)))
              .collect(Collectors.groupingBy(path -> FilenameUtils.getName(called(path))));
    }
    return byName.getOrDefault(name, List.of());
  }

  private static int sharedEnd(String one, String other) {
    String shared =
        StringUtils.getCommonPrefix(
            StringUtils.reverse("/" + one), StringUtils.reverse("/" + other));
    return StringUtils.countMatches(shared, '/');
  }

  private static String called(String path) {
    return mayBe(path)
        ? Strings.CS.removeEnd(FilenameUtils.removeExtension(path), ".Notebook/notebook-content")
        : path;
  }
}
