package dev.lineage.resolve;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What was read and filtered to get a value that outlives its statement. */
public record Trail(Set<Findings.Read> reads, Set<Findings.Influence> influences) {
  public static final Trail NONE = new Trail(Set.of(), Set.of());

  public static Trail of(Findings findings) {
    Findings whole = findings.whole();
    return NONE.plus(whole.reads)
        .plus(whole.carried)
        .plus(new Trail(Set.of(), new LinkedHashSet<>(whole.influences)));
  }

  private Trail plus(List<Findings.Read> more) {
    return plus(new Trail(new LinkedHashSet<>(more), Set.of()));
  }

  public Trail plus(Trail other) {
    if (reads.containsAll(other.reads) && influences.containsAll(other.influences)) {
      return this;
    }
    return new Trail(union(reads, other.reads), union(influences, other.influences));
  }

  private static <T> Set<T> union(Set<T> one, Set<T> other) {
    Set<T> both = new LinkedHashSet<>(one);
    both.addAll(other);
    return both;
  }
}
