package dev.lineage.diff;

import dev.lineage.graph.Edge;
import dev.lineage.graph.EdgeType;
import dev.lineage.graph.Node;
import dev.lineage.graph.OperationKind;
import dev.lineage.graph.RoutineKind;
import dev.lineage.source.Evidence;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the rows and values that change because a routine is called differently, or was edited. */
final class Calls {
  private final Version base;
  private final Version head;
  private final Spread spread;
  private final Map<String, List<Node.Operation>> oldBodies;
  private final Map<String, List<Node.Operation>> bodies;

  private Calls(Delta delta, Spread spread) {
    base = delta.base();
    head = delta.head();
    this.spread = spread;
    oldBodies = bodies(base);
    bodies = bodies(head);
  }

  static void seed(Delta delta, Spread spread) {
    Calls calls = new Calls(delta, spread);
    for (Node.Routine routine : delta.head().graph().routines()) {
      if (routine.declared()
          && delta.base().node(routine.key()) instanceof Node.Routine old
          && old.declared()) {
        calls.compareCalls(routine);
        if (routine.kind() == RoutineKind.FUNCTION) {
          calls.compareBodies(routine);
        }
      }
    }
  }

  /** A procedure that is run with other arguments, more often or no longer, writes other rows. */
  private void compareCalls(Node.Routine routine) {
    List<Node.Operation> old = calls(base, routine);
    List<Node.Operation> current = calls(head, routine);
    if (fingerprints(old).equals(fingerprints(current))) {
      return;
    }
    Optional<Evidence> before = firstEdited(old, base, head);
    Optional<Evidence> after = firstEdited(current, head, base);
    String name = routine.qualifiedName();
    Trail trail =
        Trail.from(
            name,
            new Trail.Cause(
                "a call of " + name + " changed",
                before.map(call -> Quote.of(call).text()).orElse(null),
                after.map(call -> Quote.of(call).text()).orElse(null)));
    after.or(() -> before).ifPresent(call -> rowsWritten(routine.key(), trail, Quote.of(call)));
  }

  private void rowsWritten(String routine, Trail trail, Quote place) {
    Map<String, Trail> trails = new HashMap<>(Map.of(routine, trail));
    Deque<String> waiting = new ArrayDeque<>(List.of(routine));
    while (!waiting.isEmpty()) {
      String next = waiting.remove();
      Trail here = Objects.requireNonNull(trails.get(next));
      for (Node.Operation operation : bodies.getOrDefault(next, List.of())) {
        head.from(operation.key(), EdgeType.WRITES)
            .filter(edge -> !head.isLocal(edge.to()))
            .forEach(edge -> spread.reach(Effect.ROWS, edge.to(), here, place));
        for (Edge call : head.from(operation.key(), EdgeType.CALLS).toList()) {
          if (trails.putIfAbsent(call.to(), here.to(head.subject(call.to()).qualifiedName()))
              == null) {
            waiting.add(call.to());
          }
        }
      }
    }
  }

  /** An edited function changes the expressions and predicates that call it, however indirectly. */
  private void compareBodies(Node.Routine function) {
    List<Node.Operation> body = bodies.getOrDefault(function.key(), List.of());
    if (fingerprints(body)
        .equals(fingerprints(oldBodies.getOrDefault(function.key(), List.of())))) {
      return;
    }
    String name = function.qualifiedName();
    Trail trail = Trail.from(name, Trail.Cause.of("the body of " + name + " changed"));
    resultsUsed(function.key(), trail, new HashSet<>());
  }

  private void resultsUsed(String function, Trail trail, Set<String> seen) {
    if (!seen.add(function)) {
      return;
    }
    String name = Delta.lastName(head.subject(function).qualifiedName());
    for (Edge call : head.into(function, EdgeType.CALLS).toList()) {
      Node.Operation caller = Objects.requireNonNull(head.operation(call.from()));
      head.from(caller.key(), EdgeType.DEFINES)
          .filter(edge -> mentions(edge, name))
          .forEach(edge -> spread.reach(Effect.VALUE, edge.to(), trail, Quote.of(edge.evidence())));
      head.from(caller.key(), EdgeType.WRITES)
          .flatMap(write -> head.into(write.to(), EdgeType.INFLUENCES))
          .filter(edge -> caller.key().equals(edge.operation()) && mentions(edge, name))
          .forEach(edge -> spread.reach(Effect.ROWS, edge.to(), trail, Quote.of(edge.evidence())));
      if (head.node(caller.routine()) instanceof Node.Routine outer
          && outer.kind() == RoutineKind.FUNCTION) {
        resultsUsed(outer.key(), trail.to(outer.qualifiedName()), seen);
      }
    }
  }

  private static boolean mentions(Edge edge, String name) {
    return edge.evidence().sql().toLowerCase(Locale.ROOT).contains(name);
  }

  private static List<Node.Operation> calls(Version version, Node.Routine routine) {
    return version
        .into(routine.key(), EdgeType.CALLS)
        .map(edge -> Objects.requireNonNull(version.operation(edge.from())))
        .filter(operation -> operation.kind() == OperationKind.CALL)
        .toList();
  }

  private static Optional<Evidence> firstEdited(
      List<Node.Operation> calls, Version own, Version other) {
    return calls.stream()
        .filter(call -> !own.sharesWith(other, call))
        .map(Node.Operation::evidence)
        .findFirst();
  }

  private static List<String> fingerprints(List<Node.Operation> operations) {
    return operations.stream().map(Node.Operation::fingerprint).sorted().toList();
  }

  private static Map<String, List<Node.Operation>> bodies(Version version) {
    return version
        .operations()
        .filter(operation -> operation.routine() != null)
        .collect(Collectors.groupingBy(Node.Operation::routine));
  }
}
