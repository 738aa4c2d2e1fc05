package dev.lineage.semantic.resolve;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The relations of a FROM clause, in the shape of its joins. */
public sealed interface Frame {

  /** A field as found in a frame. The key of a USING join belongs to no one binding. */
  record Hit(Field field, @Nullable Binding binding) {}

  /** One relation. A hidden one answers only to its name, as {@code excluded} does. */
  record Single(Binding binding, boolean hidden) implements Frame {}

  /**
   * Two frames joined.
   *
   * @param keys the fields that USING or NATURAL merges
   */
  record Joined(Frame left, Frame right, List<Field> keys) implements Frame {
    boolean merges(String id) {
      return key(id) != null;
    }

    private @Nullable Field key(String id) {
      for (int i = 0; i < keys.size(); i++) {
        if (keys.get(i).id().equals(id)) {
          return keys.get(i);
        }
      }
      return null;
    }
  }

  static Frame of(Binding binding) {
    return new Single(binding, false);
  }

  static Frame beside(@Nullable Frame left, Frame right) {
    return left == null ? right : new Joined(left, right, List.of());
  }

  /** Adds the fields that are known by a bare name. */
  default void known(String id, List<Hit> hits) {
    if (this instanceof Single single) {
      Field field = single.hidden() ? null : single.binding().relation().known(id);
      if (field != null) {
        hits.add(new Hit(field, single.binding()));
      }
    } else if (this instanceof Joined joined) {
      Field key = joined.key(id);
      if (key != null) {
        hits.add(new Hit(key, null));
        return;
      }
      joined.left().known(id, hits);
      joined.right().known(id, hits);
    }
  }

  /** Its relations from left to right. */
  default List<Binding> bindings(boolean hiddenToo) {
    List<Binding> bindings = new ArrayList<>();
    collect(this, hiddenToo, bindings);
    return bindings;
  }

  private static void collect(Frame frame, boolean hiddenToo, List<Binding> bindings) {
    if (frame instanceof Joined joined) {
      collect(joined.left(), hiddenToo, bindings);
      collect(joined.right(), hiddenToo, bindings);
    } else if (frame instanceof Single single && (hiddenToo || !single.hidden())) {
      bindings.add(single.binding());
    }
  }

  /** Whether every relation that a bare name may belong to has a known layout. */
  default boolean complete() {
    if (this instanceof Joined joined) {
      return joined.left().complete() && joined.right().complete();
    }
    return this instanceof Single single
        && (single.hidden() || single.binding().relation().complete());
  }

  default List<Flow> rows() {
    List<Flow> rows = new ArrayList<>();
    for (Binding binding : bindings(false)) {
      List<Flow> own = binding.relation().rows();
      for (int i = 0; i < own.size(); i++) {
        rows.add(own.get(i).assuming(binding.basis()));
      }
    }
    return Flow.distinct(rows);
  }
}
