package dev.lineage.flow.assemble;

import dev.lineage.base.Workers;
import dev.lineage.flow.link.FieldLineage;
import dev.lineage.model.FileFacts;
import dev.lineage.model.Graph;
import dev.lineage.model.Node;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Catalog;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Layout;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Body;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;

/** The shared nodes that some edge ends at. Workers add to it from several threads. */
public final class Touched {
  private final Set<Asset> assets = ConcurrentHashMap.newKeySet();
  private final Map<String, Routine> routines = new ConcurrentHashMap<>();

  void add(Origin origin) {
    Asset asset = origin instanceof Column column ? column.touch() : (Asset) origin;
    if (!assets.contains(asset)) {
      assets.add(asset);
    }
  }

  void add(Routine routine) {
    routines.merge(
        routine.key(),
        routine,
        BinaryOperator.minBy(
            Comparator.comparing((Routine each) -> each.bodies().isEmpty())
                .thenComparing(Routine::kind)));
  }

  /** The graph of these files, with a node for all that is declared or touched. */
  public Graph graph(
      String workspace, Catalog catalog, List<FileFacts> files, FieldLineage fields) {
    Map<String, List<Body>> superseded = catalog.supersededBodies();
    catalog.declared().forEach(assets::add);
    List<Asset> sorted = assets.stream().sorted(Comparator.comparing(Asset::key)).toList();
    // An asset's key and a # open its columns' keys, and all else in an asset's key sorts later.
    List<Node.Column> columnNodes = new ArrayList<>();
    Workers.map(sorted, asset -> columns(asset, catalog)).forEach(columnNodes::addAll);
    List<Node.Field> known = fields.nodes(sorted, columnNodes);
    FieldProofs proofs = new FieldProofs(known, files);
    List<Node.Field> proven = known.stream().filter(proofs::proves).toList();
    return new Graph(
        workspace,
        Workers.map(sorted, Asset::node),
        columnNodes,
        proven,
        routines.values().stream()
            .sorted(Comparator.comparing(Routine::key))
            .map(routine -> routine.node(superseded.getOrDefault(routine.key(), List.of())))
            .toList(),
        proofs.filesWith(proven));
  }

  private static List<Node.Column> columns(Asset asset, Catalog catalog) {
    Layout layout = asset.layout(null);
    Map<Column, Node.Column> nodes = new HashMap<>();
    for (int i = 0; i < layout.entries().size(); i++) {
      Layout.Entry entry = layout.entries().get(i);
      nodes.putIfAbsent(
          entry.column(),
          entry.column().node(entry, i < layout.placed() ? Integer.valueOf(i + 1) : null));
    }
    for (Column column : asset.columns()) {
      if (column.isTouched() && !nodes.containsKey(column)) {
        nodes.put(column, column.unlisted(catalog.isDropped(column)));
      }
    }
    List<Node.Column> sorted = new ArrayList<>(nodes.values());
    sorted.sort((one, other) -> one.key().compareTo(other.key()));
    return sorted;
  }
}
