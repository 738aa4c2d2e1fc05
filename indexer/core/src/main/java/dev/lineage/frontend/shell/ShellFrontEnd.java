package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.base.Workers;
import dev.lineage.frontend.FrontEnd;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.SqlSigns;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the SQL that shell scripts hand to database clients. */
public final class ShellFrontEnd implements FrontEnd {
  private static final Set<String> EXTENSIONS = Set.of("sh", "bash", "ksh", "zsh");
  private static final long LARGEST_WITHOUT_EXTENSION = 1L << 20;
  private static final Pattern SHEBANG =
      Pattern.compile("#!\\h*\\S*[/ ](?:env\\h+)?(?:ba|k|z|da)?sh\\b");
  private static final Pattern SOURCES = Pattern.compile("(?m)(?:^|[;&])\\h*(?:source|\\.)\\h");

  private final Workspace workspace;
  private boolean claimedAny;

  public ShellFrontEnd(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public boolean claims(String path) {
    String extension = Workspace.extension(path);
    boolean script =
        EXTENSIONS.contains(extension)
            || (extension.isEmpty()
                && workspace.root().resolve(path).toFile().length() < LARGEST_WITHOUT_EXTENSION
                && !workspace.isVendored(path)
                && SHEBANG.matcher(workspace.read(path).source().text()).lookingAt());
    claimedAny |= script;
    return script && !workspace.isVendored(path);
  }

  @Override
  public List<String> inputs() {
    return workspace.allFiles().stream()
        .filter(path -> claimedAny && ShellFiles.isReadable(workspace, path))
        .toList();
  }

  @Override
  public List<Script> read(List<String> paths, FrontEndHost host) {
    if (paths.isEmpty()) {
      return List.of();
    }
    ShellFiles files = new ShellFiles(workspace);
    ShellScripts scripts = new ShellScripts(workspace, files, host, null);
    List<String> sound = new ArrayList<>();
    for (String path : paths) {
      TextFile file = files.text(path);
      String text = file.source().text();
      boolean hasSql = SqlClient.MENTION.matcher(text).find() || SqlSigns.first(text).isPresent();
      if (file.failed()) {
        file.problems().forEach(scripts::report);
      } else if ((hasSql || SOURCES.matcher(text).find()) && files.tree(path).problem() == null) {
        sound.add(path);
      } else if (hasSql) {
        scripts.report(Objects.requireNonNull(files.tree(path).problem()));
      }
    }
    // Which functions of a library nothing calls is known only once every script has been followed.
    List<ShellFindings> first = Workers.map(sound, path -> follow(path, files, Set.of()));
    Set<Span> called =
        first.stream().flatMap(found -> found.called.stream()).collect(Collectors.toSet());
    List<ShellFindings> all =
        Workers.map(first, found -> found.ranUncalled ? follow(found.path, files, called) : found);
    all.forEach(scripts::addRuns);
    all.forEach(scripts::addStrays);
    return scripts.all();
  }

  private ShellFindings follow(String path, ShellFiles files, Set<Span> called) {
    SyntaxNode script = files.tree(path).root();
    return new ShellRun(files, script, workspace.settings(path).variables())
        .follow(script, new ShellState(), called);
  }
}
