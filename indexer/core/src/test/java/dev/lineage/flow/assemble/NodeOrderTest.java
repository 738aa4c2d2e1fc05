package dev.lineage.flow.assemble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.model.Graph;
import dev.lineage.model.Node;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeOrderTest {
  @Test
  void columnsAreInTheOrderOfTheirKeysWhereOneTablesNameOpensAnothers(@TempDir Path folder) {
    Graph graph =
        TestWorkspace.in(folder)
            .config("dialect: tsql")
            .file(
                "a.sql",
                """
                CREATE TABLE t (z INT, [a b] INT);
                CREATE TABLE [t!] (a INT);
                CREATE TABLE [t#a] (a INT);
                CREATE TABLE [t-] (a INT);
                SELECT z, undeclared INTO #w FROM t;
                DROP TABLE #w;
                SELECT a INTO #w FROM [t!];
                SELECT a, a FROM #w;
                """)
            .analyze();
    assertThat(graph.columns().stream().map(Node.Column::key).toList())
        .hasSizeGreaterThan(8)
        .isSorted();
  }
}
