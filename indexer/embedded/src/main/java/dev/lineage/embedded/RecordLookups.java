package dev.lineage.embedded;

import static org.neo4j.graphdb.Direction.INCOMING;
import static org.neo4j.graphdb.Direction.OUTGOING;

import dev.lineage.embedded.StoreRecords.StoredEdge;
import dev.lineage.embedded.StoreRecords.StoredNode;
import dev.lineage.neo4j.query.Lookup;
import dev.lineage.neo4j.query.Lookups;
import dev.lineage.neo4j.query.Neo4jGraphReader;
import dev.lineage.neo4j.store.Schema;
import dev.lineage.neo4j.store.Table;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/**
 * Answers from a stopped store's own files what each {@link Lookup}'s Cypher would, so that no
 * server need start. {@code StoppedStoreTest} holds the two equal.
 */
final class RecordLookups implements Lookups {
  private static final List<String> WALKED = List.of("Asset", "Column", "Field");
  private static final List<String> NAMED = List.of("Asset", "Column", "Field", "Routine");
  private static final List<String> LISTED =
      List.of("Diagnostic", "LineageStore", "Run", "SourceFile");
  private static final Set<String> EMPTYING = Set.of("delete", "truncate", "drop");

  private final StoreRecords store;

  private RecordLookups(StoreRecords store) {
    this.store = store;
  }

  /**
   * Empty if the graph is of another format, someone has dropped one of its indexes, or its files
   * cannot be opened. A server can answer then, or say what is wrong.
   */
  static Optional<Lookups> open(Path database) {
    RecordLookups lookups = null;
    try {
      lookups = new RecordLookups(StoreRecords.open(database));
      if (lookups.isUsable()) {
        return Optional.of(lookups);
      }
    } catch (RuntimeException forTheServerToExplain) {
      // It meets the same fault.
    }
    if (lookups != null) {
      lookups.close();
    }
    return Optional.empty();
  }

  /** Asks an empty store, which it makes in this folder, what a walk would. */
  static void rehearse(Path scratch) {
    try (RecordLookups lookups = new RecordLookups(StoreRecords.empty(scratch, indexes()))) {
      lookups.isUsable();
      Neo4jGraphReader.prepare(lookups);
    }
  }

  /** The label and the property of each index that a lookup needs. */
  private static List<List<String>> indexes() {
    List<List<String>> indexes = new ArrayList<>(List.of(List.of("Asset", "lookupDbtName")));
    for (String property : List.of("key", "lookup", "lookupName")) {
      NAMED.forEach(label -> indexes.add(List.of(label, property)));
    }
    LISTED.forEach(label -> indexes.add(List.of(label, "key")));
    return indexes;
  }

  private boolean isUsable() {
    return indexes().stream().allMatch(index -> store.isIndexed(index.get(0), index.get(1)))
        && store
            .find("LineageStore", "key", "lineage")
            .anyMatch(node -> Objects.equals(node.get("format"), (long) Schema.FORMAT));
  }

  @Override
  public Table run(Lookup lookup, Map<String, ?> parameters) {
    List<String> keys = texts(parameters.get("keys"));
    return switch (lookup) {
      case ANY ->
          table("key", store.all("SourceFile", "key").limit(1).map(file -> row(file.get("key"))));
      case ASSETS -> items(keyed(List.of("Asset"), keys).flatMap(this::withColumns));
      case FIELDS ->
          items(
              keys.stream()
                  .flatMap(key -> store.keysStartingWith("Field", key + "/"))
                  .filter(RecordLookups::stands));
      case NAMED ->
          items(
              list(parameters.get("names")).stream()
                  .map(RecordLookups::texts)
                  .flatMap(forms -> named(forms.get(0), forms.get(1)))
                  .distinct());
      case NEIGHBOURS ->
          neighbours(
              keys, Boolean.TRUE.equals(parameters.get("down")), texts(parameters.get("types")));
      case LAST_PARTS ->
          table(
              "part",
              NAMED.stream()
                  .flatMap(label -> store.all(label, "lookupName", "retired"))
                  .filter(RecordLookups::stands)
                  .flatMap(node -> Stream.ofNullable(node.get("lookupName")))
                  .distinct()
                  .map(part -> row(part)));
      case GAPS -> gaps(keys, String.valueOf(parameters.get("type")));
      case DEFINITIONS -> definitions(String.valueOf(parameters.get("key")));
      case ROUTINE_DEFINITIONS -> routineDefinitions(keys);
      case LAST_RUNS -> lastRuns();
    };
  }

