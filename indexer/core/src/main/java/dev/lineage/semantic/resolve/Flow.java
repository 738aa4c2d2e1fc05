package dev.lineage.semantic.resolve;

import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a value depends on an origin.
 *
 * @param site the evidence; null until something names the column
 * @param computed whether the site is more than a bare column or a star
 * @param basis what it was deduced from, if it was not simply read
 * @param derivation the expressions on the way, up to the site; null if there are none
 * @param reach which of the origin's fields it reads, of which the path shows one as written
 */
public record Flow(
    Origin origin,
    FlowKind kind,
    @Nullable Span site,
    boolean computed,
    @Nullable Via via,
    @Nullable String path,
    boolean masked,
    @Nullable String basis,
    @Nullable Derivation derivation,
    Reach reach) {

  /** A loop that steps into a value would lengthen its path on every round. */
  private static final int LONGEST_PATH = 200;

  /** So many flows are compared in pairs sooner than they are hashed. */
  private static final int FEW = 12;

  private static final Pattern FIRST_FIELD = Pattern.compile("(?:\\[[^]]*])*+\\.?([^.\\[]+)");

  public static Flow from(Origin origin) {
    return new Flow(
        origin,
        origin.plain() instanceof Asset ? FlowKind.ROWSET : FlowKind.IDENTITY,
        null,
        false,
        null,
        null,
        false,
        null,
        null,
        origin.plain() instanceof Asset ? Reach.USED : Reach.WHOLE);
  }

  public Flow withOrigin(Origin other) {
    return new Flow(other, kind, site, computed, via, path, masked, basis, derivation, reach);
  }

  Flow namedAt(Span span) {
    return site != null
        ? this
        : new Flow(origin, kind, span, false, via, path, masked, basis, derivation, reach);
  }

  /** This flow as part of an expression, which may keep the shape of its value. */
  Flow into(Span expression, FlowKind step, boolean masks, boolean keeps) {
    return new Flow(
        origin,
        kind.or(step),
        expression,
        true,
        via,
        path,
        masked || masks,
        basis,
        Derivation.then(derivation, expression),
        reach.into(step, masks, keeps));
  }

  public Flow through(String relation) {
    return new Flow(
        origin,
        kind,
        site,
        computed,
        new Via(relation, via),
        path,
        masked,
        basis,
        derivation == null ? null : derivation.leaving(relation),
        reach);
  }

  /** This flow as it leaves a variable or function of this name, or a subquery with none. */
  Flow leaving(@Nullable String scope) {
    return derivation == null ? this : derived(derivation.leaving(scope));
  }

  Flow derived(@Nullable Derivation how) {
    return new Flow(origin, kind, site, computed, via, path, masked, basis, how, reach);
  }

  public Flow assuming(@Nullable String reason) {
    return reason == null || basis != null
        ? this
        : new Flow(origin, kind, site, computed, via, path, masked, reason, derivation, reach);
  }

  /** Into a field, if the value is still the origin's own. */
  public Flow stepping(String name) {
    return reach.isIntact() ? reading(longerPath(name, "."), reach.step(name, kind, masked)) : this;
  }

  Flow subscripted(String position) {
    return reach.isIntact()
        ? reading(longerPath(position.equals("[*]") ? "[]" : position, ""), reach)
        : this;
  }

  private String longerPath(String step, String separator) {
    return path == null ? step : path.length() > LONGEST_PATH ? path : path + separator + step;
  }

  /** This flow into a value that has lost the origin's shape. */
  public Flow used() {
    return reach.isIntact() ? reading(path, reach.into(FlowKind.IDENTITY, false, false)) : this;
  }

  Flow reading(@Nullable String written, Reach parts) {
    return new Flow(origin, kind, site, computed, via, written, masked, basis, derivation, parts);
  }

  /** Whether it brings its origin, or one field of it, as that is stored. */
  public boolean isUnchanged() {
    return kind == FlowKind.IDENTITY
        || (kind == FlowKind.TRANSFORMATION
            && reach.parts().size() == 1
            && reach.namesFields()
            && reach.isIntact());
  }

  /** What this flow says of one of its parts. */
  public Flow only(Reach.Part part) {
    boolean field = !part.names().isEmpty();
    return !field && reach.parts().size() == 1
        ? this
        : new Flow(
            origin,
            field ? part.kind() : kind,
            site,
            computed,
            via,
            path,
            field ? part.masked() : masked,
            basis,
            derivation,
            new Reach(List.of(part), reach.cut()));
  }

  /** This flow as one from what a part of its origin is filled with. */
  public Flow beyond(Reach.Part part) {
    return only(part).reading(null, part.intact() ? Reach.WHOLE : Reach.USED);
  }

  /** This flow from a parameter, continued back to an argument's origin. */
  public Flow after(Flow argument) {
    boolean own = computed || !argument.computed;
    Derivation passed = argument.leaving(Derivation.STATEMENT).derivation;
    return new Flow(
        argument.origin,
        kind.or(argument.kind),
        own && site != null ? site : argument.site,
        computed || argument.computed,
        argument.via,
        argument.path,
        masked || argument.masked,
        basis == null ? argument.basis : basis,
        derivation == null ? passed : derivation.after(passed),
        reach.within(argument, kind, masked));
  }

  /**
   * Two ways from one origin to one site. A column that is both a value and a condition counts as
   * the value. It is masked only if both ways are.
   */
  public Flow mergedWith(Flow other) {
    Derivation both = Derivation.both(derivation, other.derivation);
    if (kind.carriesValue() != other.kind.carriesValue()) {
      Flow value = kind.carriesValue() ? this : other;
      return new Flow(
          origin,
          value.kind,
          site,
          value.computed,
          value.via,
          value.path,
          masked && other.masked,
          value.basis,
          both,
          reach.plus(other.reach));
    }
    return new Flow(
        origin,
        kind.or(other.kind),
        site,
        computed,
        via,
        Objects.equals(path, other.path)
            ? path
            : Objects.equals(parameterField(), other.parameterField()) ? parameterField() : null,
        masked && other.masked,
        other.basis == null ? null : basis,
        both,
        reach.plus(other.reach));
  }

  /** Only the first field tells a parameter's flows apart, as a loop would multiply whole paths. */
  @Nullable String parameterField() {
    if (path == null || !(origin instanceof Origin.Parameter)) {
      return null;
    }
    Matcher field = FIRST_FIELD.matcher(path);
    return field.lookingAt() ? field.group(1) : null;
  }

  /** How much some flows say. A raw one says more than a masked one, which it would replace. */
  public static int weight(List<Flow> flows) {
    int weight = 0;
    for (Flow flow : flows) {
      weight += (flow.masked ? 0 : 1) + flow.reach.parts().size();
    }
    return weight;
  }

  /** One flow for each origin and site, in the order of their first appearance. */
  public static List<Flow> distinct(List<Flow> flows) {
    if (flows.size() < 2 || (flows.size() <= FEW && differInOriginOrSite(flows))) {
      return flows;
    }
    // Each field of a record parameter has sources of its own.
    record Way(Origin origin, @Nullable Span site, @Nullable String field) {}
    Map<Way, Flow> ways = new LinkedHashMap<>();
    for (Flow flow : flows) {
      ways.merge(new Way(flow.origin, flow.site, flow.parameterField()), flow, Flow::mergedWith);
    }
    return ways.size() == flows.size() ? flows : new ArrayList<>(ways.values());
  }

  private static boolean differInOriginOrSite(List<Flow> flows) {
    for (int i = 1; i < flows.size(); i++) {
      Flow flow = flows.get(i);
      for (int j = 0; j < i; j++) {
        Flow other = flows.get(j);
        if (flow.origin.equals(other.origin) && Objects.equals(flow.site, other.site)) {
          return false;
        }
      }
    }
    return true;
  }
}
