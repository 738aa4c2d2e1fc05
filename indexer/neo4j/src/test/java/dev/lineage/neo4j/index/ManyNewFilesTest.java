package dev.lineage.neo4j.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lineage.model.Graph;
import dev.lineage.neo4j.store.Database;
import dev.lineage.neo4j.store.TestNeo4j;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first run with enough files for two transactions at a time, all with edges from one table. */
class ManyNewFilesTest {
  private static final int FILES = 125;
  private static final String COLUMNS =
      IntStream.range(0, 30).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));

  @TempDir Path folder;
  private Database database;

  @BeforeEach
  void start() {
    database = TestNeo4j.empty();
  }

  private Graph views(String name) {
    TestWorkspace workspace = TestWorkspace.in(folder, name).config("dialect: postgres");
    for (int i = 0; i < FILES; i++) {
      workspace.file(
          "v" + i + ".sql",
          "CREATE VIEW %s.v%d AS SELECT %s FROM hub;".formatted(name, i, COLUMNS));
    }
    return workspace.analyze();
  }

  @Test
  void twoThreadsWriteWhatWasAnalysed() {
    Graph graph = views("a");
    Set<Thread> writers = ConcurrentHashMap.newKeySet();
    RunSummary summary =
        AfterEachBatchOfFiles.indexer(database, () -> writers.add(Thread.currentThread()))
            .store(graph);

    assertThat(writers).hasSize(Math.min(2, Runtime.getRuntime().availableProcessors()));
    assertThat(Dump.facts(database)).isEqualTo(Dump.of(graph));
    assertThat(summary.nodes().added()).isEqualTo(graph.nodes().count());
    assertThat(summary.edges().added()).isEqualTo(graph.edges().count() + graph.links().count());
  }

  @Test
  void oneFailureStopsBothAndTheNextRunFinishes() {
    Graph graph = views("a");
    AtomicBoolean failed = new AtomicBoolean();
    Indexer failing =
        AfterEachBatchOfFiles.indexer(
            database,
            () -> {
              if (!failed.getAndSet(true)) {
                throw new IllegalStateException("died");
              }
            });
    assertThatThrownBy(() -> failing.store(graph)).hasMessage("died");
    long written = Dump.count(database, "(:SourceFile)");
    assertThat(written).isBetween(1L, FILES - 1L);

    assertThat(new Indexer(database).store(graph).files().added()).isEqualTo(FILES - written);
    assertThat(Dump.facts(database)).isEqualTo(Dump.of(graph));
  }

  @Test
  void aRunThatIsTakenOverCommitsNoMore() {
    Graph graph = views("a");
    Indexer overtaken =
        AfterEachBatchOfFiles.indexer(
            database,
            () -> database.write("MATCH (run:Run) SET run.status = 'interrupted'", Map.of()));
    assertThatThrownBy(() -> overtaken.store(graph)).hasMessageContaining("taken over");
    assertThat(Dump.count(database, "(:SourceFile)")).isBetween(1L, FILES - 1L);
  }

  @Test
  void twoWorkspacesAtOnceGiveWhatTheyGiveInTurn() {
    List<Graph> graphs = List.of(views("a"), views("b"));
    graphs.forEach(new Indexer(database)::store);
    List<String> inTurn = Dump.facts(database);

    TestNeo4j.empty(database);
    CompletableFuture<RunSummary> other =
        CompletableFuture.supplyAsync(() -> new Indexer(database).store(graphs.get(0)));
    new Indexer(database).store(graphs.get(1));
    assertThat(other.join().warnings()).isEmpty();
    assertThat(Dump.facts(database)).isEqualTo(inTurn);
  }
}
