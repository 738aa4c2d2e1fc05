package dev.lineage.engine;

import dev.lineage.base.BundledText;
import dev.lineage.base.Progress;
import dev.lineage.base.SourceText;
import dev.lineage.base.SqlText;
import dev.lineage.base.Workers;
import dev.lineage.flow.Program;
import dev.lineage.flow.Tracer;
import dev.lineage.frontend.Script;
import dev.lineage.model.Graph;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.ir.Statement;
import dev.lineage.sql.parser.ScriptParser;
import dev.lineage.workspace.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Traces some everyday SQL, so that Java has loaded and linked the code before it is needed. */
public final class WarmUp {
  private static final String FILE = "everyday.sql";

  private WarmUp() {}

  /** Uses a spare core while the command line is read and the files are listed. */
  public static void start() {
    Workers.start(WarmUp::run);
  }

  public static Graph run() {
    SourceText source = new SourceText(FILE, BundledText.read(WarmUp.class, FILE));
    Settings settings = Settings.defaults(Dialect.GENERIC);
    List<Statement> statements =
        ScriptParser.parse(SqlText.of(source), settings.dialect(), Map.of());
    Script script = Script.ofSql(source, settings, statements, List.of());
    return Tracer.trace(
        new Program(FILE, settings, List.of(script), List.of(), Set.of()), Progress.NONE);
  }
}
