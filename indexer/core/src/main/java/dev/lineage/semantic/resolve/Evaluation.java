package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Lists;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.model.Node;
import dev.lineage.model.Role;
import dev.lineage.semantic.typing.TypeInference;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The walk over one computed expression, whose flows all have that expression as their evidence.
 */
final class Evaluation {
  /** What a part of the expression is, apart from its flows. */
  record Shape(@Nullable String type, long meaning, @Nullable Relation members) {
    Shape(@Nullable String type, long meaning) {
      this(type, meaning, null);
    }
  }

  /**
   * How the part being walked bears on the result.
   *
   * @param keeps whether the result has the part's shape
   */
  record Bearing(FlowKind kind, boolean masked, boolean keeps, Scope scope) {
    Bearing as(FlowKind stronger) {
      return new Bearing(kind.or(stronger), masked, keeps && stronger.carriesValue(), scope);
    }

    Bearing masking(boolean masks) {
      return masks && !masked ? new Bearing(kind, true, keeps, scope) : this;
    }

    Bearing opaque() {
      return keeps ? new Bearing(kind, masked, false, scope) : this;
    }
  }

  final List<Flow> flows = new ArrayList<>();
  final Role role;
  private final Resolver resolver;
  private final Span site;

  /** The expressions elsewhere that give it a value from no column. */
  private @Nullable Derivation constants;

  Evaluation(Resolver resolver, Span site, Role role) {
    this.resolver = resolver;
    this.site = site;
    this.role = role;
  }

  Value of(Expr expr, Scope scope) {
    Shape shape = walk(expr, new Bearing(FlowKind.TRANSFORMATION, false, true, scope));
    List<Flow> found = Flow.distinct(flows);
    if (constants != null) {
      Derivation read = Derivation.then(constants, site);
      found =
          found.stream()
              .map(flow -> flow.derived(Derivation.both(flow.derivation(), read)))
              .toList();
    }
    return new Value(
        found,
        shape.type(),
        shape.meaning(),
        List.of(site),
        true,
        shape.members(),
        found.isEmpty() ? Derivation.then(constants, site) : null);
  }

  Shape add(Value value, Bearing bearing) {
    add(value.flows(), bearing);
    Derivation constant = value.constants();
    constants = Derivation.both(constants, constant == null ? null : constant.before(site));
    return new Shape(value.type(), value.meaning(), bearing.keeps() ? value.members() : null);
  }

  /** Members as this expression passes them on, with the flows that bear on each. */
  @Nullable Relation passed(
      @Nullable Relation members, Bearing bearing, List<Flow> beside, long how) {
    return members == null
        ? null
        : members.mapLater(
            member -> member.passing(site, bearing.kind(), bearing.masked(), how).alsoFrom(beside));
  }

  /** Walks a part that the result may be, and gives it as a value. */
  private Value alternative(Expr expr, Bearing bearing) {
    int first = flows.size();
    Shape shape = walk(expr, bearing);
    return new Value(
        bearing.keeps() ? since(first) : List.of(),
        shape.type(),
        shape.meaning(),
        List.of(site),
        true,
        shape.members());
  }

  List<Flow> since(int first) {
    return List.copyOf(flows.subList(first, flows.size()));
  }

  private @Nullable Relation membersOf(List<Value> alternatives) {
    return Lists.any(alternatives, value -> value.members() != null)
            || Shapes.differInType(alternatives)
        ? Value.either(alternatives, resolver.dialect).members()
        : null;
  }

  void add(List<Flow> more, Bearing bearing) {
    for (int i = 0; i < more.size(); i++) {
      flows.add(more.get(i).into(site, bearing.kind(), bearing.masked(), bearing.keeps()));
    }
  }

  Shape walk(Expr expr, Bearing bearing) {
    resolver.budget.spend(1);
    return expr.accept(new Descent(bearing));
  }

  /** One step of the walk, into a part that has this bearing. */
  private final class Descent implements Expr.Visitor<Shape> {
    private final Bearing bearing;

    Descent(Bearing bearing) {
      this.bearing = bearing;
    }

