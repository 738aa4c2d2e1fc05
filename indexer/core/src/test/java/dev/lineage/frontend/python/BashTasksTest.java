package dev.lineage.frontend.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.base.Evidence;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.testing.Facts;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Airflow's tasks that run shell code. Each DAG's own code starts on line 5. */
class BashTasksTest {
  private TestWorkspace workspace;

  @BeforeEach
  void open(@TempDir Path folder) {
    workspace = TestWorkspace.in(folder).config("dialect: postgres");
  }

  private Facts dag(String code) {
    String imports =
        """
        import os
        from airflow.decorators import task
        from airflow.models import Variable
        from airflow.operators.bash import BashOperator
        """;
    return workspace.file("night.py", imports + code).facts();
  }

  private static List<Edge> mappings(Facts facts) {
    return facts.graph().edges().filter(edge -> edge.type() == EdgeType.MAPS_TO).toList();
  }

  @Test
  void aClientsArgumentIsReadWithItsEvidenceAndWithoutItsLogin() {
    Facts facts =
        dag(
            """
            BashOperator(task_id="a", bash_command='PGPASSWORD=hunter2 psql -c "INSERT INTO m.a (x) SELECT y + 1 FROM r.a"')
            """);
    assertThat(facts.mappings()).containsExactly("r.a.y -> m.a.x");
    Evidence evidence = Objects.requireNonNull(mappings(facts).get(0).evidence());
    Evidence.Bytes range = Objects.requireNonNull(evidence.bytes());
    assertThat(workspace.read("night.py").substring(range.start(), range.end())).isEqualTo("y + 1");
    assertThat(mappings(facts).get(0).basis()).isNull();
    assertThat(facts.graph().toString()).contains("night.py/night.a/").doesNotContain("hunter2");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void aDecoratedTaskRunsWhatItReturnsWithItsEnvironmentAndParams() {
    Facts facts =
        dag(
            """
            @task.bash(env={"MART": "m", "PGPASSWORD": "{{ conn.dw.password }}"}, params={"raw": "r"})
            def fill(side):
                return f'''psql -h $HOST <<END
            INSERT INTO $MART.{side} (x) SELECT x FROM {{{{ params.raw }}}}.{side} WHERE d = '{{{{ ds }}}}';
            END'''
            fill.expand(side=["north", "south", "north"])
            """);
    assertThat(facts.mappings())
        .containsExactly("r.north.x -> m.north.x", "r.south.x -> m.south.x");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void aStatementThatIsPutInIsReadOnceAsItsClientReadsIt() {
    Facts facts =
        dag(
            """
            sql = "INSERT INTO a (x) SELECT `x` FROM b"
            BashOperator(task_id="a", bash_command=f"mysql -D shop -e '{sql}'")
            """);
    assertThat(facts.mappings()).containsExactly("shop.b.x -> shop.a.x");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void aFileBelongsToTheTaskThatRunsIt() {
    workspace
        .file("sql/a.sql", "INSERT INTO :mart.a (x) SELECT x FROM r.a")
        .file("sql/b.sql", "INSERT INTO m.b (x) SELECT x FROM r.b");
    Facts facts =
        dag(
            """
            BashOperator(task_id="a", bash_command="psql -v mart=m -f $HOME/sql/a.sql -f sql/b.sql")
            """);
    assertThat(facts.mappings()).containsExactly("r.a.x -> m.a.x", "r.b.x -> m.b.x");
    assertThat(facts.graph().toString()).contains("a.sql/night.a/", "b.sql/night.a/");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void twoTasksShareNoTemporaryTable() {
    Facts facts =
        dag(
            """
            for side in ["a", "b"]:
                BashOperator(task_id=side, bash_command=f"psql -c 'CREATE TEMP TABLE w AS SELECT x FROM r.{side}; INSERT INTO m.{side} (x) SELECT x FROM w'")
            """);
    assertThat(facts.graph().assets().stream().filter(asset -> asset.temporary())).hasSize(2);
  }

  @Test
  void aDefaultIsInferredAndWhatIsUnknownIsReported() {
    Facts facts =
        dag(
            """
            mart = Variable.get("mart", default_var="dev")
            BashOperator(task_id="a", bash_command=f'psql -c "INSERT INTO {mart}.a (x) SELECT x FROM r.a"')
            BashOperator(task_id="b", bash_command=f'psql -c "INSERT INTO m.b (x) SELECT x FROM {os.uname()}"')
            BashOperator(task_id="c", bash_command="psql -f gone.sql")
            BashOperator(task_id="d", bash_command="psql -c 'SELECT x FROM r.d")
            BashOperator(task_id="e", bash_command="ogr2ogr out.json -sql 'SELECT x FROM r.e'")
            BashOperator(task_id="f", bash_command="rm -r /tmp/{{ ds }}")
            """);
    assertThat(facts.mappings()).containsExactly("r.a.x -> dev.a.x");
    assertThat(mappings(facts).get(0).basis()).isEqualTo("the default of mart");
    assertThat(facts.diagnostics())
        .containsExactlyInAnyOrder(
            "night.py:7 dynamic-sql",
            "night.py:8 dynamic-sql",
            "night.py:9 syntax-error",
            "night.py:10 unsupported-syntax");
  }
}
