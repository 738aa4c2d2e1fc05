package dev.lineage.resolve;

import dev.lineage.catalog.Asset;
import dev.lineage.catalog.Column;
import dev.lineage.catalog.Origin;
import dev.lineage.graph.Role;
import dev.lineage.source.Span;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What was read and filtered to get a value that outlives its statement. */
public final class Trail {
  public static final Trail NONE = new Trail(Set.of(), Map.of());

  /** A filter counts once, though its fingerprint differs on each round of a loop and each call. */
  private record Site(
      Origin origin, @Nullable String field, Role role, Span span, boolean certain) {}

  private final Set<Findings.Read> reads;
  private final Map<Site, Findings.Influence> influences;

  private Trail(Set<Findings.Read> reads, Map<Site, Findings.Influence> influences) {
    this.reads = reads;
    this.influences = influences;
  }

  public static Trail of(Collection<Findings.Read> reads) {
    return new Trail(new LinkedHashSet<>(reads), Map.of());
  }

  public static Trail of(Findings findings) {
    Findings whole = findings.whole();
    if (whole.reads.isEmpty() && whole.carried.isEmpty() && whole.influences.isEmpty()) {
      return NONE;
    }
    Set<Findings.Read> reads = new LinkedHashSet<>(whole.reads);
    reads.addAll(whole.carried);
    Map<Site, Findings.Influence> influences = new LinkedHashMap<>();
    for (Findings.Influence each : whole.influences) {
      influences.putIfAbsent(
          new Site(each.origin(), each.field(), each.role(), each.span(), each.basis() == null),
          each);
    }
    return new Trail(reads, influences);
  }

  public Set<Findings.Read> reads() {
    return reads;
  }

  public Collection<Findings.Influence> influences() {
    return influences.values();
  }

  /** Without what was read from these assets, or filtered on their columns. */
  public Trail without(Collection<Asset> assets) {
    Set<Findings.Read> otherReads = new LinkedHashSet<>(reads);
    otherReads.removeIf(read -> assets.contains(read.asset()));
    Map<Site, Findings.Influence> others = new LinkedHashMap<>(influences);
    others
        .keySet()
        .removeIf(
            site -> site.origin() instanceof Column column && assets.contains(column.asset()));
    return new Trail(otherReads, others);
  }

  public Trail plus(Trail other) {
    if (reads.containsAll(other.reads)
        && influences.keySet().containsAll(other.influences.keySet())) {
      return this;
    }
    Set<Findings.Read> allReads = new LinkedHashSet<>(reads);
    allReads.addAll(other.reads);
    Map<Site, Findings.Influence> allInfluences = new LinkedHashMap<>(influences);
    other.influences.forEach(allInfluences::putIfAbsent);
    return new Trail(allReads, allInfluences);
  }
}
