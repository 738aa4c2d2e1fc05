package dev.lineage.diff;

import dev.lineage.graph.Detail;
import dev.lineage.graph.Edge;
import dev.lineage.graph.EdgeType;
import dev.lineage.graph.Node;
import dev.lineage.graph.WriteMode;
import dev.lineage.source.ProblemCode;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the statements that worked before a change, or are new, and will fail after it. */
final class Breakages {
  private static final Set<ProblemCode> FATAL =
      EnumSet.of(
          ProblemCode.UNKNOWN_COLUMN,
          ProblemCode.AMBIGUOUS_COLUMN,
          ProblemCode.AMBIGUOUS_NAME,
          ProblemCode.COLUMN_COUNT_MISMATCH,
          ProblemCode.DBT_UNKNOWN_REF);

  private final Delta delta;
  private final Version head;
  private final Map<String, List<Node.Named>> undeclared;
  private final Map<String, Finding> findings = new LinkedHashMap<>();
  private final Set<String> broken = new HashSet<>();
  private final Set<String> stillUsed = new HashSet<>();

  Breakages(Delta delta, List<Node.Diagnostic> fresh) {
    this.delta = delta;
    head = delta.head();
    undeclared =
        Stream.<Node.Named>concat(
                head.graph().assets().stream().filter(asset -> !asset.declared()),
                head.graph().routines().stream().filter(routine -> !routine.declared()))
            .collect(Collectors.groupingBy(node -> Delta.lastName(node.qualifiedName())));
    for (Change change : delta.changes()) {
      if (change.subject() == Change.Subject.ASSET
          && change.kind() == Change.Kind.REMOVED
          && delta.base().node(change.key()) instanceof Node.Asset asset
          && asset.declared()) {
        referencesTo(asset, delta.trail(change));
      }
    }
    for (Node.Routine routine : delta.removedRoutines()) {
      String name = routine.qualifiedName();
      referencesTo(routine, Trail.from(name, Trail.Cause.of(name + " was removed")));
    }
    Set<String> explained = Set.copyOf(broken);
    for (Node.Diagnostic diagnostic : fresh) {
      Node.Operation operation = head.operation(diagnostic.operation());
      boolean repeats =
          diagnostic.code() == ProblemCode.DBT_UNKNOWN_REF
              && explained.contains(diagnostic.operation());
      if (operation != null && FATAL.contains(diagnostic.code()) && !repeats) {
        explain(operation, diagnostic);
      }
    }
  }

  static boolean isFatal(ProblemCode code) {
    return FATAL.contains(code);
  }

  Collection<Finding> findings() {
    return findings.values();
  }

  boolean isBroken(Node.Operation operation) {
    return broken.contains(operation.key());
  }

  /** Whether a statement breaks for want of the asset, column or routine with this key. */
  boolean isStillUsed(String key) {
    return stillUsed.contains(key);
  }

  private void referencesTo(Node.Named gone, Trail trail) {
    for (Node.Named stray :
        undeclared.getOrDefault(Delta.lastName(gone.qualifiedName()), List.of())) {
      if (!standsFor(stray, gone)) {
        continue;
      }
      Stream.of(EdgeType.READS, EdgeType.WRITES, EdgeType.CALLS, EdgeType.RUNS_AFTER)
          .flatMap(type -> head.into(stray.key(), type))
          .filter(edge -> !(edge.detail() instanceof Detail.Write w && w.mode() == WriteMode.DROP))
          .forEach(edge -> stillRefers(edge, gone, trail));
    }
  }

  /** A short name was linked to the declaration, and becomes a node of its own without it. */
  private boolean standsFor(Node.Named stray, Node.Named gone) {
    return stray.key().equals(gone.key())
        || (stray.label().equals(gone.label())
            && delta.base().node(stray.key()) == null
            && ("." + gone.qualifiedName()).endsWith("." + stray.qualifiedName()));
  }

  private void stillRefers(Edge edge, Node.Named gone, Trail trail) {
    Node.Operation operation = head.operation(edge.from());
    stillUsed.add(gone.key());
    if (operation == null) {
      Finding.Subject task = head.subject(edge.from());
      add(edge.from(), Finding.of(Effect.BREAKS, task, trail, Quote.of(edge.evidence())));
    } else {
      add(operation.key(), head.about(operation, Effect.BREAKS, trail, edge.evidence()));
    }
  }

  private void explain(Node.Operation operation, Node.Diagnostic diagnostic) {
    List<Change> causes = causes(operation, diagnostic).toList();
    causes.stream()
        .flatMap(cause -> delta.ancestry(cause).stream())
        .filter(cause -> cause.kind() == Change.Kind.REMOVED)
        .forEach(cause -> stillUsed.add(cause.key()));
    Trail trail =
        causes.isEmpty()
            ? Trail.from(
                head.subject(operation).qualifiedName(), Trail.Cause.of(diagnostic.message()))
            : delta.trail(causes.get(0)).adding(consequence(diagnostic));
    add(operation.key(), head.about(operation, Effect.BREAKS, trail, diagnostic.evidence()));
  }

  private Stream<Change> causes(Node.Operation operation, Node.Diagnostic diagnostic) {
    String name = Delta.lastName(diagnostic.evidence().sql());
    Stream<Change> nearby = head.touched(operation).distinct().flatMap(delta::columnsCameOrWent);
    return switch (diagnostic.code()) {
      case UNKNOWN_COLUMN -> {
        List<Change> lost = nearby.filter(change -> is(change, Change.Kind.REMOVED, name)).toList();
        List<Change> cited =
            lost.stream().filter(c -> c.qualifiedName().equals(diagnostic.subject())).toList();
        yield (cited.isEmpty() ? lost : cited).stream();
      }
      case AMBIGUOUS_COLUMN -> nearby.filter(change -> is(change, Change.Kind.ADDED, name));
      case COLUMN_COUNT_MISMATCH -> nearby;
      case AMBIGUOUS_NAME ->
          delta.changes().stream()
              .filter(change -> change.subject() == Change.Subject.ASSET)
              .filter(change -> is(change, Change.Kind.ADDED, name));
      default -> Stream.empty();
    };
  }

  private static boolean is(Change change, Change.Kind kind, String name) {
    return change.kind() == kind && Delta.lastName(change.qualifiedName()).equals(name);
  }

  private static String consequence(Node.Diagnostic diagnostic) {
    return switch (diagnostic.code()) {
      case AMBIGUOUS_COLUMN, AMBIGUOUS_NAME ->
          ", so " + diagnostic.evidence().sql() + " is ambiguous";
      case COLUMN_COUNT_MISMATCH -> ", so the numbers of columns differ";
      default -> "";
    };
  }

  /** A statement gets one row for each cause, however often it names it. */
  private void add(String statement, Finding finding) {
    broken.add(statement);
    findings.putIfAbsent(statement + " " + finding.trail().cause().text(), finding);
  }
}
