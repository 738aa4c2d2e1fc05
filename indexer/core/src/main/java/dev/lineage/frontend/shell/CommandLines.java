package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxTree;
import dev.lineage.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the SQL in the shell code that a task of another language runs. */
public final class CommandLines {
  private final Workspace workspace;
  private final FrontEndHost host;
  private final ShellFiles files;

  public CommandLines(Workspace workspace, FrontEndHost host) {
    this.workspace = workspace;
    this.host = host;
    // Only SQL files are sure to be watched for edits in a workspace that has no script.
    files =
        new ShellFiles(
            workspace, workspace.admittedFiles().stream().filter(Workspace::isSqlOrTemplate));
  }

  /** Whether code names a database's client or loader, and so is worth reading. */
  public static boolean namesClient(HostString code) {
    return SqlClient.MENTION.matcher(code.text()).find();
  }

  /**
   * A script for each file that holds some of the SQL that code runs, or a problem with it.
   *
   * @param task sets its sessions apart from those of other code in the same file
   */
  public List<Script> read(
      HostString code, Map<String, HostString> environment, Span use, String task) {
    ShellScripts scripts = new ShellScripts(workspace, files, host, task);
    SyntaxTree tree = ShellFiles.BASH.parse(code.sql(use));
    if (tree.problem() != null) {
      scripts.report(tree.problem());
    } else {
      ShellState start = new ShellState();
      environment.forEach(start::set);
      Map<String, String> variables = workspace.settings(use.text().source().path()).variables();
      ShellFindings found =
          new ShellRun(files, tree.root(), variables).follow(tree.root(), start, Set.of());
      environment.values().forEach(found::mayBeRun);
      scripts.addRuns(found);
      scripts.addStrays(found);
    }
    return scripts.all();
  }
}
