package dev.lineage.neo4j.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lineage.model.Graph;
import dev.lineage.neo4j.store.Database;
import dev.lineage.neo4j.store.TestNeo4j;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One file with more facts than a transaction takes. */
class LargeFileTest {
  @TempDir Path folder;
  private Database database;
  private TestWorkspace workspace;

  @BeforeEach
  void start() {
    database = TestNeo4j.empty();
    workspace = TestWorkspace.in(folder).config("dialect: postgres");
  }

  /** Sixty views have more facts than one transaction takes. */
  private static String views(String name, int count) {
    String columns =
        IntStream.range(0, 30).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "CREATE VIEW %s%d AS SELECT %s, sum(x) AS total FROM t%d;\n"
                    .formatted(name, i, columns, i))
        .collect(Collectors.joining());
  }

  private Graph dump(String sql) {
    return workspace.file("dump.sql", sql).analyze();
  }

  @Test
  void itIsWrittenAndForgottenWithLessMemoryThanAllOfItNeeds() {
    Graph graph = dump(views("v", 50));
    TestNeo4j.limitTransactionMemory(10L << 20);
    try {
      new Indexer(database).store(graph);
      assertThat(Dump.facts(database)).isEqualTo(Dump.of(graph));
      new Indexer(database).forget(graph.workspace());
    } finally {
      TestNeo4j.limitTransactionMemory(0);
    }
    assertThat(Dump.count(database, "(n) WHERE NOT n:LineageStore")).isZero();
  }

  @Test
  void aRunThatDiesWithinItLeavesNothingThatTheNextOverlooks() {
    Graph first = dump(views("v", 5));
    new Indexer(database).store(first);
    Indexer dying =
        AfterEachBatchOfFiles.indexer(
            database,
            () -> {
              throw new IllegalStateException("died");
            });
    Graph second = dump(views("w", 70));
    assertThatThrownBy(() -> dying.store(second)).hasMessageContaining("died");
    assertThat(Dump.count(database, "(:Operation)")).isBetween(6L, 74L);

    new Indexer(database).store(first);
    assertThat(Dump.facts(database)).isEqualTo(Dump.of(first));
  }

  @Test
  void aBrokenStatementInItKeepsItsEdgesAndItsMetric() {
    String sql = views("v", 70);
    new Indexer(database).store(dump(sql));
    long edges = Dump.count(database, "()-[:MAPS_TO|USES|COMPUTES]->()");

    RunSummary broken =
        new Indexer(database).store(dump(sql.replace("FROM t3;", "FROM t3 WHERE;")));
    assertThat(broken.contents().staleOperations()).isOne();
    assertThat(Dump.count(database, "()-[:MAPS_TO|USES|COMPUTES]->()")).isEqualTo(edges);
    assertThat(
            Dump.count(database, "(:Operation {stale: true})-[:COMPUTES]->(:Metric {stale: true})"))
        .isOne();

    Graph mended = dump(sql);
    new Indexer(database).store(mended);
    assertThat(Dump.facts(database)).isEqualTo(Dump.of(mended));
  }
}
