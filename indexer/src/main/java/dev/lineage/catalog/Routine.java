package dev.lineage.catalog;

import dev.lineage.graph.Node;
import dev.lineage.graph.RoutineKind;
import dev.lineage.outline.Body;
import dev.lineage.source.Evidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A routine's identity.
 *
 * @param bodies its definitions that stand, in order; empty if it is only called
 */
public record Routine(
    String key, String qualifiedName, String name, RoutineKind kind, List<Body> bodies) {

  public Node.Routine node() {
    Evidence definition =
        bodies.isEmpty() ? null : bodies.get(bodies.size() - 1).header().span().nodeEvidence();
    return new Node.Routine(key, qualifiedName, name, kind, definition);
  }

  /**
   * What a call refers to: no routine for a built-in function, several for overloads that fit
   * alike.
   *
   * @param basis how it was deduced, if the name alone did not say
   */
  public record Match(List<Routine> routines, @Nullable String basis) {
    public static final Match NONE = new Match(List.of(), null);

    /** The definitions that the call is known to run. */
    public List<Body> bodies() {
      return routines.size() == 1 ? routines.get(0).bodies() : List.of();
    }
  }
}
