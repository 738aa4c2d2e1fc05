package dev.lineage.benchmark;

import dev.lineage.embedded.EmbeddedStore;
import dev.lineage.embedded.Endpoint;
import dev.lineage.graph.Graph;
import dev.lineage.index.Indexer;
import dev.lineage.store.Database;
import dev.lineage.testing.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Times a first index beside a bare {@code UNWIND ... MERGE} of the same nodes and edges, each into
 * a new embedded store. The argument is a workspace, or a number of statements to generate.
 */
final class WriteBenchmark {
  private static final int BATCH = 5_000;

  private WriteBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path scratch = Files.createTempDirectory("lineage-write");
    try {
      Path folder =
          arguments[0].matches("\\d+")
              ? new Warehouse(Integer.parseInt(arguments[0]), 1).writeTo(scratch.resolve("sql"))
              : Path.of(arguments[0]);
      Graph warmUp =
          new TestWorkspace(new Warehouse(300, 1).writeTo(scratch.resolve("small"))).analyze();
      seconds(scratch, database -> merge(database, warmUp));
      seconds(scratch, database -> new Indexer(database).store(warmUp));

      Graph graph = new TestWorkspace(folder).analyze();
      double index = seconds(scratch, database -> new Indexer(database).store(graph));
      double bare = seconds(scratch, database -> merge(database, graph));
      System.out.printf(
          Locale.ROOT,
          "%,d nodes, %,d edges: first index %.1f s, bare MERGE %.1f s, ratio %.2f%n",
          graph.nodes().count(),
          graph.edges().count() + graph.links().count(),
          index,
          bare,
          index / bare);
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
    System.exit(0);
  }

  private static double seconds(Path scratch, Consumer<Database> work) throws IOException {
    try (Endpoint server = new EmbeddedStore(Files.createTempDirectory(scratch, "home")).open();
        Database database = Database.connect(server.uri(), null, server.password(), null)) {
      long start = System.nanoTime();
      work.accept(database);
      return (System.nanoTime() - start) / 1e9;
    }
  }

  /** With a uniqueness constraint on each label's key, and no other index. */
  private static void merge(Database database, Graph graph) {
    Map<String, String> labels = new HashMap<>();
    graph.nodes().forEach(node -> labels.put(node.key(), node.label()));
    for (String label : new TreeSet<>(labels.values())) {
      database.write(
          "CREATE CONSTRAINT FOR (n:%s) REQUIRE n.key IS UNIQUE".formatted(label), Map.of());
    }
    String ends = "MATCH (a:%s {key: row.from}) MATCH (b:%s {key: row.to}) ";
    write(
        database,
        graph.nodes(),
        node -> "MERGE (n:%s {key: row.key}) SET n += row.properties".formatted(node.label()),
        node -> Map.of("key", node.key(), "properties", node.properties()));
    write(
        database,
        graph.links(),
        link ->
            (ends + "MERGE (a)-[:%s]->(b)")
                .formatted(labels.get(link.from()), labels.get(link.to()), link.type()),
        link -> Map.of("from", link.from(), "to", link.to()));
    write(
        database,
        graph.edges(),
        edge ->
            (ends + "MERGE (a)-[r:%s {key: row.key}]->(b) SET r += row.properties")
                .formatted(labels.get(edge.from()), labels.get(edge.to()), edge.type()),
        edge ->
            Map.of(
                "from",
                edge.from(),
                "to",
                edge.to(),
                "key",
                edge.key(),
                "properties",
                edge.properties()));
  }

  private static <T> void write(
      Database database,
      Stream<T> items,
      Function<T, String> cypher,
      Function<T, Map<String, Object>> row) {
    items
        .collect(Collectors.groupingBy(cypher))
        .forEach(
            (statement, group) -> {
              for (int start = 0; start < group.size(); start += BATCH) {
                List<T> batch = group.subList(start, Math.min(group.size(), start + BATCH));
                database.write(
                    "UNWIND $rows AS row " + statement,
                    Map.of("rows", batch.stream().map(row).toList()));
              }
            });
  }
}
