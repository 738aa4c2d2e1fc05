package dev.lineage.report;

import dev.lineage.graph.Coverage;
import dev.lineage.graph.Detail;
import dev.lineage.graph.Edge;
import dev.lineage.graph.EdgeType;
import dev.lineage.graph.FileFacts;
import dev.lineage.graph.GraphIndex;
import dev.lineage.graph.Node;
import dev.lineage.graph.Outcome;
import dev.lineage.graph.Status;
import dev.lineage.graph.Terms;
import dev.lineage.graph.WriteMode;
import dev.lineage.source.Evidence;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A routine, or else the statements of one file that have one target, or one reason to be skipped.
 * Every statement belongs to exactly one.
 *
 * @param key that of its routine or target, if it has one
 * @param kind a routine's or asset's kind, or else the statements' own
 */
record SqlObject(String key, String name, String kind, String file, List<Outcome> outcomes) {
  private static final Set<WriteMode> DECLARING =
      Set.of(WriteMode.CREATE, WriteMode.ALTER, WriteMode.DROP);

  private record Identity(String key, String name, String kind) {}

  /** In the order of the files, and of the statements in each. */
  static List<SqlObject> all(GraphIndex index) {
    return index.graph().files().stream().flatMap(file -> in(index, file)).toList();
  }

  private static Stream<SqlObject> in(GraphIndex index, FileFacts file) {
    List<Node.Routine> routines =
        file.routines().stream().map(key -> (Node.Routine) index.node(key)).toList();
    Map<Identity, List<Outcome>> groups =
        file.outcomes().stream()
            .sorted(Comparator.comparingInt(Outcome::startLine))
            .collect(
                Collectors.groupingBy(
                    outcome -> identity(index, file, routines, outcome),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return groups.entrySet().stream()
        .map(
            group ->
                new SqlObject(
                    group.getKey().key(),
                    group.getKey().name(),
                    group.getKey().kind(),
                    file.file().path(),
                    group.getValue()));
  }

  private static Identity identity(
      GraphIndex index, FileFacts file, List<Node.Routine> routines, Outcome outcome) {
    Node.Operation operation =
        outcome.operation() == null ? null : (Node.Operation) index.node(outcome.operation());
    Optional<Node.Routine> routine =
        operation == null
            ? routines.stream()
                .filter(one -> holds(one, file, outcome))
                .max(
                    Comparator.comparingInt(
                        one -> Objects.requireNonNull(one.evidence()).startLine()))
            : Optional.ofNullable(operation.routine()).map(key -> (Node.Routine) index.node(key));
    if (routine.isPresent()) {
      return new Identity(
          routine.get().key(), routine.get().qualifiedName(), Terms.of(routine.get().kind()));
    }
    List<Edge> writes =
        operation == null ? List.of() : index.from(operation.key(), EdgeType.WRITES);
    if (!writes.isEmpty()) {
      Node.Asset target = index.asset(writes.get(0).to());
      return new Identity(target.key(), target.qualifiedName(), Terms.of(target.kind()));
    }
    String apart =
        outcome.status() == Status.FAILED
            ? "line " + outcome.startLine()
            : Terms.of(outcome.status());
    return new Identity(apart, outcome.kind(), "statement");
  }

  private static boolean holds(Node.Routine routine, FileFacts file, Outcome outcome) {
    Evidence place = routine.evidence();
    return place != null
        && place.file().equals(file.file().path())
        && place.startLine() <= outcome.startLine()
        && outcome.endLine() <= place.endLine();
  }

  int startLine() {
    return outcomes.get(0).startLine();
  }

  int endLine() {
    return outcomes.stream().mapToInt(Outcome::endLine).max().orElseThrow();
  }

  Coverage coverage() {
    return Coverage.of(outcomes.stream());
  }

  Status status() {
    Coverage counts = coverage();
    if (counts.parsed() + counts.partial() == 0) {
      return counts.failed() > 0 ? Status.FAILED : Status.SKIPPED;
    }
    return counts.partial() + counts.failed() > 0 ? Status.PARTIAL : Status.PARSED;
  }

  /** Why it is not parsed, without repeats. */
  List<String> reasons() {
    boolean skipped = status() == Status.SKIPPED;
    return outcomes.stream()
        .filter(outcome -> skipped || outcome.status() != Status.SKIPPED)
        .map(Outcome::reason)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  Stream<String> operations() {
    return outcomes.stream().map(Outcome::operation).filter(Objects::nonNull).distinct();
  }

  Stream<Edge> edges(GraphIndex index, EdgeType type) {
    return operations().flatMap(key -> index.of(key, type).stream());
  }

  /** The qualified names at which its READS, WRITES or CALLS end. */
  List<String> targets(GraphIndex index, EdgeType type) {
    return edges(index, type).map(edge -> index.name(edge.to())).distinct().sorted().toList();
  }

  List<Node.Metric> metrics(GraphIndex index) {
    return edges(index, EdgeType.COMPUTES)
        .map(edge -> (Node.Metric) index.node(edge.to()))
        .distinct()
        .toList();
  }

  List<Filter> filters(GraphIndex index) {
    return Filter.among(index, edges(index, EdgeType.USES));
  }

  /** Whether it does more than declare a table, and so has something to show. */
  boolean acts(GraphIndex index) {
    return edges(index, EdgeType.READS).findAny().isPresent()
        || edges(index, EdgeType.CALLS).findAny().isPresent()
        || edges(index, EdgeType.WRITES)
            .anyMatch(
                write ->
                    !write.to().equals(key)
                        || !DECLARING.contains(((Detail.Write) write.detail()).mode()));
  }
}
