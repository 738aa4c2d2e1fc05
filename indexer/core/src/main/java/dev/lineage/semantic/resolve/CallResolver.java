package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.model.Node;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Body;
import dev.lineage.semantic.outline.Course;
import dev.lineage.semantic.typing.TypeInference;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.dialect.ShapeRule;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Function calls: built-in aggregates and windows, and the workspace's own routines. */
final class CallResolver {
  private final Resolver resolver;

  CallResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  Evaluation.Shape walk(Expr.Call call, Evaluation evaluation, Evaluation.Bearing outer) {
    String name = call.name().last().lower();
    Value collection =
        resolver.follows(Semantics.PACKAGE_NAMES) ? resolver.variables.find(call.name()) : null;
    if (collection != null) {
      // PL/SQL's xs(i) is an element, and the index only says which.
      values(call.arguments(), outer.scope(), evaluation.role);
      return evaluation.add(collection, outer);
    }
    if (call.name().size() > 2 && isMethod(call.name(), outer.scope())) {
      List<Identifier> column = call.name().parts().subList(0, call.name().size() - 1);
      List<Expr> operands = new ArrayList<>(call.arguments());
      operands.add(
          0,
          new Expr.Column(
              new Name(column, column.get(0).span().to(column.get(column.size() - 1).span()))));
      return evaluation.walk(new Expr.Operator("." + name, operands, call.span()), outer);
    }
    Routine.Match match =
        resolver
            .catalog
            .routines()
            .function(call.name(), call.arguments().size(), resolver.step.place());
    boolean masks =
        resolver.surroundings.masks(name)
            || (call.name().size() > 1
                && resolver.surroundings.masks(call.name().dotted().toLowerCase(Locale.ROOT)));
    if (!match.routines().isEmpty()
        && (!match.bodies().isEmpty()
            || (resolver.members.constructed(call) == null
                && !resolver.catalog.isCollection(call.name())))) {
      return routine(call, match, evaluation, outer.masking(masks));
    }
    Value proposed = name.equals("values") ? proposed(call, outer.scope()) : null;
    if (proposed != null) {
      return evaluation.add(proposed, outer);
    }
    RowCounts.called(resolver, name, call, outer.scope());
    boolean sketch = BuiltinFunctions.isSketchAggregate(call.name());
    boolean aggregate =
        (sketch || BuiltinFunctions.isAggregate(name, resolver.dialect))
            && !(call.arguments().size() > 1 && (name.equals("max") || name.equals("min")));
    Evaluation.Bearing bearing =
        (aggregate ? outer.as(FlowKind.AGGREGATION) : outer)
            .masking(masks || BuiltinFunctions.masks(name));
    int firstFlow = evaluation.flows.size();
    int firstMetric = resolver.findings.metrics.size();
    Evaluation.Shape shape = arguments(call, name, evaluation, bearing);
    int firstKey = evaluation.flows.size();
    long meaning = Fingerprint.mix(shape.meaning(), clauses(call, evaluation, bearing.opaque()));
    Relation members = shape.members();
    if (members != null && firstKey < evaluation.flows.size()) {
      List<Flow> keys = List.copyOf(evaluation.flows.subList(firstKey, evaluation.flows.size()));
      members = members.mapLater(member -> member.alsoFrom(keys));
    }
    if (aggregate && call.over() == null) {
      List<Flow> flows = List.copyOf(evaluation.flows.subList(firstFlow, evaluation.flows.size()));
      resolver.findings.metrics.add(
          new Findings.Metric(
              Node.Metric.Kind.AGGREGATE,
              sketch ? call.name().dotted().toLowerCase(Locale.ROOT) : name,
              argumentText(call),
              null,
              meaning,
              call.span(),
              flows));
    } else if (BuiltinFunctions.divides(name)) {
      evaluation.ratio(call.span(), meaning, firstFlow, firstMetric);
    }
    return new Evaluation.Shape(shape.type(), meaning, members);
  }

  /** {@code t.address.format()}, where {@code t} is a relation and so no schema or database. */
  private boolean isMethod(Name name, Scope scope) {
    return (Syntax.PL_SQL.in(resolver.dialect) || Syntax.METHOD_CALLS.in(resolver.dialect))
        && !name.parts().get(1).lower().matches("dbo|sys|")
        && resolver.names.relation(name.parts().subList(0, 1), scope) != null;
  }

