package dev.lineage.report;

import dev.lineage.graph.Edge;
import dev.lineage.graph.EdgeType;
import dev.lineage.graph.GraphIndex;
import dev.lineage.graph.Node;
import dev.lineage.mining.Dictionary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which lasting assets feed which, with the temporaries between them looked through. */
final class Flows {
  private final GraphIndex index;
  private final Map<String, List<Node.Asset>> sources = new HashMap<>();
  private final Map<String, List<Node.Asset>> targets = new HashMap<>();

  Flows(MiningMap map) {
    index = map.index;
    for (Dictionary.AssetEntry entry : map.dictionary.assets()) {
      Node.Asset asset = entry.asset();
      sources.put(asset.key(), upstream(asset));
      if (Names.lasts(asset)) {
        sources(asset)
            .forEach(
                source ->
                    targets.computeIfAbsent(source.key(), key -> new ArrayList<>()).add(asset));
      }
    }
  }

  List<Node.Asset> sources(Node.Asset asset) {
    return sources.getOrDefault(asset.key(), List.of());
  }

  List<Node.Asset> targets(Node.Asset asset) {
    return targets.getOrDefault(asset.key(), List.of());
  }

  private List<Node.Asset> upstream(Node.Asset asset) {
    Set<String> seen = new HashSet<>(Set.of(asset.key()));
    Deque<String> open = new ArrayDeque<>(seen);
    List<Node.Asset> found = new ArrayList<>();
    while (!open.isEmpty()) {
      for (Edge edge : index.to(open.remove(), EdgeType.FEEDS)) {
        Node.Asset source = index.asset(edge.from());
        if (seen.add(source.key())) {
          if (Names.lasts(source)) {
            found.add(source);
          } else {
            open.add(source.key());
          }
        }
      }
    }
    found.sort(Comparator.comparing(Node.Asset::qualifiedName));
    return found;
  }
}
