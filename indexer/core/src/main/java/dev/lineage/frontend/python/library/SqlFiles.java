package dev.lineage.frontend.python.library;

import dev.lineage.base.SqlText;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.workspace.Glob;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** The SQL files of a workspace, as the paths in its code name them. Threads share it. */
public final class SqlFiles {
  private final Workspace workspace;

  /** In order. */
  private final List<String> paths;

  private final Map<String, TextFile> files = new ConcurrentHashMap<>();

  public SqlFiles(Workspace workspace) {
    this.workspace = workspace;
    paths = workspace.admittedFiles().stream().filter(Workspace::isSqlOrTemplate).toList();
  }

  public TextFile file(String path) {
    return files.computeIfAbsent(path, workspace::read);
  }

  /**
   * The text of the file that a path names, or null if it names none or might name several.
   *
   * @param folders where a relative path is looked for, after the folder of the code
   */
  public @Nullable PyString text(String path, List<String> folders, PySite at) {
    String own = PySession.ROOT + FilenameUtils.getPath(at.session().file().path());
    String name = FilenameUtils.getName(path);
    List<String> candidates =
        paths.stream()
            .filter(file -> file.endsWith(name) && FilenameUtils.getName(file).equals(name))
            .toList();
    String found = null;
    for (String folder : Stream.concat(Stream.of(own), folders.stream()).toList()) {
      String joined = joined(folder, path);
      found =
          found != null
              ? found
              : joined.startsWith(PySession.ROOT) ? exactly(joined) : deployed(joined, candidates);
    }
    found = found == null ? fromSomewhere(path, own, candidates) : found;
    TextFile file = found == null ? null : file(found);
    return file == null || file.failed()
        ? null
        : new PyString(HostString.written(SqlText.of(file.source()).whole()));
  }

  /** The files that a pattern matches, as the code would see their paths. */
  List<String> matching(String pattern, PySite at) {
    String own = PySession.ROOT + FilenameUtils.getPath(at.session().file().path());
    for (String folder : List.of(own, PySession.ROOT)) {
      String joined = joined(folder, pattern);
      if (joined.startsWith(PySession.ROOT) && joined.matches("[^\\[\\]{}\\uFFFC]+")) {
        Glob glob = Glob.ofPaths("/" + joined.substring(PySession.ROOT.length()));
        boolean deep = joined.contains("**");
        int depth = StringUtils.countMatches(joined, '/');
        List<String> found =
            paths.stream()
                .filter(glob::matches)
                .map(path -> PySession.ROOT + path)
                .filter(path -> deep || StringUtils.countMatches(path, '/') == depth)
                .toList();
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    return List.of();
  }

  /** A path that is relative to a folder that only a run knows, such as the working one. */
  private @Nullable String fromSomewhere(String path, String own, List<String> candidates) {
    if (path.startsWith(PySession.ROOT)) {
      return null;
    }
    for (String folder = own; folder.startsWith(PySession.ROOT); folder = joined(folder, "../")) {
      String found = exactly(joined(folder, path));
      if (found != null) {
        return found;
      }
    }
    return deployed(
        joined(String.valueOf(HostString.UNKNOWN), path.replaceFirst("^(?:\\.\\.?/)+", "")),
        candidates);
  }

  private @Nullable String exactly(String path) {
    String relative = Strings.CS.removeStart(path, PySession.ROOT);
    return Collections.binarySearch(paths, relative) >= 0 ? relative : null;
  }

  /** The only file that ends as the known end of a path does, or that the path ends with. */
  private static @Nullable String deployed(String path, List<String> candidates) {
    String known = path.substring(path.lastIndexOf(HostString.UNKNOWN) + 1);
    String end = known.startsWith("/") ? known : "/" + known;
    List<String> found =
        candidates.stream()
            .filter(file -> end.endsWith("/" + file) || ("/" + file).endsWith(end))
            .toList();
    return found.size() == 1 ? found.get(0) : null;
  }

  private static String joined(String folder, String path) {
    boolean absolute = path.startsWith("/") || path.indexOf(HostString.UNKNOWN) == 0;
    String joined =
        (absolute ? path : folder + "/" + path)
            .replace('\\', '/')
            .replace("\0", "")
            .replaceAll("/+", "/");
    return Objects.requireNonNullElse(FilenameUtils.normalize(joined, true), joined);
  }
}
