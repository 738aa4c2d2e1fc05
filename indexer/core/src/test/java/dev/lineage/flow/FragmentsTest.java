package dev.lineage.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.base.ProblemCode;
import dev.lineage.base.Progress;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.EmbeddedSql;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.KnownColumns;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.Task;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.Graph;
import dev.lineage.model.Method;
import dev.lineage.model.Node;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Statement;
import dev.lineage.sql.parser.ScriptParser;
import dev.lineage.testing.Facts;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.TextFile;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the core makes of the fragments and tasks that any front end may yield. */
class FragmentsTest implements FrontEndHost {
  private static final Settings SETTINGS = Settings.defaults(Dialect.MYSQL);

  @Override
  public List<Statement> parse(SqlText text, Settings settings) {
    return ScriptParser.parse(text, settings.dialect(), settings.variables());
  }

  @Override
  public List<KnownColumns> layouts(List<Script> scripts, List<Name> names) {
    throw new UnsupportedOperationException();
  }

  @Override
  public TextFile file(String path) {
    throw new UnsupportedOperationException(path);
  }

  @Override
  public Progress progress() {
    return Progress.NONE;
  }

  private Fragment line(SourceText file, int line, Settings settings) {
    SqlText sql = SqlText.builder(file).copy(file.lineStart(line), file.lineEnd(line)).build();
    return EmbeddedSql.read(Method.SHELL, sql, settings, this);
  }

  private static Graph trace(SourceText file, List<Fragment> fragments, List<Task> tasks) {
    Script script =
        new Script(file, "shell", SETTINGS.withDefaults(null, "dw"), fragments, tasks, List.of());
    return Tracer.trace(
        new Program("ws", SETTINGS, List.of(script), List.of(), Set.of()), Progress.NONE);
  }

  @Test
  void aUseLastsOnlyUnderEqualSettings() {
    SourceText file =
        new SourceText(
            "a", "USE sea\nINSERT INTO t (a) SELECT a FROM s\nINSERT INTO u (a) SELECT a FROM s");
    Graph graph =
        trace(
            file,
            List.of(
                line(file, 1, SETTINGS),
                line(file, 2, SETTINGS.withDialect(Dialect.POSTGRES)),
                line(file, 3, SETTINGS)),
            List.of());
    assertThat(new Facts(graph).mappings())
        .containsExactlyInAnyOrder("s.a -> t.a", "sea.s.a -> sea.u.a");
  }

  @Test
  void aBasisMakesEveryEdgeInferred() {
    SourceText file = new SourceText("a", "INSERT INTO t (a) SELECT a FROM s");
    Graph graph =
        trace(file, List.of(line(file, 1, SETTINGS).inferredFrom("a default")), List.of());
    assertThat(graph.edges().map(Edge::basis)).containsOnly("a default");
  }

  @Test
  void anUnknownPartIsReportedAndTheRestIsKept() {
    SourceText file =
        new SourceText(
            "a",
            "INSERT INTO t (a) SELECT a FROM s WHERE b = 1 ${?more}\n${?verb} t FROM\nUSE ${?db}");
    Graph graph =
        trace(
            file,
            List.of(line(file, 1, SETTINGS), line(file, 2, SETTINGS), line(file, 3, SETTINGS)),
            List.of());
    assertThat(new Facts(graph).mappings()).containsExactly("s.a -> t.a");
    assertThat(graph.diagnostics().map(Node.Diagnostic::code)).contains(ProblemCode.DYNAMIC_SQL);
    assertThat(graph.diagnostics().map(one -> one.evidence().startLine())).containsOnly(1, 2, 3);
    assertThat(graph.coverage().failed()).isZero();
  }

  @Test
  void tasksAreOrderedRoutinesThatNoDefaultRenames() {
    SourceText file = new SourceText("a", "INSERT INTO t (a) SELECT a FROM s");
    Span span = SqlText.of(file).whole();
    Name load = Name.of(Identifier.bare("load", span));
    Name tell = Name.of(Identifier.bare("tell", span));
    Graph graph =
        trace(
            file,
            List.of(),
            List.of(
                new Task(load, span, List.of(), List.of(line(file, 1, SETTINGS))),
                new Task(tell, span, List.of(load), List.of())));
    assertThat(graph.routines()).map(Node.Routine::qualifiedName).containsExactly("load", "tell");
    String first = graph.routines().get(0).key();
    assertThat(graph.edges().filter(edge -> edge.type() == EdgeType.RUNS_AFTER).map(Edge::to))
        .containsExactly(first);
    assertThat(graph.files().get(0).operations())
        .map(Node.Operation::routine)
        .containsExactly(first);
  }
}