  /** MySQL's {@code VALUES(c)}: the value that the insert proposed. */
  private @Nullable Value proposed(Expr.Call call, Scope scope) {
    Binding row = resolver.names.relation(List.of(Identifier.bare("excluded", call.span())), scope);
    if (row == null
        || call.arguments().size() != 1
        || !(call.arguments().get(0) instanceof Expr.Column column)) {
      return null;
    }
    return resolver.columns.of(row, column.name().last(), call.span()).value();
  }

  private static @Nullable String argumentText(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    if (arguments.isEmpty()) {
      return null;
    }
    String text =
        arguments.get(0).span().to(arguments.get(arguments.size() - 1).span()).edgeEvidence().sql();
    return call.distinct() ? "DISTINCT " + text : text;
  }

  private Evaluation.Shape arguments(
      Expr.Call call, String name, Evaluation evaluation, Evaluation.Bearing bearing) {
    List<Expr> arguments = call.arguments();
    long meaning = Fingerprint.of(call.distinct() ? name + " distinct" : name);
    Frame frame = bearing.scope().frame();
    if (BuiltinFunctions.countsRows(name)
        && arguments.stream()
            .allMatch(
                each ->
                    (each instanceof Expr.Star && resolver.spreads.current(each) == null)
                        || each instanceof Expr.Literal)) {
      evaluation.add(frame == null ? List.of() : counted(frame), bearing.opaque());
      return new Evaluation.Shape(TypeInference.call(name, List.of(), resolver.dialect), meaning);
    }
    List<Expr> fields = resolver.members.constructed(call);
    if (fields != null) {
      return evaluation.add(
          resolver.members.struct(fields, values(fields, bearing.scope(), evaluation.role), false),
          bearing);
    }
    ShapeRule rule = ShapeFunctions.rule(call, resolver);
    // Where the shape is lost anyway, what only passes it on needs no closer look.
    if (rule.kind() != ShapeRule.Kind.OPAQUE
        && (bearing.keeps() || rule.kind() != ShapeRule.Kind.KEEP || !rule.words().isEmpty())) {
      return shaped(call, rule, meaning, evaluation, bearing);
    }
    reportIndirect(call);
    List<@Nullable String> types = new ArrayList<>(arguments.size());
    Evaluation.Bearing whole = bearing.opaque();
    for (int i = 0; i < arguments.size(); i++) {
      boolean condition = BuiltinFunctions.isCondition(name, i, arguments.size(), resolver.dialect);
      Binding row =
          BuiltinFunctions.takesRow(name)
              ? resolver.members.relation(arguments.get(i), bearing.scope())
              : null;
      Evaluation.Shape shape =
          row != null
              ? evaluation.add(resolver.members.row(row, arguments.get(i).span()), whole)
              : evaluation.walk(
                  arguments.get(i), condition ? whole.as(FlowKind.CONDITIONAL) : whole);
      types.add(shape.type());
      meaning = Fingerprint.mix(meaning, shape.meaning());
    }
    return new Evaluation.Shape(TypeInference.call(name, types, resolver.dialect), meaning);
  }

  private Evaluation.Shape shaped(
      Expr.Call call, ShapeRule rule, long how, Evaluation evaluation, Evaluation.Bearing bearing) {
    List<Value> arguments =
        ShapeFunctions.arguments(call, resolver, bearing.scope(), evaluation.role);
    ShapeFunctions function = new ShapeFunctions(resolver, call, rule, arguments);
    Evaluation.Shape result = evaluation.add(function.result(), bearing);
    List<@Nullable String> types = new ArrayList<>(arguments.size());
    long meaning = function.selects() ? Fingerprint.mix(how, result.meaning()) : how;
    for (Value argument : arguments) {
      types.add(argument.type());
      meaning = function.selects() ? meaning : Fingerprint.mix(meaning, argument.meaning());
    }
    String type = TypeInference.call(call.name().last().lower(), types, resolver.dialect);
    return new Evaluation.Shape(
        type == null && function.selects() ? result.type() : type,
        meaning,
        function.builds() && !bearing.masked() && bearing.kind() == FlowKind.TRANSFORMATION
            ? result.members()
            : evaluation.passed(
                result.members(), bearing, List.of(), arguments.size() == 1 ? how : meaning));
  }

