package dev.lineage.dbt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of the relations that templates have asked about so far. */
@FunctionalInterface
interface Layouts {
  Dbt.Layout UNKNOWN = new Dbt.Layout(List.of(), false);

  /** Null if the relation has yet to be traced. */
  Dbt.@Nullable Layout of(Relation relation);
}
