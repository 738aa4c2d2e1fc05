package dev.lineage.analysis;

import dev.lineage.catalog.Script;
import dev.lineage.ir.Statement;
import dev.lineage.lineage.Program;
import dev.lineage.parse.ScriptParser;
import dev.lineage.source.Problem;
import dev.lineage.source.ProblemCode;
import dev.lineage.source.Progress;
import dev.lineage.source.SqlText;
import dev.lineage.source.Workers;
import dev.lineage.workspace.CatalogTable;
import dev.lineage.workspace.Config;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.List;

/** Reads and parses a workspace's files, in parallel, into the program that is traced. */
final class Scripts {
  private final Workspace workspace;
  private final ParseCache cache;

  private Scripts(Workspace workspace, ParseCache cache) {
    this.workspace = workspace;
    this.cache = cache;
  }

  static Program program(Workspace workspace, Progress progress, ParseCache cache) {
    List<CatalogTable> catalogs = workspace.catalogs();
    Scripts reader = new Scripts(workspace, cache);
    List<String> paths = workspace.sqlFiles();
    progress.begin("Parsing", paths.size());
    List<Script> scripts =
        Workers.map(
            paths,
            path -> {
              Script script = reader.script(path);
              progress.step(1);
              return script;
            });
    Config config = workspace.config();
    return new Program(
        workspace.name(), config.defaults(), scripts, catalogs, config.maskingFunctions());
  }

  private Script script(String path) {
    Settings settings = workspace.settings(path);
    TextFile file = workspace.read(path);
    SqlText text = SqlText.of(file.source());
    try {
      List<Statement> statements =
          cache.statements(
              text,
              settings,
              () -> ScriptParser.parse(text, settings.dialect(), settings.variables()));
      return new Script(file.source(), settings, statements, file.problems());
    } catch (RuntimeException | StackOverflowError fault) {
      String message =
          "Lineage failed on this file ("
              + fault.getClass().getSimpleName()
              + "). Please report it, with the SQL if you can.";
      Problem problem =
          new Problem(ProblemCode.INTERNAL_ERROR, message, text.span(0, file.source().lineEnd(1)));
      return new Script(file.source(), settings, List.of(), List.of(problem));
    }
  }
}
