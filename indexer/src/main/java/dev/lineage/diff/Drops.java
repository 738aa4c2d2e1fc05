package dev.lineage.diff;

import dev.lineage.catalog.Order;
import dev.lineage.graph.AssetKind;
import dev.lineage.graph.Edge;
import dev.lineage.graph.EdgeType;
import dev.lineage.graph.Node;
import dev.lineage.graph.OperationKind;
import dev.lineage.source.Evidence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What a new DROP or RENAME takes away. The graph keeps such a table, since statements before that
 * one still use it.
 */
final class Drops {
  private final Version base;
  private final Version head;
  private final Map<String, Node.Operation> droppers = new LinkedHashMap<>();

  Drops(Version base, Version head) {
    this.base = base;
    this.head = head;
    head.operations()
        .filter(operation -> operation.routine() == null && !head.sharesWith(base, operation))
        .forEach(
            operation ->
                takenBy(operation)
                    .filter(asset -> base.node(asset) != null && !head.isLocal(asset))
                    .filter(asset -> !isMadeAgain(asset, operation))
                    .forEach(asset -> droppers.put(asset, operation)));
  }

  /** The keys of the assets, each with the statement that drops it. */
  Map<String, Node.Operation> assets() {
    return droppers;
  }

  private Stream<String> takenBy(Node.Operation operation) {
    List<String> written = head.from(operation.key(), EdgeType.WRITES).map(Edge::to).toList();
    return switch (operation.kind()) {
      case DROP -> written.stream();
      case ALTER ->
          head.from(operation.key(), EdgeType.READS)
              .map(Edge::to)
              .filter(old -> !written.contains(old));
      default -> Stream.empty();
    };
  }

  private boolean isMadeAgain(String asset, Node.Operation dropper) {
    return head.writers(asset)
        .filter(
            writer ->
                writer.kind() == OperationKind.CREATE
                    || (writer.kind() == OperationKind.ALTER
                        && takenBy(writer).findAny().isPresent()))
        .anyMatch(
            maker ->
                inOneFile(maker, dropper)
                    ? !precedes(maker, dropper)
                    : base.operation(maker.key()) == null);
  }

  /** Whether a statement that names a dropped asset will run once it is gone. */
  boolean outlives(Node.Operation user, String asset) {
    Node.Operation dropper = Objects.requireNonNull(droppers.get(asset));
    boolean declares =
        (user.kind() == OperationKind.CREATE || user.kind() == OperationKind.ALTER)
            && head.subject(user).key().equals(asset);
    if (declares || user.equals(dropper) || droppers.containsKey(head.subject(user).key())) {
      return false;
    }
    return isStored(user)
        || (inOneFile(user, dropper)
            ? !precedes(user, dropper)
            : !Order.isVersioned(user.evidence().file()));
  }

  /** Whether the database keeps a statement to run later: a view's query or a routine's body. */
  boolean isStored(Node.Operation operation) {
    return operation.routine() != null
        || (head.node(head.subject(operation).key()) instanceof Node.Asset asset
            && operation.kind() == OperationKind.CREATE
            && (asset.kind() == AssetKind.VIEW || asset.kind() == AssetKind.MATERIALIZED_VIEW));
  }

  private static boolean inOneFile(Node.Operation one, Node.Operation other) {
    return one.evidence().file().equals(other.evidence().file());
  }

  private static boolean precedes(Node.Operation one, Node.Operation other) {
    Evidence.Bytes first = one.evidence().bytes();
    Evidence.Bytes second = other.evidence().bytes();
    return (first == null || second == null)
        ? one.evidence().startLine() < other.evidence().startLine()
        : first.start() < second.start();
  }
}