  void reportIndirect(Expr.Call call) {
    if (BuiltinFunctions.readsIndirectly(call.name().last().lower())) {
      resolver.report(
          ProblemCode.UNSUPPORTED_SYNTAX,
          "what "
              + call.name().dotted()
              + " reads is not traced, so the columns that come through it are missing",
          call.name().span(),
          null);
    }
  }

  /** The tables whose rows are counted or, with none, the arrays whose elements are. */
  private static List<Flow> counted(Frame frame) {
    List<Flow> rows = frame.rows();
    return !rows.isEmpty()
        ? rows
        : frame.bindings(false).stream()
            .map(Binding::whole)
            .filter(Objects::nonNull)
            .flatMap(array -> array.flows().stream())
            .toList();
  }

  private long clauses(Expr.Call call, Evaluation evaluation, Evaluation.Bearing bearing) {
    long meaning =
        call.filter() == null
            ? 0
            : evaluation.walk(call.filter(), bearing.as(FlowKind.CONDITIONAL)).meaning();
    if (call.order().isEmpty() && call.over() == null) {
      return meaning;
    }
    // The keys of WITHIN GROUP are the values of a percentile or a mode, and not just their order.
    String name = call.name().last().lower();
    boolean ofValues = name.startsWith("percentile_") || name.equals("mode");
    meaning =
        keys(call.order(), meaning, evaluation, ofValues ? bearing : bearing.as(FlowKind.WINDOW));
    Expr.Window window = call.over();
    for (int depth = 0; window != null && depth <= bearing.scope().windows().size(); depth++) {
      for (Expr key : window.partition()) {
        meaning =
            Fingerprint.mix(meaning, evaluation.walk(key, bearing.as(FlowKind.WINDOW)).meaning());
      }
      meaning = keys(window.order(), meaning, evaluation, bearing.as(FlowKind.WINDOW));
      meaning = window.frame().isEmpty() ? meaning : Fingerprint.mix(meaning, window.frame());
      window = window.base() == null ? null : named(window.base(), bearing.scope());
    }
    return call.over() == null ? meaning : Fingerprint.mix(meaning, "over");
  }

  private static long keys(
      List<Expr.SortKey> order, long before, Evaluation evaluation, Evaluation.Bearing bearing) {
    long meaning = before;
    for (Expr.SortKey key : order) {
      meaning =
          Fingerprint.mix(
              Fingerprint.mix(meaning, evaluation.walk(key.key(), bearing).meaning()),
              SelectResolver.direction(key));
    }
    return meaning;
  }

  private Expr.@Nullable Window named(Identifier name, Scope scope) {
    for (Query.NamedWindow window : scope.windows()) {
      if (window.name().lower().equals(name.lower())) {
        return window.window();
      }
    }
    resolver.report(
        ProblemCode.UNKNOWN_COLUMN,
        "no window is called " + name.text() + "; correct the name",
        name.span(),
        null);
    return null;
  }