    private Shape reference(Expr name) {
      return add(resolver.expressions.value(name, bearing.scope(), role), bearing);
    }

    @Override
    public Shape column(Expr.Column column) {
      return reference(column);
    }

    @Override
    public Shape variable(Expr.Variable variable) {
      return reference(variable);
    }

    @Override
    public Shape literal(Expr.Literal literal) {
      if (resolver.expressions.isPlaceholderColumn(literal)) {
        return reference(literal);
      }
      String text =
          literal.kind() == Expr.Literal.Kind.STRING
              ? literal.value()
              : literal.value().toLowerCase(Locale.ROOT);
      return new Shape(
          TypeInference.literal(literal, resolver.dialect),
          Fingerprint.mix(Fingerprint.of(literal.kind().name()), text));
    }

    @Override
    public Shape call(Expr.Call call) {
      return resolver.calls.walk(call, Evaluation.this, bearing);
    }

    @Override
    public Shape named(Expr.Named named) {
      Shape value = walk(named.value(), bearing);
      return new Shape(
          value.type(), Fingerprint.mix(value.meaning(), named.name().lower()), value.members());
    }

    @Override
    public Shape operator(Expr.Operator operator) {
      return switch (operator.symbol()) {
        case Expr.Operator.CALL_OR_COLUMN ->
            walk(Readings.settled(operator, bearing.scope(), resolver), bearing);
        case Expr.Operator.ANY_OF, Expr.Operator.IF_KNOWN, Expr.Operator.IF_PRESENT ->
            reference(operator);
        case "ROW" ->
            add(
                resolver.members.struct(
                    operator.operands(),
                    resolver.calls.values(operator.operands(), bearing.scope(), role),
                    false),
                bearing);
        default -> Evaluation.this.operator(operator, bearing);
      };
    }

    @Override
    public Shape nested(Expr.Nested nested) {
      return walk(nested.inner(), bearing);
    }

    @Override
    public Shape choice(Expr.Case choice) {
      return Evaluation.this.choice(choice, bearing);
    }

    @Override
    public Shape cast(Expr.Cast cast) {
      return new Accessors(resolver, Evaluation.this).cast(cast, bearing);
    }

    @Override
    public Shape field(Expr.Field field) {
      return new Accessors(resolver, Evaluation.this).field(field, bearing);
    }

    @Override
    public Shape subquery(Expr.Subquery subquery) {
      return Evaluation.this.subquery(subquery, bearing);
    }

    @Override
    public Shape lambda(Expr.Lambda lambda) {
      Shape body =
          resolver.members.inLambda(
              lambda,
              List.of(),
              bearing.scope(),
              inside ->
                  walk(
                      lambda.body(), new Bearing(bearing.kind(), bearing.masked(), false, inside)));
      return new Shape(null, body.meaning());
    }

    @Override
    public Shape star(Expr.Star star) {
      Value spread = resolver.spreads.current(star);
      if (spread != null) {
        return add(spread, bearing);
      }
      Relation row = resolver.stars.expand(star, bearing.scope());
      resolver.stars.reportUnexpanded(row, star.span(), "a value is made from all of them");
      return add(Value.of(row), bearing);
    }

    @Override
    public Shape unsupported(Expr.Unsupported unsupported) {
      resolver.report(
          ProblemCode.UNSUPPORTED_SYNTAX,
          unsupported.what() + " is not traced, so columns in it may be missing",
          unsupported.span(),
          null);
      return new Shape(
          null, Fingerprint.of(StringUtils.deleteWhitespace(unsupported.span().sql())));
    }
  }

