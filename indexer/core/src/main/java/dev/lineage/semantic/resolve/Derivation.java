package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import dev.lineage.base.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that a value has passed, from the last one back. Ways that fork and meet again
 * share what lies before the fork, so a derivation is no larger than the work that made it. For the
 * same reason two are compared by their fingerprints.
 */
public final class Derivation {
  /** An expression, with the CTE, derived table, variable or function that it stands in. */
  public record Stage(Span site, @Nullable String scope) {}

  /**
   * The expressions in the order of their calculation.
   *
   * @param cut whether the earliest are left out
   */
  public record Stages(List<Stage> list, boolean cut) {}

  /** The scope of an expression that belongs to its statement, whatever reads it. */
  static final String STATEMENT = "";

  /** Loops and recursion pass one expression many times. */
  private static final int MOST_VISITS = 10 * Limits.STEPS;

  /** Null where this only joins two ways. */
  private final @Nullable Span site;

  /** Null while it is that of the expression which reads this one. */
  private final @Nullable String scope;

  /** Whether it is a step of its own even inside the text of the next. */
  private final boolean apart;

  private final @Nullable Derivation earlier;
  private final @Nullable Derivation beside;
  private final long fingerprint;

  private Derivation(
      @Nullable Span site,
      @Nullable String scope,
      boolean apart,
      @Nullable Derivation earlier,
      @Nullable Derivation beside) {
    this.site = site;
    this.scope = scope;
    this.apart = apart;
    this.earlier = earlier;
    this.beside = beside;
    long own =
        site == null
            ? 0
            : Fingerprint.mix(Fingerprint.mix(site.text().hashCode(), site.start()), site.end());
    fingerprint =
        Fingerprint.mix(
            Fingerprint.mix(
                Fingerprint.mix(own, Objects.hashCode(scope)),
                earlier == null ? 0 : earlier.fingerprint),
            beside == null ? 0 : beside.fingerprint);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Derivation that && fingerprint == that.fingerprint;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fingerprint);
  }

  /** One expression further. It takes the place of one that is only a part of it. */
  static Derivation then(@Nullable Derivation before, Span expression) {
    return new Derivation(
        expression, null, false, before == null ? null : before.before(expression), null);
  }

  /** What of this comes before an expression that reads it. */
  @Nullable Derivation before(Span expression) {
    return isPartOf(expression) ? earlier : this;
  }

  private boolean isPartOf(Span whole) {
    return site != null
        && !apart
        && site.text().equals(whole.text())
        && site.start() >= whole.start()
        && site.end() <= whole.end();
  }

  /** The expressions of both. */
  static @Nullable Derivation both(@Nullable Derivation one, @Nullable Derivation other) {
    if (one == null || other == null || one.equals(other)) {
      return one == null ? other : one;
    }
    if (one.site == null || !one.site.equals(other.site)) {
      return new Derivation(null, null, false, one, other);
    }
    return Objects.equals(one.earlier, other.earlier)
        ? one
        : one.from(new Derivation(null, null, false, one.earlier, other.earlier));
  }

  /** The same last expression, which also reads what the other gives. */
  Derivation after(@Nullable Derivation other) {
    return other == null
        ? this
        : site == null
            ? new Derivation(null, scope, apart, other, this)
            : from(earlier == null ? other : new Derivation(null, null, false, other, earlier));
  }

  private Derivation from(Derivation before) {
    return new Derivation(site, scope, apart, before, null);
  }

  /**
   * This derivation as it leaves a scope. The first name that it is given stays.
   *
   * @param name null for a subquery that has none
   */
  Derivation leaving(@Nullable String name) {
    return scope != null ? this : new Derivation(site, name, true, earlier, beside);
  }

  /** Whether a last expression holds quoted text. */
  boolean quotes() {
    return stages().list.stream()
        .anyMatch(
            stage ->
                stage.scope == null && StringUtils.containsAny(stage.site.sql(), '\'', '"', '$'));
  }

  public Stages stages() {
    if (site != null && earlier == null && beside == null) {
      return new Stages(
          List.of(new Stage(site, scope == null || scope.isEmpty() ? null : scope)), false);
    }
    Listing listing = new Listing();
    listing.add(this, STATEMENT);
    return new Stages(listing.stages, listing.cut);
  }

  private static final class Listing {
    final List<Stage> stages = new ArrayList<>();
    final Set<Derivation> visited = new HashSet<>();
    final Set<Span> sites = new HashSet<>();
    boolean cut;

    void add(@Nullable Derivation node, String outer) {
      if (node == null || !visited.add(node)) {
        return;
      }
      Span site = node.site;
      boolean fresh = site != null && !sites.contains(site);
      if (visited.size() > MOST_VISITS || (fresh && sites.size() > Limits.STEPS)) {
        cut = true;
        return;
      }
      String scope = Objects.requireNonNullElse(node.scope, outer);
      if (site != null) {
        sites.add(site);
      }
      add(node.earlier, scope);
      add(node.beside, scope);
      if (site != null && fresh) {
        stages.add(new Stage(site, scope.isEmpty() ? null : scope));
      }
    }
  }
}
