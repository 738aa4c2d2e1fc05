package dev.lineage.lineage;

import dev.lineage.resolve.Held;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a routine gives back, in terms of its parameters.
 *
 * @param outputs what its output parameters hold at the end, by their index
 */
record Summary(@Nullable Held returned, Map<Integer, Held> outputs) {

  int weight() {
    return (returned == null ? 0 : 1 + returned.weight())
        + outputs.values().stream().mapToInt(Held::weight).sum();
  }
}
