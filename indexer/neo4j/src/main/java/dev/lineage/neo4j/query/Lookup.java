package dev.lineage.neo4j.query;

import dev.lineage.neo4j.store.Cypher;
import java.util.Locale;

/**
 * What {@code impact}, {@code trace} and {@code show} ask of a stored graph. The Cypher file of
 * each name says what its parameters and rows are.
 */
public enum Lookup {
  ANY,
  ASSETS,
  FIELDS,
  NAMED,
  NEIGHBOURS,
  LAST_PARTS,
  GAPS,
  DEFINITIONS,
  ROUTINE_DEFINITIONS,
  LAST_RUNS;

  public String cypher() {
    String own = file(name().toLowerCase(Locale.ROOT).replace('_', '-'));
    return switch (this) {
      case ASSETS, FIELDS, NAMED, NEIGHBOURS -> own + file("item");
      case ANY, LAST_PARTS, GAPS, DEFINITIONS, ROUTINE_DEFINITIONS, LAST_RUNS -> own;
    };
  }

  private static String file(String name) {
    return Cypher.at("/dev/lineage/neo4j/query/" + name);
  }
}
