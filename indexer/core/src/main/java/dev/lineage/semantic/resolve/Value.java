package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Lists;
import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.typing.TypeInference;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.NestedType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an expression yields.
 *
 * @param meaning a fingerprint of the calculation, down to base columns
 * @param sites the expressions that define it, one for each branch of a union
 * @param computed whether those are more than bare columns
 * @param members the fields of a struct or record, or of an array's elements, where they are known
 * @param constants the expressions that give it a value from no column, which no flow can carry
 */
public record Value(
    List<Flow> flows,
    @Nullable String type,
    long meaning,
    List<Span> sites,
    boolean computed,
    @Nullable Relation members,
    @Nullable Derivation constants) {
  /** A value that nothing in the workspace is known to give. */
  public static final Value NONE = new Value(List.of(), null, 0, List.of(), false, null);

  public Value(
      List<Flow> flows,
      @Nullable String type,
      long meaning,
      List<Span> sites,
      boolean computed,
      @Nullable Relation members) {
    this(flows, type, meaning, sites, computed, members, null);
  }

  public static Value of(Column column, @Nullable String type) {
    return new Value(List.of(Flow.from(column)), type, column.meaning(), List.of(), false, null);
  }

  public static Value of(Origin.Parameter parameter, String type) {
    return new Value(
        List.of(Flow.from(parameter)),
        type.isEmpty() ? null : type,
        Fingerprint.mix(parameter.index(), "parameter"),
        List.of(),
        false,
        null);
  }

  /** A record parameter whose fields are known. */
  public static Value of(Origin.Parameter parameter, Relation shape) {
    Value whole = of(parameter, "");
    return of(
        Relation.of(
            shape.fields().stream()
                .map(field -> field.with(whole.map(flow -> flow.stepping(field.id()))))
                .toList(),
            List.of()));
  }

  /** A constant or setting that is known only by its name. */
  static Value named(Name name) {
    return new Value(
        List.of(),
        null,
        Fingerprint.of(name.dotted().toLowerCase(Locale.ROOT)),
        List.of(),
        false,
        null);
  }

  /** A row as one value. */
  public static Value of(Relation row) {
    List<Flow> flows = new ArrayList<>();
    long meaning = 0;
    for (Field field : row.fields()) {
      flows.addAll((row.fields().size() == 1 ? field.value() : field.value().used()).flows());
      meaning = Fingerprint.mix(meaning, field.value().meaning());
    }
    return new Value(Flow.distinct(flows), null, meaning, List.of(), false, row);
  }

  /** A value that is any one of several. */
  public static Value either(List<Value> values, Dialect dialect) {
    return values.size() == 1 ? values.get(0) : either(values, dialect, new HashMap<>());
  }

  /** Structs may share their parts, so each list of them is laid over each other only once. */
  static Value either(List<Value> values, Dialect dialect, Map<List<Relation>, Relation> done) {
    if (values.size() == 1) {
      return values.get(0);
    }
    List<Flow> flows = new ArrayList<>();
    Set<Span> sites = new LinkedHashSet<>();
    List<@Nullable String> types = new ArrayList<>();
    Set<Long> meanings = new HashSet<>();
    Set<Relation> members = new LinkedHashSet<>();
    boolean computed = false;
    boolean opaque = false;
    boolean nested = false;
    Derivation constants = null;
    for (Value value : values) {
      flows.addAll(value.flows);
      sites.addAll(value.sites);
      types.add(value.type);
      meanings.add(value.meaning);
      computed |= value.computed;
      constants = Derivation.both(constants, value.constants);
      opaque |= value.members == null && !value.flows.isEmpty();
      if (value.members != null) {
        members.add(value.members);
        nested |= value.members.form() != Relation.Form.ROWS;
      }
    }
    long meaning =
        meanings.size() == 1
            ? values.get(0).meaning
            : meanings.stream().mapToLong(each -> Fingerprint.mix(each, 1)).sum();
    return new Value(
        Flow.distinct(flows),
        TypeInference.common(types, dialect),
        meaning,
        List.copyOf(sites),
        computed,
        nested || Shapes.differInType(values)
            ? Shapes.overlaid(values, dialect)
            : opaque || members.isEmpty()
                ? null
                : Overlay.byName(List.copyOf(members), dialect, done),
        constants);
  }

  /** This value, and each of its members, with a change to each flow. */
  public Value map(UnaryOperator<Flow> change) {
    if (flows.isEmpty()) {
      return this;
    }
    return new Value(
        Lists.map(flows, change),
        type,
        meaning,
        sites,
        computed,
        members == null ? null : members.mapLater(member -> member.map(change)),
        constants);
  }

  /** This value as it leaves a CTE or derived table. */
  Value through(String relation) {
    return map(flow -> flow.through(relation))
        .withConstants(constants == null ? null : constants.leaving(relation));
  }

  /** This value as it leaves a variable or function of this name, or a subquery with none. */
  Value leaving(@Nullable String scope) {
    return map(flow -> flow.leaving(scope))
        .withConstants(constants == null ? null : constants.leaving(scope));
  }

  /** This value as a variable gives it. Text that a variable was set to may well be a key. */
  Value readFrom(String variable) {
    return (constants != null && constants.quotes() ? withConstants(null) : this).leaving(variable);
  }

  /** This value as a variable keeps it, with no expression that defines it. */
  public Value kept(long newMeaning) {
    return new Value(flows, type, newMeaning, List.of(), computed, members, constants);
  }

  private Value withConstants(@Nullable Derivation others) {
    return Objects.equals(constants, others)
        ? this
        : new Value(flows, type, meaning, sites, computed, members, others);
  }

  /** This value where a bare name or a star refers to it. */
  public Value namedAt(Span span) {
    if (!sites.isEmpty()) {
      return this;
    }
    if (flows.size() == 1 && members == null) {
      return new Value(
          List.of(flows.get(0).namedAt(span)),
          type,
          meaning,
          List.of(span),
          computed,
          null,
          constants);
    }
    Value named = map(flow -> flow.namedAt(span));
    return new Value(named.flows, type, meaning, List.of(span), computed, named.members, constants);
  }

  public Value assuming(@Nullable String basis) {
    return basis == null ? this : map(flow -> flow.assuming(basis));
  }

  /** A new value that an expression makes from this one. */
  public Value into(Span expression, FlowKind kind, String how) {
    return new Value(
        Flow.distinct(Lists.map(flows, flow -> flow.into(expression, kind, false, false))),
        null,
        Fingerprint.mix(meaning, how),
        List.of(expression),
        true,
        null);
  }

  /** This value, shape and all, as an expression passes it on. */
  Value passing(Span expression, FlowKind kind, boolean masks, long how) {
    return new Value(
        Flow.distinct(Lists.map(flows, flow -> flow.into(expression, kind, masks, true))),
        type,
        Fingerprint.mix(meaning, how),
        List.of(expression),
        true,
        members == null
            ? null
            : members.mapLater(member -> member.passing(expression, kind, masks, how)),
        constants);
  }

  /** A value that is made from all of this one, and has none of its fields. */
  public Value used() {
    return new Value(Lists.map(flows, Flow::used), null, meaning, sites, computed, null, constants);
  }

  /** This value, on each of whose fields some others bear. */
  Value bearing(List<Value> others) {
    Value value = this;
    for (Value other : others) {
      value =
          value
              .alsoFrom(other.flows)
              .meaning(Fingerprint.mix(value.meaning, other.meaning))
              .withConstants(Derivation.both(value.constants, other.constants));
    }
    return value;
  }

  Value meaning(long other) {
    return new Value(flows, type, other, sites, computed, members, constants);
  }

  /** This value as it is on a later side of a self-join, or in a later branch of a union. */
  public Value at(long position) {
    return new Value(flows, type, meaning + position, sites, computed, members, constants);
  }

  public Value alsoFrom(List<Flow> more) {
    return more.isEmpty()
        ? this
        : new Value(
            Flow.distinct(Stream.concat(flows.stream(), more.stream().map(Flow::used)).toList()),
            type,
            meaning,
            sites,
            computed,
            members == null ? null : members.mapLater(member -> member.alsoFrom(more)),
            constants);
  }

  /**
   * What one call passes to a flow from a parameter. A package's variable is the same for every
   * call.
   */
  public static List<Flow> passed(Map<Origin.Parameter, Value> arguments, Flow fromParameter) {
    Origin.Parameter parameter = (Origin.Parameter) fromParameter.origin();
    return parameter.shared()
        ? List.of(fromParameter)
        : arguments.getOrDefault(parameter, NONE).into(fromParameter);
  }

  /**
   * A flow from a parameter, continued back into this argument: into one field, if the flow is from
   * one.
   */
  public List<Flow> into(Flow fromParameter) {
    List<Flow> found = new ArrayList<>();
    for (Reach.Part part : fromParameter.reach().parts()) {
      boolean lacking =
          !part.names().isEmpty()
              && members != null
              && members.form() != Relation.Form.MAP
              && members.equals(Shapes.plain(this).members())
              && members.member(part.names().get(0)) == null;
      if (!lacking) {
        Shapes.at(this, part.names()).flows.stream()
            .map(fromParameter.beyond(part)::after)
            .forEach(found::add);
      }
    }
    return found;
  }

  /** This value, and each of its members, with other flows in the place of each. */
  public Value replacing(Function<Flow, List<Flow>> change) {
    List<Flow> changed = new ArrayList<>(flows.size());
    flows.forEach(flow -> changed.addAll(change.apply(flow)));
    return new Value(
        Flow.distinct(changed),
        type,
        meaning,
        sites,
        computed,
        members == null ? null : members.mapLater(member -> member.replacing(change)),
        constants);
  }

  public Value typed(@Nullable String newType) {
    return new Value(
        flows,
        NestedType.UNKNOWN.equals(newType) ? null : newType,
        meaning,
        sites,
        computed,
        members,
        constants);
  }

  Value withFlows(List<Flow> others) {
    return new Value(others, type, meaning, sites, computed, null, constants);
  }

  public Value withMembers(@Nullable Relation fields) {
    return new Value(flows, type, meaning, sites, computed, fields, constants);
  }

  public boolean takesParameters() {
    return Lists.any(flows, flow -> flow.origin() instanceof Origin.Parameter);
  }

  /** This value with each flow from a parameter continued to the arguments that it stands for. */
  public Value given(Function<Flow, List<Flow>> arguments) {
    List<Flow> bound = new ArrayList<>();
    for (Flow flow : flows) {
      if (flow.origin() instanceof Origin.Parameter) {
        bound.addAll(arguments.apply(flow));
      } else {
        bound.add(flow);
      }
    }
    return new Value(Flow.distinct(bound), type, meaning, sites, computed, members, constants);
  }
}
