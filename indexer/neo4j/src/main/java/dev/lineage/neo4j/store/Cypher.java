package dev.lineage.neo4j.store;

import dev.lineage.base.BundledText;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statements in {@code cypher/}. */
public final class Cypher {
  private static final Map<String, String> FILES = new ConcurrentHashMap<>();

  private Cypher() {}

  /** The text of {@code cypher/NAME.cypher}. */
  public static String named(String name) {
    return at("/cypher/" + name);
  }

  /** The text of a resource, by its whole path less {@code .cypher}. */
  public static String at(String path) {
    return FILES.computeIfAbsent(path, key -> BundledText.read(Cypher.class, key + ".cypher"));
  }
}