  private Stream<StoredNode> withColumns(StoredNode asset) {
    return Stream.concat(
        Stream.of(asset), far(asset, OUTGOING, "HAS_COLUMN").filter(RecordLookups::stands));
  }

  private Stream<StoredNode> named(String name, String typed) {
    int dot = typed.lastIndexOf('.');
    String last = typed.substring(dot + 1);
    Stream<StoredNode> ofModel =
        find(List.of("Asset"), "lookupDbtName", typed.substring(0, Math.max(dot, 0)))
            .flatMap(model -> far(model, OUTGOING, "HAS_COLUMN"))
            .filter(column -> last.equals(column.get("lookupName")));
    return Stream.of(
            find(NAMED, "lookup", typed),
            find(NAMED, "key", name),
            find(NAMED, "lookupName", last)
                .filter(
                    node ->
                        text(node, "lookup").endsWith("." + typed)
                            || (node.is("Field") && isInModel(node, typed))),
            find(List.of("Asset"), "lookupDbtName", typed),
            ofModel)
        .flatMap(found -> found)
        .filter(node -> stands(node) || name.equals(node.get("key")));
  }

  private boolean isInModel(StoredNode field, String typed) {
    return find(List.of("Asset"), "key", text(field, "asset"))
        .filter(asset -> asset.get("lookupDbtName") != null)
        .anyMatch(
            asset ->
                typed.equals(
                    asset.get("lookupDbtName")
                        + StringUtils.substring(
                            text(field, "lookup"), text(asset, "lookup").length())));
  }

