package dev.lineage.semantic.resolve;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The CTEs and derived tables that a value has passed, the last one first. */
public record Via(String name, @Nullable Via earlier) {

  public static List<String> names(@Nullable Via last) {
    if (last == null) {
      return List.of();
    }
    if (last.earlier == null) {
      return List.of(last.name);
    }
    List<String> names = new ArrayList<>();
    for (Via via = last; via != null; via = via.earlier) {
      names.add(via.name);
    }
    Collections.reverse(names);
    return names;
  }
}
