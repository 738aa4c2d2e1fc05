package dev.lineage.engine;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Progress;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.base.Workers;
import dev.lineage.flow.Program;
import dev.lineage.flow.Tracer;
import dev.lineage.frontend.FrontEnd;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.KnownColumns;
import dev.lineage.frontend.Script;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Statement;
import dev.lineage.sql.parser.ScriptParser;
import dev.lineage.workspace.CatalogTable;
import dev.lineage.workspace.Config;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.TextFile;
import dev.lineage.workspace.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Has each front end read its files, into the program that is traced. */
final class ProgramReader implements FrontEndHost {
  private final Workspace workspace;
  private final BiFunction<SqlText, Settings, List<Statement>> parser;
  private final Progress progress;
  private final List<CatalogTable> catalogs;
  private final SchemaFiles schemas;
  private final Map<String, Script> scripts = new TreeMap<>();

  private final Map<String, TextFile> files = new ConcurrentHashMap<>();

  private ProgramReader(
      Workspace workspace,
      BiFunction<SqlText, Settings, List<Statement>> parser,
      Progress progress) {
    this.workspace = workspace;
    this.parser = parser;
    this.progress = progress;
    catalogs = workspace.catalogs();
    schemas = new SchemaFiles(workspace);
  }

  static Program program(Workspace workspace, Progress progress) {
    return program(
        workspace,
        progress,
        (text, settings) -> ScriptParser.parse(text, settings.dialect(), settings.variables()));
  }

  static Program program(
      Workspace workspace,
      Progress progress,
      BiFunction<SqlText, Settings, List<Statement>> parser) {
    return Workers.call(() -> new ProgramReader(workspace, parser, progress).read());
  }

  @Override
  public List<Statement> parse(SqlText text, Settings settings) {
    try {
      return parser.apply(text, settings);
    } catch (RuntimeException | StackOverflowError fault) {
      String message =
          "Lineage failed on this file ("
              + fault.getClass().getSimpleName()
              + "). Please report it, with the SQL if you can.";
      Span opening = SqlText.of(text.source()).span(0, text.source().lineEnd(1));
      Problem problem = new Problem(ProblemCode.INTERNAL_ERROR, message, opening);
      return List.of(new Statement(new Action.Failed(problem, null), opening, 0));
    }
  }

  @Override
  public List<KnownColumns> layouts(List<Script> more, List<Name> names) {
    Map<String, Script> all = new TreeMap<>(scripts);
    add(more, all);
    return Tracer.layouts(programOf(all), names);
  }

  @Override
  public Progress progress() {
    return progress;
  }

  @Override
  public TextFile file(String path) {
    return files.computeIfAbsent(path, workspace::read);
  }

  private Program read() {
    FrontEnds.claims(workspace).entrySet().stream()
        .sorted(Comparator.comparing(claim -> claim.getKey().needsLayouts()))
        .forEachOrdered(claim -> read(claim.getKey(), claim.getValue()));
    add(schemas.faults(), scripts);
    return programOf(scripts);
  }

  private void read(FrontEnd frontEnd, List<String> claimed) {
    List<String> left = claimed.stream().filter(path -> !scripts.containsKey(path)).toList();
    add(frontEnd.read(left, this), scripts);
  }

  private static void add(List<Script> more, Map<String, Script> byPath) {
    more.forEach(script -> byPath.merge(script.source().path(), script, Script::and));
  }

  private Program programOf(Map<String, Script> byPath) {
    Config config = workspace.config();
    return new Program(
        workspace.name(),
        workspace.defaults(),
        List.copyOf(byPath.values()),
        Stream.concat(catalogs.stream(), schemas.tables(byPath.values()).stream()).toList(),
        config.maskingFunctions());
  }
}
