package dev.lineage.frontend.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.base.Evidence;
import dev.lineage.base.ProblemCode;
import dev.lineage.engine.FrontEnds;
import dev.lineage.model.EdgeType;
import dev.lineage.model.Node;
import dev.lineage.testing.Facts;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonFrontEndTest {
  private TestWorkspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = TestWorkspace.in(folder).config("dialect: postgres");
  }

  private Facts job(String code) {
    return workspace.file("job.py", code).facts();
  }

  private static List<String> feeds(Facts facts) {
    return facts.edges(EdgeType.FEEDS).stream().distinct().toList();
  }

  private static List<ProblemCode> codes(Facts facts) {
    return facts.graph().diagnostics().map(Node.Diagnostic::code).distinct().toList();
  }

  private static List<Evidence> mappingEvidence(Facts facts) {
    return facts
        .graph()
        .edges()
        .filter(edge -> edge.type() == EdgeType.MAPS_TO)
        .map(edge -> Objects.requireNonNull(edge.evidence()))
        .toList();
  }

  @Test
  void stringsAreBuiltAsPythonBuildsThem() {
    Facts facts =
        job(
            """
            from textwrap import dedent
            class Load:
                TARGET = "m.a"
                def __init__(self, source): self.source = source
                def run(self, cur):
                    sql = "INSERT INTO %s (%s)\\n" % (self.TARGET, ", ".join(["x", "y"]))
                    sql += dedent(" SELECT x, y FROM {} WHERE d = %s AND k IN %(k)s").format(self.source)
                    cur.execute(sql, (1,))
            def main(cur):
                Load("r.a").run(cur)
                for target, source in {"m.b": "r.b", "m.c": "r.c"}.items():
                    cur.execute("INSERT INTO T (x) SELECT x FROM ".replace("T (", target + " (") + source)
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a", "r.b -> m.b", "r.c -> m.c");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void oneBranchsSourceNeverMeetsAnothersTarget() {
    Facts facts =
        job(
            """
            def source(full):
                if full:
                    return "r.whole"
                return "r.delta"
            def load(cur, full):
                target = "m.delta"
                if full:
                    target = "m.whole"
                cur.execute(f"INSERT INTO {target} (x) SELECT x FROM {source(full)}")
            """);
    assertThat(feeds(facts)).containsExactly("r.delta -> m.delta", "r.whole -> m.whole");
  }

  @Test
  void evidenceIsInTheFileThatHoldsTheStatement() {
    workspace.file("q.py", "# 🦉\r\nCOPY = 'INSERT INTO {} (x) SELECT é + 1 FROM r.a'\r\n");
    Facts facts = job("import q\nconn.execute(q.COPY.format('m.a'))\n");
    Evidence evidence = mappingEvidence(facts).get(0);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(evidence.place() + " " + evidence.text()).isEqualTo("q.py:2 é + 1");
    assertThat(evidence.bytes()).isEqualTo(new Evidence.Bytes(42, 48));
  }

  @Test
  void renderedEvidenceKeepsItsByteRange() {
    Evidence evidence =
        mappingEvidence(job("N = 2\ncur.execute(f'INSERT INTO t (x) SELECT a * {N} FROM s')"))
            .get(0);
    assertThat(evidence.text() + " | " + evidence.rendered()).isEqualTo("a * {N} | a * 2");
    assertThat(evidence.bytes()).isEqualTo(new Evidence.Bytes(45, 52));
  }

  @Test
  void aModuleThatIsLeftOutStillGivesItsConstants() {
    workspace.config("dialect: postgres\ninclude: [job.py]").file("names.py", "T = 'm.a'");
    Facts facts = job("from names import T\ncur.execute(f'INSERT INTO {T} (x) SELECT x FROM r.a')");
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(FrontEnds.inputs(workspace.open())).contains("names.py");
  }

  @Test
  void aDefaultIsInferredUntilAVariableOverridesIt() {
    String code =
        "import os\nS = os.getenv('MART', 'dev')\ncur.execute(f'INSERT INTO {S}.a (x) SELECT x FROM r.a')";
    assertThat(job(code).graph().edges())
        .anyMatch(edge -> "the default of MART".equals(edge.basis()));
    workspace.config("dialect: postgres\nvariables: {MART: prod}");
    Facts facts = job(code);
    assertThat(feeds(facts)).containsExactly("r.a -> prod.a");
    assertThat(facts.graph().edges()).allMatch(edge -> edge.basis() == null);
  }

  @Test
  void anUnfollowedStatementIsInferredAndProseIsNot() {
    Facts facts =
        job(
            """
            import vendor
            sql = "INSERT INTO m.a (x) SELECT x FROM {}"
            vendor.submit(sql.format("r.a"))
            label = "Select a file from disk"
            print("INSERT INTO m.b (x) SELECT x FROM r.b")
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.graph().nodes().filter(Node.Operation.class::isInstance)).hasSize(1);
    assertThat(facts.graph().edges()).anyMatch(edge -> UnfollowedSql.BASIS.equals(edge.basis()));
  }

  @Test
  void anOpenedFileIsReadOnceWithItsValues() {
    workspace.file("sql/a.sql", "INSERT INTO {s}.a (x) SELECT x FROM r.a;");
    Facts facts =
        job(
            """
            from pathlib import Path
            cur.execute((Path(__file__).parent / "sql" / "a.sql").read_text().format(s="m"))
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
  }

  @Test
  void aChangedFrameKeepsItsTablesAndLosesItsColumns() {
    Facts facts =
        job(
            """
            import pandas as pd
            same = pd.read_sql("SELECT x FROM r.a", db).dropna()
            same.to_sql("a", db, schema="m", if_exists="append")
            changed = pd.read_sql("SELECT x FROM r.b", db)
            changed["x"] = 0
            changed.to_sql("b", db, schema="m")
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a", "r.b -> m.b");
    assertThat(facts.edges(EdgeType.MAPS_TO)).containsExactly("r.a.x -> m.a.x");
    assertThat(codes(facts)).contains(ProblemCode.DYNAMIC_SQL);
  }

  @Test
  void loginsReachNoOutput() {
    Facts facts =
        job(
            """
            PASSWORD = "hunter2x"
            sql = f"INSERT INTO m.a (x) SELECT x FROM r.a WHERE k = '{PASSWORD}'"
            conn = connect("postgresql://etl:swordfish@db/dw")
            sql += " AND x > 0"
            conn.execute(sql)
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.graph().nodes().toList() + " " + facts.graph().edges().toList())
        .contains("AND x > 0")
        .doesNotContain("hunter2x", "swordfish");
  }

  @Test
  void aFileThatDoesNotParseHarmsNoOther() {
    workspace.file("bad.py", "def f(:\n  cur.execute('SELECT 1')").file("other.py", "def g(:");
    Facts facts = job("import bad\nbad.f()\ncur.execute('INSERT INTO m.a (x) SELECT x FROM r.a')");
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.graph().diagnostics()).hasSize(1);
    assertThat(codes(facts)).containsExactly(ProblemCode.SYNTAX_ERROR);
  }

  @Test
  void testsOfTestsAndEndlessWorkStayWithinTheBudget() {
    Facts facts =
        job(
            "def flags(a):\n  x = None\n"
                + "  if a.b(): x = a.c()\n  if x: x = a.d() if a.e() else None\n".repeat(60)
                + "s = 'x'\nfor i in range(60): s += s\n"
                + "cur.execute('INSERT INTO m.a (x) SELECT x FROM r.a')");
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.graph().diagnostics()).anyMatch(found -> found.message().contains("budget"));
  }

  @Test
  void aPluginsOperatorIsFoundUnderAirflowsName() {
    workspace.file(
        "plugins/operators/__init__.py",
        """
        from airflow.models import BaseOperator
        class FillOperator(BaseOperator):
            def __init__(self, table, **kwargs):
                super().__init__(**kwargs)
                self.table = table
            def execute(self, context):
                conn.execute(f"INSERT INTO {self.table} (x) SELECT x FROM r.a")
        """);
    Facts facts =
        job("from airflow.operators import FillOperator\nFillOperator(task_id='a', table='m.a')");
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void anOperatorsFileThatIsAbsentIsNamedWhereItIsWritten() {
    workspace.file("here.sql", "INSERT INTO m.a (x) SELECT x FROM r.a");
    Facts facts =
        job(
            """
            from airflow.providers.postgres.operators.postgres import PostgresOperator
            PostgresOperator(
                task_id="a",
                sql=["sql/not-here.sql", "here.sql"])
            """);
    assertThat(feeds(facts)).containsExactly("r.a -> m.a");
    assertThat(facts.diagnostics()).containsExactly("job.py:4 dynamic-sql");
    assertThat(facts.graph().diagnostics().map(Node.Diagnostic::message))
        .allMatch(message -> message.startsWith("no single file of the workspace is not-here.sql"));
  }

  @Test
  void tasksRunTheirSqlInOrder() {
    workspace.file(
        "sql/b.sql", "INSERT INTO {{ params.s }}.b (x) SELECT x FROM m.a WHERE d = '{{ ds }}'");
    Facts facts =
        job(
            """
            from airflow import DAG
            from airflow.decorators import task
            from airflow.models import BaseOperator
            from airflow.providers.postgres.hooks.postgres import PostgresHook
            from airflow.providers.postgres.operators.postgres import PostgresOperator
            from airflow.utils.task_group import TaskGroup

            class Fill(BaseOperator):
                def __init__(self, table, **kwargs):
                    super().__init__(**kwargs)
                    self.table = table
                def execute(self, context):
                    PostgresHook("dw").run(f"INSERT INTO {self.table} (x) SELECT x FROM r.a")

            with DAG("night", params={"s": "m"}):
                @task
                def last(table):
                    PostgresHook("dw").run(f"INSERT INTO {table} (x) SELECT x FROM m.b")
                with TaskGroup("load") as load:
                    Fill(task_id="a", table="m.a") >> PostgresOperator(task_id="b", sql=["sql/b.sql"])
                load >> [last("m.c")]
            """);
    assertThat(feeds(facts)).containsExactly("m.a -> m.b", "m.b -> m.c", "r.a -> m.a");
    assertThat(facts.edges(EdgeType.RUNS_AFTER))
        .containsExactly("night.last -> night.load.b", "night.load.b -> night.load.a");
    assertThat(facts.diagnostics()).isEmpty();
  }
}
