package dev.lineage.frontend.python;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.python.airflow.AirflowLibrary;
import dev.lineage.frontend.python.eval.PyLibrary;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.library.DatabaseClients;
import dev.lineage.frontend.python.library.SqlFiles;
import dev.lineage.frontend.python.library.StandardLibrary;
import dev.lineage.frontend.python.spark.DatabricksWidgets;
import dev.lineage.frontend.python.spark.SparkLibrary;
import dev.lineage.frontend.syntax.Grammar;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.model.Method;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.treesitter.TreeSitterPython;

/** Evaluates the Python of a workspace, whether a file is all Python or holds some in cells. */
public final class PythonReader {
  public static final String LANGUAGE = "python";
  public static final Grammar GRAMMAR = new Grammar("Python", TreeSitterPython::new);

  private final Workspace workspace;
  private final FrontEndHost host;
  private final PythonModules modules;
  private final SqlFiles sqlFiles;

  public PythonReader(Workspace workspace, FrontEndHost host) {
    this.workspace = workspace;
    this.host = host;
    modules = new PythonModules(workspace);
    sqlFiles = new SqlFiles(workspace);
  }

  /**
   * A session in which to run a file's code. Any thread may ask for one.
   *
   * @param libraries further models, which are asked before the usual ones
   */
  public PySession session(SourceText file, List<PyLibrary> libraries) {
    List<PyLibrary> all = new ArrayList<>(libraries);
    all.add(new DatabricksWidgets());
    all.add(new SparkLibrary());
    all.add(new AirflowLibrary(sqlFiles));
    all.add(new StandardLibrary(sqlFiles));
    all.add(new DatabaseClients());
    return new PySession(file, modules, workspace.settings(file.path()).variables(), all);
  }

  /** A script for each file that holds some of the SQL that these files run. */
  public List<Script> scripts(List<EvaluatedFile> files) {
    return new PythonScripts(workspace, host, sqlFiles).of(files);
  }

  /** A fault of ours, which costs only the file that it came in. */
  public static Problem failure(SourceText source, Throwable fault) {
    String message =
        "Lineage failed on this file (%s). Please report it, with the code if you can."
            .formatted(fault.getClass().getSimpleName());
    return new Problem(
        ProblemCode.INTERNAL_ERROR, message, SqlText.of(source).span(0, source.lineEnd(1)));
  }

  public FrontEndHost host() {
    return host;
  }

  PythonModules modules() {
    return modules;
  }

  EvaluatedFile evaluate(String path) {
    PythonModules.Parsed parsed = modules.parsed(path);
    SourceText source = parsed.source();
    List<Problem> problems = new ArrayList<>(parsed.problems());
    SyntaxNode tree = parsed.tree();
    if (tree != null) {
      try {
        PySession session = session(source, List.of());
        session.run(tree);
        return new EvaluatedFile(
            source, LANGUAGE, Method.PYTHON, List.of(tree), session.finish(), problems);
      } catch (RuntimeException | StackOverflowError fault) {
        problems.add(failure(source, fault));
      }
    }
    return new EvaluatedFile(source, LANGUAGE, Method.PYTHON, List.of(), List.of(), problems);
  }
}
