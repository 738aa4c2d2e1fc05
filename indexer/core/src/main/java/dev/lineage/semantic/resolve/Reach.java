package dev.lineage.semantic.resolve;

import dev.lineage.base.Limits;
import dev.lineage.base.Lists;
import dev.lineage.model.FlowKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The parts of its origin that a flow reads.
 *
 * @param cut whether a limit made it read a whole in place of some field
 */
public record Reach(List<Part> parts, boolean cut) {
  /**
   * The origin, or a field of it at any depth. Array positions are left out.
   *
   * @param intact whether the value is that part itself, so that its fields are the part's fields
   * @param kind how a field bears on the value; for the origin itself, its flow says that
   */
  public record Part(List<String> names, boolean intact, FlowKind kind, boolean masked) {}

  /** The value is the origin. */
  public static final Reach WHOLE =
      new Reach(List.of(new Part(List.of(), true, FlowKind.IDENTITY, false)), false);

  /** The value is made from all of the origin. */
  public static final Reach USED =
      new Reach(List.of(new Part(List.of(), false, FlowKind.IDENTITY, false)), false);

  /** Recursion would lengthen a path on every round. */
  private static final int MOST_REPEATS = 3;

  /** Whether a field of this name may lie at the end of a path, within the limits. */
  public static boolean admits(List<String> path, String name) {
    return path.size() < Limits.FIELD_DEPTH && Collections.frequency(path, name) < MOST_REPEATS;
  }

  public boolean namesFields() {
    return Lists.any(parts, part -> !part.names.isEmpty());
  }

  boolean isIntact() {
    return Lists.any(parts, Part::intact);
  }

  /** One field further in, by a flow of this kind. */
  Reach step(String name, FlowKind kind, boolean masked) {
    boolean refused = parts.stream().anyMatch(part -> part.intact && !admits(part.names, name));
    Reach further =
        map(
            part -> {
              if (!part.intact || !admits(part.names, name)) {
                return new Part(part.names, false, part.kind, part.masked);
              }
              List<String> names = new ArrayList<>(part.names);
              names.add(name);
              return part.names.isEmpty()
                  ? new Part(names, true, kind, masked)
                  : new Part(names, true, part.kind, part.masked);
            });
    return refused ? new Reach(further.parts, true) : further;
  }

  /** As part of an expression, which may keep the value's shape. */
  Reach into(FlowKind kind, boolean masks, boolean keeps) {
    if (!cut && !namesFields()) {
      return keeps ? this : USED;
    }
    return map(
        part ->
            part.names.isEmpty()
                ? new Part(part.names, part.intact && keeps, part.kind, part.masked)
                : new Part(
                    part.names, part.intact && keeps, part.kind.or(kind), part.masked || masks));
  }

  /** These parts of what another flow brings, as parts of that flow's origin. */
  Reach within(Flow source, FlowKind kind, boolean masks) {
    Reach all = null;
    for (Part part : parts) {
      Reach own = source.reach();
      for (String name : part.names) {
        own = own.step(name, source.kind(), source.masked());
      }
      own =
          part.names.isEmpty()
              ? own.into(kind, masks, part.intact)
              : own.into(part.kind, part.masked, part.intact);
      all = all == null ? own : all.plus(own);
    }
    return all == null ? USED : cut ? new Reach(all.parts, true) : all;
  }

  private Reach map(UnaryOperator<Part> change) {
    return new Reach(parts.stream().map(change).distinct().toList(), cut);
  }

  public Reach plus(Reach other) {
    if (equals(other)) {
      return this;
    }
    Set<Part> all = new LinkedHashSet<>(parts);
    all.addAll(other.parts);
    if (all.size() <= Limits.FIELDS) {
      return new Reach(List.copyOf(all), cut || other.cut);
    }
    List<Part> first = new ArrayList<>(USED.parts);
    all.stream()
        .filter(part -> !USED.parts.contains(part))
        .limit(Limits.FIELDS - 1)
        .forEach(first::add);
    return new Reach(first, true);
  }
}