  /** A function's arguments are its sources, and so is whatever its body reads into its result. */
  private Evaluation.Shape routine(
      Expr.Call call, Routine.Match match, Evaluation evaluation, Evaluation.Bearing bearing) {
    List<Value> arguments = values(call.arguments(), bearing.scope(), evaluation.role);
    Map<Body, Held> bodies = new HashMap<>();
    Value returned = invoke(match, call.arguments(), arguments, call.span(), bodies);
    long meaning = Fingerprint.of(match.routines().get(0).qualifiedName());
    Map<Origin, Derivation> inBody = new HashMap<>();
    for (Flow flow : returned == null ? List.<Flow>of() : returned.flows()) {
      inBody.compute(flow.origin(), (origin, known) -> Derivation.both(known, flow.derivation()));
    }
    Set<Arrival> passed = new HashSet<>();
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      List<Flow> read = read(match, call.arguments().get(i), i, argument, bodies);
      for (Flow flow : read) {
        passed.add(Arrival.of(flow));
        passed.add(new Arrival(flow.origin(), true));
      }
      Value stepped =
          argument
              .withFlows(read)
              .map(
                  flow ->
                      flow.derived(Derivation.both(flow.derivation(), inBody.get(flow.origin()))));
      meaning = Fingerprint.mix(meaning, evaluation.add(stepped, bearing).meaning());
    }
    meaning = Fingerprint.mix(meaning, clauses(call, evaluation, bearing.opaque()));
    if (returned == null) {
      return new Evaluation.Shape(null, meaning);
    }
    // Of an origin that is passed, the body may read other fields too.
    evaluation.add(
        returned.flows().stream()
            .filter(flow -> !passed.contains(Arrival.of(flow)) || flow.reach().namesFields())
            .toList(),
        bearing);
    Relation members = bearing.keeps() ? returned.members() : null;
    return new Evaluation.Shape(
        null,
        Fingerprint.mix(meaning, returned.meaning()),
        bearing.masked() || bearing.kind() != FlowKind.TRANSFORMATION
            ? evaluation.passed(members, bearing, List.of(), 0)
            : members);
  }

  /** The fields of an argument that a function reads. One that it does not name is used whole. */
  private List<Flow> read(
      Routine.Match match, Expr written, int position, Value argument, Map<Body, Held> bodies) {
    List<Flow> read = new ArrayList<>();
    for (Body body : match.bodies()) {
      Held held = bodies.get(body);
      int index = body.parameterFor(written, position);
      List<Flow> own =
          held == null
              ? List.of()
              : Stream.concat(
                      held.value().flows().stream(),
                      held.trail().influences().stream().map(filter -> filter.flow().used()))
                  .filter(
                      flow ->
                          flow.origin() instanceof Origin.Parameter parameter
                              && parameter.declaration().equals(body.header())
                              && parameter.index() == index)
                  .toList();
      if (own.isEmpty()) {
        return argument.used().flows();
      }
      Value taken = taken(argument, body, index);
      for (Reach.Part part :
          own.stream().flatMap(flow -> flow.reach().parts().stream()).distinct().toList()) {
        Value field = Shapes.at(taken, part.names());
        read.addAll((part.intact() ? field : field.used()).flows());
      }
    }
    return match.bodies().isEmpty() ? argument.used().flows() : read;
  }

  private Value taken(Value argument, Body body, int parameter) {
    String type = body.definition().parameters().get(parameter).type();
    // A table's columns go by their names.
    return type.regionMatches(true, 0, "table", 0, 5)
        ? argument
        : Shapes.conformed(argument, resolver.catalog.spelledOut(type), resolver.dialect);
  }

  List<Value> values(List<Expr> arguments, Scope scope, Role role) {
    List<Value> values = new ArrayList<>(arguments.size());
    arguments.forEach(argument -> values.add(resolver.expressions.value(argument, scope, role)));
    return values;
  }

  /** Records a call of the workspace's routine, and gives what it returns for these arguments. */
  @Nullable Value invoke(
      Routine.Match match, List<Expr> written, List<Value> arguments, Span span) {
    return invoke(match, written, arguments, span, new HashMap<>());
  }

  /**
   * @param bodies is told what each definition returns, in terms of its parameters
   */
  private @Nullable Value invoke(
      Routine.Match match,
      List<Expr> written,
      List<Value> arguments,
      Span span,
      Map<Body, Held> bodies) {
    Map<Origin.Parameter, Value> bound = new LinkedHashMap<>();
    List<Value> results = new ArrayList<>();
    for (Body body : match.bodies()) {
      Course course = resolver.surroundings.course(body, written);
      for (int i = 0; i < written.size(); i++) {
        int index = body.parameterFor(written.get(i), i);
        if (index >= 0) {
          bound.put(
              new Origin.Parameter(body.header(), index, course),
              taken(arguments.get(i), body, index));
        }
      }
      Held returned = resolver.surroundings.returned(body, bound);
      if (returned != null) {
        bodies.put(body, returned);
        Value result =
            Shapes.shapedBy(returned.value().leaving(body.definition().name().dotted()), bound);
        Held held = new Held(result, returned.trail()).given(body, bound);
        resolver.findings.carry(held.trail());
        returned
            .trail()
            .influences()
            .forEach(filter -> resolver.findings.decidesRows("in a routine", filter.meaning()));
        results.add(held.value().replacing(flow -> List.of(flow.assuming(match.basis()))));
      }
    }
    if (!match.routines().isEmpty()) {
      resolver.findings.calls.add(new Findings.Call(match, span, bound));
    }
    return results.isEmpty() ? null : Value.either(results, resolver.dialect);
  }
}