  private Table neighbours(List<String> keys, boolean down, List<String> types) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (StoredNode near : keyed(WALKED, keys).toList()) {
      for (StoredEdge edge : store.edges(near, down ? OUTGOING : INCOMING, types)) {
        Map<String, @Nullable Object> properties = new HashMap<>(edge.properties());
        properties.put("type", edge.type());
        properties.put("source", (down ? near : edge.far()).get("key"));
        properties.put("target", (down ? edge.far() : near).get("key"));
        rows.add(item(edge.far(), properties));
      }
    }
    return itemTable(rows.stream());
  }

  private Table items(Stream<StoredNode> nodes) {
    return itemTable(nodes.map(node -> item(node, null)));
  }

  private static Table itemTable(Stream<List<@Nullable Object>> rows) {
    return table("key qualifiedName kind asset temporary dropped edge", rows);
  }

  private List<@Nullable Object> item(StoredNode node, @Nullable Object edge) {
    Optional<StoredNode> column =
        node.is("Field")
            ? find(List.of("Column"), "key", text(node, "column")).findFirst()
            : Optional.of(node);
    Optional<StoredNode> asset =
        column.isPresent() && column.get().is("Column") ? holder(column.get()) : Optional.of(node);
    Object kind =
        node.is("Column")
            ? "column"
            : node.is("Field") ? "field" : node.is("Routine") ? "routine" : node.get("kind");
    return row(
        node.get("key"),
        node.get("qualifiedName"),
        kind,
        ObjectUtils.firstNonNull(node.get("asset"), node.get("key")),
        asset.map(holder -> holder.get("temporary")).orElse(null),
        Stream.concat(column.stream(), asset.stream()).anyMatch(one -> one.get("dropped") != null),
        edge);
  }

  private Table gaps(List<String> keys, String touch) {
    long partial =
        keyed(List.of("Asset"), keys)
            .flatMap(asset -> far(asset, INCOMING, touch))
            .filter(has("status", "partial"))
            .distinct()
            .count();
    List<StoredNode> diagnostics =
        store.all("Diagnostic", "severity", "code", "workspace", "file").toList();
    long failed = diagnostics.stream().filter(has("severity", "error")).count();
    long unread =
        diagnostics.stream()
            .filter(has("code", "unread-source"))
            .map(one -> row(one.get("workspace"), one.get("file")))
            .distinct()
            .count();
    return table("partial failed unread", Stream.of(row(partial, failed, unread)));
  }

  private Table definitions(String key) {
    return definitionTable(
        find(WALKED, "key", key)
            .flatMap(
                named ->
                    find(
                        List.of("Asset", "Column"),
                        "key",
                        Objects.toString(named.get("column"), key)))
            .flatMap(this::definitions));
  }

  private Stream<List<@Nullable Object>> definitions(StoredNode node) {
    StoredNode asset = holder(node).orElse(node);
    Map<StoredNode, List<StoredEdge>> defines = byFarEnd(node, "DEFINES");
    Map<StoredNode, List<StoredEdge>> writes = byFarEnd(asset, "WRITES");
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (StoredNode operation : writes.keySet().stream().sorted(inOrder("workspace")).toList()) {
      List<String> modes =
          writes.getOrDefault(operation, List.of()).stream()
              .flatMap(write -> Stream.ofNullable(write.properties().get("mode")))
              .map(String::valueOf)
              .toList();
      List<Map<String, Object>> expressions =
          defines.getOrDefault(operation, List.of()).stream().map(StoredEdge::properties).toList();
      if (!expressions.isEmpty()
          || modes.contains("create")
          || (node.is("Asset") && !EMPTYING.containsAll(modes))
          || has("method", "dbt").and(has("status", "partial")).test(operation)) {
        boolean superseded =
            ObjectUtils.anyNotNull(
                operation.get("superseded"), node.get("dropped"), asset.get("dropped"));
        rows.add(row(node.get("qualifiedName"), operation.properties(), expressions, superseded));
      }
    }
    return rows.stream();
  }

  private Map<StoredNode, List<StoredEdge>> byFarEnd(StoredNode node, String type) {
    return store.edges(node, INCOMING, List.of(type)).stream()
        .filter(edge -> edge.far().is("Operation"))
        .collect(Collectors.groupingBy(StoredEdge::far, LinkedHashMap::new, Collectors.toList()));
  }

  private Table routineDefinitions(List<String> keys) {
    return definitionTable(
        keyed(List.of("Routine"), keys)
            .filter(routine -> routine.get("evidence") != null)
            .sorted(inOrder("file"))
            .map(
                routine -> {
                  Map<String, @Nullable Object> statement = new HashMap<>(routine.properties());
                  statement.put(
                      "workspace",
                      far(routine, INCOMING, "CONTAINS")
                          .filter(has("path", text(routine, "file")))
                          .findFirst()
                          .map(file -> file.get("workspace"))
                          .orElse(null));
                  return row(
                      routine.get("qualifiedName"),
                      statement,
                      List.of(),
                      routine.get("dropped") != null);
                }));
  }

  private static Table definitionTable(Stream<List<@Nullable Object>> rows) {
    return table("qualifiedName statement expressions superseded", rows);
  }

  private static Comparator<StoredNode> inOrder(String first) {
    return Comparator.comparing((StoredNode node) -> text(node, first))
        .thenComparing(node -> text(node, "file"))
        .thenComparingLong(
            node -> node.get("startLine") instanceof Long line ? line : Long.MAX_VALUE)
        .thenComparing(node -> text(node, "key"));
  }

  private Table lastRuns() {
    record Run(ZonedDateTime start, StoredNode node) {}
    Map<String, String> statuses = new TreeMap<>();
    store
        .all("Run", "key", "workspace", "status", "startedAt")
        .flatMap(
            run ->
                run.get("startedAt") instanceof ZonedDateTime start
                    ? Stream.of(new Run(start, run))
                    : Stream.empty())
        .sorted(
            Comparator.comparing(Run::start)
                .reversed()
                .thenComparing(run -> text(run.node(), "key")))
        .forEachOrdered(
            run -> statuses.putIfAbsent(text(run.node(), "workspace"), text(run.node(), "status")));
    return table(
        "workspace status",
        statuses.entrySet().stream().map(one -> row(one.getKey(), one.getValue())));
  }

  private Stream<StoredNode> find(List<String> labels, String property, String value) {
    return labels.stream().flatMap(label -> store.find(label, property, value)).distinct();
  }

  private Stream<StoredNode> keyed(List<String> labels, List<String> keys) {
    return keys.stream().flatMap(key -> find(labels, "key", key));
  }

  private Stream<StoredNode> far(StoredNode near, Direction direction, String type) {
    return store.edges(near, direction, List.of(type)).stream().map(StoredEdge::far);
  }

  private Optional<StoredNode> holder(StoredNode column) {
    return far(column, INCOMING, "HAS_COLUMN").findFirst();
  }

  private static boolean stands(StoredNode node) {
    return node.get("retired") == null;
  }

  private static Predicate<StoredNode> has(String property, String value) {
    return node -> value.equals(node.get(property));
  }

  private static String text(StoredNode node, String property) {
    return Objects.toString(node.get(property), "");
  }

  private static List<?> list(@Nullable Object value) {
    return value instanceof List<?> items ? items : List.of();
  }

  private static List<String> texts(@Nullable Object value) {
    return list(value).stream().map(String::valueOf).toList();
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  private static Table table(String columns, Stream<List<@Nullable Object>> rows) {
    return new Table(List.of(columns.split(" ")), rows.toList());
  }

  @Override
  public void close() {
    store.close();
  }
}
