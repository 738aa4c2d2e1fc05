package dev.lineage.flow.assemble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.base.ProblemCode;
import dev.lineage.model.Graph;
import dev.lineage.model.Node;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnknownRoutinesTest {
  @Test
  void aStatementThatOnlyCallsWhatNothingDefinesSaysSo(@TempDir Path folder) {
    Graph graph =
        TestWorkspace.in(folder)
            .config("dialect: postgres")
            .file(
                "night.sql",
                """
                CREATE PROCEDURE etl.known() LANGUAGE sql AS $$ DELETE FROM mart.t $$;
                CALL etl.known();
                CALL etl.load_sales(1);
                SELECT etl.make_partition('2024');
                SELECT now();
                INSERT INTO mart.t (a) SELECT util.clean(a) FROM raw.t;
                """)
            .analyze();
    assertThat(
            graph
                .diagnostics()
                .filter(one -> one.code() == ProblemCode.UNKNOWN_ROUTINE)
                .map(Node.Diagnostic::subject))
        .containsExactly("etl.load_sales", "etl.make_partition");
    assertThat(graph.coverage().partial()).isZero();
  }
}
