package dev.lineage.model;

import dev.lineage.base.Fingerprint;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one type of edge. A fingerprint stands for meaning: it is blind to
 * formatting, comments, aliases and the names of CTEs.
 */
public sealed interface Detail {
  Detail NONE = new None();

  /** For the edges that have nothing of their own. */
  record None() implements Detail {}

  /**
   * WRITES. The fingerprint is that of all that decides the rows: filters, joins, grouping.
   *
   * @param windows the same for the rows under the window functions of each SELECT that has any
   * @param renames those of an ALTER
   * @param columns the keys of the columns that a CREATE gives, if its asset has other declarations
   * @param assigned the key of a column for each branch of a MERGE that sets it
   */
  record Write(
      WriteMode mode,
      String fingerprint,
      boolean superseded,
      List<Long> windows,
      List<Rename> renames,
      List<String> columns,
      List<String> assigned)
      implements Detail {}

  /** A column's keys before and after. Either may be missing from the graph. */
  record Rename(String from, String to) {}

  /**
   * MAPS_TO and FIELD_MAPS_TO. The path leads into a struct or JSON source; masking is a hash or
   * count on the way. A copy lists the keys of the source's fields that it leaves out.
   */
  record Mapping(
      FlowKind kind,
      List<String> via,
      @Nullable String path,
      boolean masking,
      Calculation calculation,
      Fields fields,
      List<String> leavesOut)
      implements Detail {}

  /** What a mapping does with the fields of its ends, from the least exact to the most. */
  enum Fields {
    /** All of its source bears on all of its target. */
    WHOLE,
    /** Each field goes to the one of its name. */
    COPY,
    /** As a copy, where this FIELD_MAPS_TO only restates the copy of what holds its ends. */
    CARRIED,
    /** FIELD_MAPS_TO edges say all that this MAPS_TO says. */
    BY_FIELD
  }

  /**
   * USES and INFLUENCES. A comparison with a value has both operator and value. INFLUENCES has the
   * fingerprint of its predicate, and the keys of the fields that it tests if it tests nothing else
   * of its column.
   */
  record Usage(
      Role role,
      @Nullable String operator,
      @Nullable String value,
      boolean decides,
      long meaning,
      List<String> fields)
      implements Detail {
    private static final Map<Role, Usage> PLAIN = new EnumMap<>(Role.class);

    static {
      for (Role role : Role.values()) {
        PLAIN.put(role, new Usage(role, null, null, false, 0, List.of()));
      }
    }

    /** A use that compares nothing, as most do. */
    public static Usage of(Role role) {
      return Objects.requireNonNull(PLAIN.get(role));
    }

    public @Nullable String fingerprint() {
      return decides ? Fingerprint.hex(meaning) : null;
    }
  }

  /** DEFINES. It is positional when an INSERT with no column list chose the column. */
  record Definition(long meaning, boolean positional) implements Detail {
    public String fingerprint() {
      return Fingerprint.hex(meaning);
    }
  }

  /** FEEDS into an exposure whose INFLUENCES name all the columns that it shows of the source. */
  record ByColumn() implements Detail {}

  /** JOINS: inner, left, right, full, semi, anti or asof. */
  record Join(String joinType) implements Detail {}
}
