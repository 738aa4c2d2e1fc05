package dev.lineage.report;

import dev.lineage.graph.AssetKind;
import dev.lineage.graph.Edge;
import dev.lineage.graph.GraphIndex;
import dev.lineage.graph.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Shows assets and objects on the page, as links to their entries. */
final class Names {
  private final GraphIndex index;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, String> assetAnchors = new HashMap<>();
  private final IdentityHashMap<SqlObject, String> objectAnchors = new IdentityHashMap<>();
  private final Map<String, SqlObject> objectsByKey = new HashMap<>();

  Names(MiningMap map) {
    index = map.index;
    map.graph
        .assets()
        .forEach(asset -> assetAnchors.put(asset.key(), newAnchor("a-" + asset.name())));
    for (SqlObject object : map.objects) {
      object.operations().forEach(operation -> objectsByKey.put(operation, object));
      objectsByKey.putIfAbsent(object.key(), object);
      if (object.acts(index)) {
        objectAnchors.put(
            object, newAnchor("o-" + StringUtils.substringAfterLast("." + object.name(), '.')));
      }
    }
  }

  private String newAnchor(String name) {
    String slug = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
    String anchor = slug;
    for (int n = 2; !taken.add(anchor); n++) {
      anchor = slug + "--" + n;
    }
    return anchor;
  }

  /** Whether an asset outlives the job that writes it. */
  static boolean lasts(Node.Asset asset) {
    return !asset.temporary() && asset.kind() != AssetKind.RESULT;
  }

  /** The database and schema of an asset, or what kind of thing it is if it has neither. */
  static String schema(Node.Asset asset) {
    if (!lasts(asset) || asset.kind() == AssetKind.FILE) {
      return asset.temporary()
          ? "(temporary)"
          : asset.kind() == AssetKind.FILE ? "(files)" : "(query results)";
    }
    String name = asset.qualifiedName();
    int dot = name.endsWith("\"") ? name.lastIndexOf(".\"") : name.lastIndexOf('.');
    return dot < 0 ? "(no schema)" : name.substring(0, dot);
  }

  String anchor(Node.Asset asset) {
    return "<a id=\"" + assetAnchors.get(asset.key()) + "\"></a>";
  }

  String anchor(SqlObject object) {
    return "<a id=\"" + objectAnchors.get(object) + "\"></a>";
  }

  String link(Node.Asset asset) {
    return link(asset, asset.qualifiedName());
  }

  String link(Node.Asset asset, String label) {
    return link(label, assetAnchors.get(asset.key()));
  }

  String link(Node.Column column) {
    return link(index.asset(column.key()), brief(column));
  }

  String link(SqlObject object) {
    return link(object.name(), objectAnchors.get(object));
  }

  private static String link(String label, @Nullable String anchor) {
    return anchor == null
        ? Markdown.text(label)
        : "[" + Markdown.text(label) + "](#" + anchor + ")";
  }

  /**
   * The object that a READS or WRITES comes from: by its file, if its name would only repeat the
   * asset's.
   */
  String object(Edge edge) {
    SqlObject object = objectsByKey.get(edge.from());
    return object == null
        ? Markdown.place(edge.evidence())
        : link(
            object.key().equals(edge.to()) ? object.file() : object.name(),
            objectAnchors.get(object));
  }

  String routine(String key) {
    return link(index.name(key), objectAnchors.get(objectsByKey.get(key)));
  }

  /** A column by its asset's own name and its own, which is enough beside a link to the asset. */
  String brief(Node.Column column) {
    return index.asset(column.key()).name() + "." + column.name();
  }
}
