package dev.lineage.frontend.sqlfile;

import dev.lineage.base.Lists;
import dev.lineage.base.Problem;
import dev.lineage.base.Workers;
import dev.lineage.frontend.FrontEnd;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.jinja.LooseTemplate;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Statement;
import dev.lineage.workspace.Migrations;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Reads each SQL file on its own. */
public final class SqlFileFrontEnd implements FrontEnd {
  private static final Action UNDOING = new Action.Skipped("DOWN MIGRATION");

  private final Workspace workspace;

  public SqlFileFrontEnd(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A folder that cannot be listed may hold SQL, and reading it reports the gap. */
  @Override
  public boolean claims(String path) {
    return Workspace.isSqlOrTemplate(path) || workspace.isUnlistable(path);
  }

  @Override
  public List<Script> read(List<String> paths, FrontEndHost host) {
    host.progress().begin("Parsing", paths.size());
    return Workers.map(
        paths,
        path -> {
          Script script = read(host.file(path), workspace.settings(path), host);
          host.progress().step(1);
          return script;
        });
  }

  /** One SQL file, under settings that may come from the program that runs it. */
  public static Script read(TextFile file, Settings settings, FrontEndHost host) {
    LooseTemplate template = LooseTemplate.of(file.source(), settings.variables());
    List<Problem> problems = new ArrayList<>(file.problems());
    problems.addAll(template.problems());
    IntPredicate undoes = Migrations.undoingOffsets(file.source());
    List<Statement> statements =
        Lists.map(
            host.parse(template.sql(), settings),
            one -> undoes.test(one.span().sourceStart()) ? one.as(UNDOING) : one);
    return Script.ofSql(file.source(), settings, statements, problems);
  }
}
