package dev.lineage.lineage;

import dev.lineage.dialect.Dialect;
import dev.lineage.resolve.Held;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each variable holds at one point of a script, by its name in lower case. */
final class Memory {
  private final Map<String, Held> variables;
  private final Dialect dialect;

  Memory(Dialect dialect) {
    this(new HashMap<>(), dialect);
  }

  private Memory(Map<String, Held> variables, Dialect dialect) {
    this.variables = variables;
    this.dialect = dialect;
  }

  Memory copy() {
    return new Memory(new HashMap<>(variables), dialect);
  }

  @Nullable Held get(String name) {
    return variables.get(name);
  }

  /** Null forgets the variable. */
  void put(String name, @Nullable Held held) {
    if (held == null) {
      variables.remove(name);
    } else {
      variables.put(name, held);
    }
  }

  /** Takes in what another way through the script leaves, and says whether that adds anything. */
  @SuppressWarnings("ReferenceEquality") // A variable that neither way touched is the same object.
  boolean absorb(Memory other) {
    boolean grew = false;
    for (Map.Entry<String, Held> entry : other.variables.entrySet()) {
      Held own = variables.get(entry.getKey());
      if (own != entry.getValue()) {
        Held either = own == null ? entry.getValue() : own.or(entry.getValue(), dialect);
        grew |= either.weight() > (own == null ? 0 : own.weight());
        variables.put(entry.getKey(), either);
      }
    }
    return grew;
  }
}
