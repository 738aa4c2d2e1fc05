package dev.lineage.lineage;

import dev.lineage.dialect.Dialect;
import dev.lineage.outline.Layered;
import dev.lineage.resolve.Held;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each variable holds at one point of a script, by its name in lower case. */
final class Memory {
  private final Layered<Held> variables;
  private final Dialect dialect;

  Memory(Dialect dialect) {
    this(new Layered<>(), dialect);
  }

  private Memory(Layered<Held> variables, Dialect dialect) {
    this.variables = variables;
    this.dialect = dialect;
  }

  /** The memory for one way onwards, whose changes stay its own. */
  Memory branch() {
    return new Memory(variables.branch(), dialect);
  }

  @Nullable Held get(String name) {
    return variables.get(name);
  }

  /** Null forgets the variable. */
  void put(String name, @Nullable Held held) {
    variables.put(name, held);
  }

  /**
   * Goes on from the end of any one of its branches, and says whether a variable holds more than it
   * did.
   */
  @SuppressWarnings("ReferenceEquality") // A variable that a branch left alone is the same object.
  boolean join(List<Memory> ends) {
    Map<String, Held> joined = new LinkedHashMap<>();
    for (String name :
        ends.stream().flatMap(end -> end.variables.changed().stream()).distinct().toList()) {
      ends.stream()
          .map(end -> end.get(name))
          .filter(Objects::nonNull)
          .reduce((one, other) -> one == other ? one : one.or(other, dialect))
          .ifPresent(either -> joined.put(name, either));
    }
    boolean grew =
        joined.entrySet().stream()
            .anyMatch(
                entry ->
                    entry.getValue().weight()
                        > Objects.requireNonNullElse(get(entry.getKey()), Held.NOTHING).weight());
    joined.forEach(variables::put);
    return grew;
  }
}
