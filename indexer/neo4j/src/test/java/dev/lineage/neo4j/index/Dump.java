package dev.lineage.neo4j.index;

import dev.lineage.model.Graph;
import dev.lineage.neo4j.store.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Nodes and edges as sorted lines, so that a stored graph can be compared with another or with an
 * analysis.
 */
final class Dump {
  private static final String FACT =
      "Asset|Column|Field|Routine|Operation|Metric|Diagnostic|SourceFile";

  private Dump() {}

  /** The facts in a database: no history, no bookkeeping, and none of the lookup properties. */
  static List<String> facts(Database database) {
    Stream<String> nodes =
        database.read("MATCH (n:" + FACT + ") RETURN labels(n) AS labels, n", Map.of()).stream()
            .map(row -> line(String.join(":", row.texts("labels")), row.map("n")));
    Stream<String> edges =
        database
            .read(
                "MATCH (a:"
                    + FACT
                    + ")-[r]->(b:"
                    + FACT
                    + ") RETURN a.key + ' ' + type(r) + ' ' + b.key AS ends, r",
                Map.of())
            .stream()
            .map(row -> line(row.text("ends"), row.map("r")));
    return Stream.concat(nodes, edges).sorted().toList();
  }

  static List<String> of(Graph graph) {
    return Stream.of(
            graph.nodes().map(node -> line(node.label(), keyed(node.key(), node.properties()))),
            graph
                .edges()
                .map(
                    edge ->
                        line(
                            edge.from() + " " + edge.type() + " " + edge.to(),
                            keyed(edge.key(), edge.properties()))),
            graph
                .links()
                .distinct()
                .map(link -> line(link.from() + " " + link.type() + " " + link.to(), Map.of())))
        .flatMap(lines -> lines)
        .sorted()
        .toList();
  }

  /** How often a Cypher pattern matches. */
  static long count(Database database, String pattern) {
    return database.read("MATCH " + pattern + " RETURN count(*) AS n", Map.of()).stream()
        .mapToLong(row -> row.number("n"))
        .sum();
  }

  /** All that a database holds, with the ids that show whether something was written anew. */
  static List<String> everything(Database database) {
    return database
        .read(
            "MATCH (n) RETURN elementId(n) AS id, labels(n) AS kind, n {.*, body: null} AS p UNION ALL MATCH ()-[r]->() RETURN elementId(r) AS id, [type(r)] AS kind, properties(r) AS p",
            Map.of())
        .stream()
        .map(row -> row.get("kind") + " " + row.values())
        .sorted()
        .toList();
  }

  private static Map<String, Object> keyed(String key, Map<String, Object> properties) {
    Map<String, Object> all = new HashMap<>(properties);
    all.put("key", key);
    return all;
  }

  private static String line(String head, Map<String, Object> properties) {
    Map<String, Object> sorted = new TreeMap<>(properties);
    sorted.keySet().removeIf(name -> name.startsWith("lookup"));
    return head + " " + sorted;
  }
}
