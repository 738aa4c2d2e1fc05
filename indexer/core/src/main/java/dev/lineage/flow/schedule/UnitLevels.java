package dev.lineage.flow.schedule;

import dev.lineage.flow.interpret.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;

/** Sorts units into levels, each of which needs only those before it. */
final class UnitLevels {
  private UnitLevels() {}

  /** The units of a cycle stand together, in the order of their files. Any other stands alone. */
  static Collection<List<List<Unit>>> of(List<Unit> units, Function<Unit, List<Unit>> needs) {
    Map<Unit, Unit> leaders = new HashMap<>();
    Graph<Unit, DefaultEdge> all = graph(units, needs, unit -> unit);
    for (Set<Unit> cycle : new KosarajuStrongConnectivityInspector<>(all).stronglyConnectedSets()) {
      if (cycle.size() > 1) {
        cycle.forEach(unit -> leaders.put(unit, cycle.iterator().next()));
      }
    }
    UnaryOperator<Unit> leader = unit -> leaders.getOrDefault(unit, unit);
    Graph<Unit, DefaultEdge> order = leaders.isEmpty() ? all : graph(units, needs, leader);
    Map<Unit, Integer> depths = new HashMap<>();
    new TopologicalOrderIterator<>(order)
        .forEachRemaining(
            unit ->
                Graphs.successorListOf(order, unit)
                    .forEach(
                        next -> depths.merge(next, depths.getOrDefault(unit, 0) + 1, Math::max)));
    Map<Integer, List<List<Unit>>> levels = new TreeMap<>();
    units.stream()
        .collect(Collectors.groupingBy(leader, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (first, group) ->
                levels
                    .computeIfAbsent(depths.getOrDefault(first, 0), unused -> new ArrayList<>())
                    .add(group));
    return levels.values();
  }

  /** Edges lead from what is needed to what needs it. */
  private static Graph<Unit, DefaultEdge> graph(
      List<Unit> units, Function<Unit, List<Unit>> needs, UnaryOperator<Unit> leader) {
    Graph<Unit, DefaultEdge> graph = new DefaultDirectedGraph<>(null, DefaultEdge::new, false);
    for (Unit unit : units) {
      Unit to = leader.apply(unit);
      needs.apply(unit).stream()
          .map(leader)
          .filter(from -> !from.equals(to))
          .forEach(from -> Graphs.addEdgeWithVertices(graph, from, to));
    }
    return graph;
  }
}
