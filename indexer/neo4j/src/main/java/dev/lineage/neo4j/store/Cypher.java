package dev.lineage.neo4j.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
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
    return FILES.computeIfAbsent(path, Cypher::load);
  }

  private static String load(String path) {
    try (InputStream in = Cypher.class.getResourceAsStream(path + ".cypher")) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
