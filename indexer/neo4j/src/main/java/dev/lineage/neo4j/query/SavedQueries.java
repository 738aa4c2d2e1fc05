package dev.lineage.neo4j.query;

import dev.lineage.base.BundledText;
import dev.lineage.base.UsageException;
import dev.lineage.base.text.Escape;
import dev.lineage.base.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The files of {@code queries/}, as {@code queries/index.txt} lists and groups them. */
public final class SavedQueries {
  private static final List<SavedQuery> ALL = load();

  private SavedQueries() {}

  public static List<SavedQuery> all() {
    return ALL;
  }

  /** The query with this name, which may be written as its file is. */
  public static SavedQuery named(String name) {
    String wanted = name.toLowerCase(Locale.ROOT).replaceAll("^queries/|\\.cypher$", "");
    return ALL.stream()
        .filter(query -> query.name().equals(wanted))
        .findFirst()
        .orElseThrow(() -> unknown(name));
  }

  private static UsageException unknown(String name) {
    String nearest = Words.nearest(name, ALL.stream().map(SavedQuery::name).toList()).orElseThrow();
    return new UsageException(
        "no saved query is called %s. Did you mean %s? `lineage query` lists them."
            .formatted(Escape.terminal(name), nearest));
  }

  private static List<SavedQuery> load() {
    List<SavedQuery> queries = new ArrayList<>();
    String group = "";
    for (String line : resource("/queries/index.txt").lines().toList()) {
      if (line.startsWith("[")) {
        group = line.substring(1, line.length() - 1);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        queries.add(SavedQuery.parse(line, group, resource("/queries/" + line + ".cypher")));
      }
    }
    return List.copyOf(queries);
  }

  static String resource(String path) {
    return BundledText.read(SavedQueries.class, path);
  }
}