  private Shape operator(Expr.Operator operator, Bearing bearing) {
    if (DocumentOperators.namesFields(operator)) {
      return new DocumentOperators(resolver, this).walk(operator, bearing);
    }
    int firstFlow = flows.size();
    int firstMetric = resolver.findings.metrics.size();
    List<@Nullable String> types = new ArrayList<>(operator.operands().size());
    long meaning = Fingerprint.of(operator.symbol());
    List<Value> joined = new ArrayList<>(0);
    boolean joins = bearing.keeps() && operator.symbol().equals("||");
    for (Expr operand : operator.operands()) {
      Shape shape;
      if (joins) {
        Value value = alternative(operand, bearing);
        joined.add(value);
        shape = new Shape(value.type(), value.meaning());
      } else {
        shape = walk(operand, bearing.opaque());
      }
      types.add(shape.type());
      meaning = Fingerprint.mix(meaning, shape.meaning());
    }
    if (operator.symbol().equals("/")) {
      ratio(operator.span(), meaning, firstFlow, firstMetric);
    }
    // Arrays and documents that are joined keep their fields, and texts have none.
    Value nested =
        joins ? joined.stream().filter(Evaluation::isNested).findFirst().orElse(null) : null;
    if (nested != null) {
      return new Shape(
          nested.type(), meaning, passed(membersOf(joined), bearing, List.of(), meaning));
    } else if (joins) {
      flows.subList(firstFlow, flows.size()).replaceAll(Flow::used);
    }
    return new Shape(TypeInference.operator(operator.symbol(), types, resolver.dialect), meaning);
  }

  private static boolean isNested(Value value) {
    return NestedType.isDocument(value.type())
        || NestedType.of(value.type()) != null
        || (value.type() == null && Shapes.plain(value).members() != null);
  }

  /** A division with an aggregate operand is one metric, in place of those of its operands. */
  void ratio(Span span, long meaning, int firstFlow, int firstMetric) {
    List<Findings.Metric> metrics = resolver.findings.metrics;
    if (metrics.size() > firstMetric) {
      metrics.subList(firstMetric, metrics.size()).clear();
      metrics.add(
          new Findings.Metric(
              Node.Metric.Kind.RATIO,
              null,
              null,
              null,
              meaning,
              span,
              List.copyOf(flows.subList(firstFlow, flows.size()))));
    }
  }

  private Shape choice(Expr.Case choice, Bearing bearing) {
    Bearing condition = bearing.as(FlowKind.CONDITIONAL);
    int firstFlow = flows.size();
    long meaning = choice.operand() == null ? 1 : walk(choice.operand(), condition).meaning();
    List<Value> results = new ArrayList<>();
    List<Flow> tested = new ArrayList<>(0);
    for (Expr.When when : choice.whens()) {
      meaning = Fingerprint.mix(meaning, walk(when.condition(), condition).meaning());
      tested.addAll(bearing.keeps() ? flows.subList(firstFlow, flows.size()) : List.of());
      results.add(alternative(when.result(), bearing));
      meaning = Fingerprint.mix(meaning, results.get(results.size() - 1).meaning());
      firstFlow = flows.size();
    }
    if (choice.otherwise() != null) {
      results.add(alternative(choice.otherwise(), bearing));
      meaning = Fingerprint.mix(meaning, results.get(results.size() - 1).meaning());
    }
    List<@Nullable String> types = new ArrayList<>(results.size());
    results.forEach(result -> types.add(result.type()));
    return new Shape(
        TypeInference.common(types, resolver.dialect),
        meaning,
        bearing.keeps() ? passed(membersOf(results), bearing, tested, meaning) : null);
  }

  private Shape subquery(Expr.Subquery subquery, Bearing bearing) {
    Findings inner = new Findings();
    Relation rows =
        resolver.into(
            inner,
            () -> resolver.queries.resolve(subquery.query(), bearing.scope(), subquery.exists()));
    resolver.findings.include(inner);
    long decided = inner.whole().rows();
    if (subquery.exists()) {
      add(rows.rows(), bearing);
      return new Shape(
          TypeInference.operator("EXISTS", List.of(), resolver.dialect),
          Fingerprint.mix(decided, "exists"));
    }
    resolver.stars.reportUnexpanded(rows, subquery.span(), "a value is made from all of them");
    Value value = rows.fields().size() == 1 ? rows.fields().get(0).value() : Value.of(rows);
    // With no table it only wraps its expression, as a function's body does.
    Shape shape = add(rows.rows().isEmpty() ? value : value.leaving(null), bearing);
    return new Shape(shape.type(), Fingerprint.mix(shape.meaning(), decided), shape.members());
  }
}
