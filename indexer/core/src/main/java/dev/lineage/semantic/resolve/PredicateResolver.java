package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import dev.lineage.base.Lists;
import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.sql.dialect.ShapeRule;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Operands;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads WHERE, ON and their like: what decides the rows, which columns join, and which are compared
 * with values.
 */
final class PredicateResolver {
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<>", "<>", "<", ">", ">", "<", "<=", ">=", ">=", "<=");
  private static final Set<String> COMPARES =
      Set.of(
          "LIKE",
          "ILIKE",
          "IN",
          "BETWEEN",
          "NOT LIKE",
          "NOT ILIKE",
          "NOT IN",
          "NOT BETWEEN",
          "IS",
          "IS NOT",
          "IS DISTINCT FROM",
          "IS NOT DISTINCT FROM");
  private static final Pattern IS_CONSTANT =
      Pattern.compile("(IS(?: NOT)?) (NULL|TRUE|FALSE|UNKNOWN)");
  private static final Set<ShapeRule.Kind> ACCESSORS =
      Set.of(ShapeRule.Kind.KEY, ShapeRule.Kind.KEY_LIST, ShapeRule.Kind.PATH);
  private static final Set<String> EQUALITIES = Set.of("=", "==", "<=>", "IS NOT DISTINCT FROM");

  /**
   * Where a predicate stands.
   *
   * @param negation the outermost NOT around it, without which its own text would mislead
   */
  private record Clause(Scope scope, Role role, String joinType, @Nullable Span negation) {
    Span evidence(Expr test) {
      return negation == null ? test.span() : negation;
    }
  }

  private final Resolver resolver;

  PredicateResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  void resolve(Expr predicate, Scope scope, Role role, String joinType) {
    Expr inner = Operands.unwrapped(predicate);
    if (inner instanceof Expr.Operator operator && operator.symbol().equals("AND")) {
      operator.operands().forEach(operand -> resolve(operand, scope, role, joinType));
    } else {
      resolver.findings.decidesRows(
          joinType, test(inner, new Clause(scope, role, joinType, null), false));
    }
  }

  private long test(Expr predicate, Clause clause, boolean negated) {
    Expr inner = Operands.unwrapped(predicate);
    if (inner instanceof Expr.Operator operator) {
      String symbol = operator.symbol();
      if (symbol.equals("AND") || symbol.equals("OR") || symbol.equals("NOT")) {
        long meaning = 0;
        Clause inside =
            symbol.equals("NOT")
                ? new Clause(
                    clause.scope(), clause.role(), clause.joinType(), clause.evidence(operator))
                : clause;
        for (Expr operand : operator.operands()) {
          meaning +=
              Fingerprint.mix(test(operand, inside, negated != symbol.equals("NOT")), symbol);
        }
        return meaning;
      }
      OptionalLong mined = mined(PrintedTests.asWritten(operator), clause, negated);
      if (mined.isPresent()) {
        return mined.getAsLong();
      }
    }
    Value value = resolver.expressions.value(inner, clause.scope(), clause.role());
    Findings.Comparison comparison =
        inner instanceof Expr.Operator operator && readsOneField(value)
            ? ofField(operator, clause, negated)
            : null;
    resolver.findings.influence(
        value, clause.role(), clause.evidence(inner), comparison, value.meaning());
    return value.meaning();
  }

  private static boolean readsOneField(Value value) {
    for (Flow flow : value.flows()) {
      if (flow.reach().parts().size() != 1 || !flow.reach().namesFields()) {
        return false;
      }
    }
    return !value.flows().isEmpty();
  }

  /** The comparison in {@code doc->>'kind' = 'x'}, or null if a test is of another form. */
  private Findings.@Nullable Comparison ofField(
      Expr.Operator operator, Clause clause, boolean negated) {
    List<Expr> operands = operator.operands();
    boolean mirrored = operands.size() == 2 && isValue(operands.get(0));
    String symbol = mirrored ? MIRRORED.get(operator.symbol()) : operator.symbol();
    List<Expr> values = mirrored ? operands.subList(0, 1) : operands.subList(1, operands.size());
    Expr path = accessor(operands.get(mirrored ? 1 : 0));
    return symbol != null
            && compares(symbol)
            && path != null
            && values.stream().allMatch(PredicateResolver::isValue)
            && isUnchanged(
                resolver.unobserved(
                    () -> resolver.expressions.value(path, clause.scope(), clause.role())))
        ? comparison(symbol, values, clause.evidence(operator), negated)
        : null;
  }

  /** The step into a value that an operand is, under any casts. */
  private @Nullable Expr accessor(Expr operand) {
    Expr inner = Operands.unwrapped(operand);
    if (inner instanceof Expr.Cast cast) {
      return accessor(cast.value());
    }
    boolean steps =
        inner instanceof Expr.Field
            || (inner instanceof Expr.Call call
                && ACCESSORS.contains(ShapeFunctions.rule(call, resolver).kind()));
    return steps && !Operands.any(inner, Expr.Subquery.class::isInstance) ? inner : null;
  }

  private static boolean isUnchanged(Value value) {
    return Lists.all(value.flows(), Flow::isUnchanged);
  }

  private static boolean compares(String symbol) {
    return MIRRORED.containsKey(symbol)
        || COMPARES.contains(symbol)
        || IS_CONSTANT.matcher(symbol).matches();
  }

  private OptionalLong mined(Expr.Operator operator, Clause clause, boolean negated) {
    String symbol = operator.symbol();
    List<Expr> operands = operator.operands();
    if (operands.isEmpty()) {
      return OptionalLong.empty();
    }
    Expr.Column left = column(operands.get(0));
    Expr.Column right = operands.size() == 2 ? column(operands.get(1)) : null;
    List<Expr> others = operands.subList(1, operands.size());
    if (left != null
        && right != null
        && (MIRRORED.containsKey(symbol) || EQUALITIES.contains(symbol))) {
      return OptionalLong.of(betweenNames(operator, left, right, clause, negated));
    }
    if (left != null && Lists.all(others, PredicateResolver::isValue) && compares(symbol)) {
      return OptionalLong.of(
          compared(
              find(left, clause),
              symbol,
              others,
              resolver.calls.values(others, clause.scope(), clause.role()),
              clause.evidence(operator),
              negated));
    }
    String mirrored = MIRRORED.get(symbol);
    if (right != null && mirrored != null && isValue(operands.get(0))) {
      List<Expr> value = operands.subList(0, 1);
      return OptionalLong.of(
          compared(
              find(right, clause),
              mirrored,
              value,
              resolver.calls.values(value, clause.scope(), clause.role()),
              clause.evidence(operator),
              negated));
    }
    return OptionalLong.empty();
  }

  private NameResolver.Found find(Expr.Column column, Clause clause) {
    return resolver.names.find(column.name(), clause.scope());
  }

  private static Expr.@Nullable Column column(Expr operand) {
    Expr inner = Operands.unwrapped(operand);
    if (inner instanceof Expr.Operator marked
        && (marked.symbol().equals("(+)") || marked.symbol().equals("PRIOR"))) {
      inner = marked.operands().get(0);
    }
    return inner instanceof Expr.Column column ? column : null;
  }

  private static boolean isValue(Expr operand) {
    return operand instanceof Expr.Literal
        || !Operands.any(
            operand,
            part ->
                part instanceof Expr.Column
                    || part instanceof Expr.Subquery
                    || part instanceof Expr.Unsupported);
  }

  /** Either name may turn out to be a variable, which makes it a value. */
  private long betweenNames(
      Expr.Operator operator,
      Expr.Column first,
      Expr.Column second,
      Clause clause,
      boolean negated) {
    NameResolver.Found left = find(first, clause);
    NameResolver.Found right = find(second, clause);
    String symbol = operator.symbol();
    Span span = clause.evidence(operator);
    if (isVariable(right) != isVariable(left)) {
      return isVariable(right)
          ? compared(left, symbol, List.of(second), List.of(right.field().value()), span, negated)
          : compared(
              right,
              MIRRORED.getOrDefault(symbol, symbol),
              List.of(first),
              List.of(left.field().value()),
              span,
              negated);
    }
    boolean joins =
        EQUALITIES.contains(symbol) && !negated && !Objects.equals(left.binding(), right.binding());
    Value one = left.field().value();
    Value other = right.field().value();
    long meaning =
        Fingerprint.mix(one.meaning(), symbol)
            + Fingerprint.mix(other.meaning(), MIRRORED.getOrDefault(symbol, symbol))
                * (EQUALITIES.contains(symbol) || symbol.equals("<>") ? 1 : 3);
    Role role = joins ? Role.JOIN : clause.role();
    for (NameResolver.Found side : List.of(left, right)) {
      resolver.use(side.field(), role, span, null);
      resolver.findings.influence(side.field().value(), role, span, null, meaning);
    }
    if (joins) {
      boolean outerLeft = isMarked(operator.operands().get(0));
      boolean outerRight = isMarked(operator.operands().get(1));
      String type =
          left.outer() != right.outer()
              ? "correlated"
              : outerLeft || outerRight ? "left" : clause.joinType();
      boolean swapped = outerLeft || (!outerRight && comesAfter(left, right));
      join(swapped ? other : one, swapped ? one : other, type, span);
      meaning +=
          outerLeft
              ? Fingerprint.mix(one.meaning(), "(+)")
              : outerRight ? Fingerprint.mix(other.meaning(), "(+)") : 0;
    }
    return meaning;
  }

  @SuppressWarnings("ReferenceEquality") // A variable with no sources is equal to NOTHING.
  private static boolean isVariable(NameResolver.Found found) {
    return found.binding() == null
        && found.field().id().isEmpty()
        && found != NameResolver.Found.NOTHING;
  }

  private static boolean isMarked(Expr operand) {
    return operand instanceof Expr.Operator marked && marked.symbol().equals("(+)");
  }

  /** JOINS points from the left side of the join, however the equality is written. */
  private static boolean comesAfter(NameResolver.Found one, NameResolver.Found other) {
    Binding first = one.binding();
    Binding second = other.binding();
    return first != null && second != null && first.span().start() > second.span().start();
  }

  /** Only columns that arrive unchanged are known to be equal. */
  void join(Value left, Value right, String type, Span span) {
    resolver.budget.spend((long) left.flows().size() * right.flows().size());
    for (Flow from : left.flows()) {
      for (Flow to : from.kind() == FlowKind.IDENTITY ? right.flows() : List.<Flow>of()) {
        if (to.kind() == FlowKind.IDENTITY
            && from.origin().plain() instanceof Column one
            && to.origin().plain() instanceof Column other) {
          resolver.findings.joins.add(
              new Findings.Join(
                  one, other, type, span, from.basis() == null ? to.basis() : from.basis()));
        }
      }
    }
  }

  private long compared(
      NameResolver.Found column,
      String symbol,
      List<Expr> written,
      List<Value> values,
      Span span,
      boolean negated) {
    long meaning = Fingerprint.mix(column.field().value().meaning(), symbol);
    for (Value value : values) {
      meaning =
          symbol.endsWith("IN")
              ? meaning + Fingerprint.mix(value.meaning(), 1)
              : Fingerprint.mix(meaning, value.meaning());
    }
    Findings.Comparison comparison = comparison(symbol, written, span, negated);
    resolver.use(column.field(), Role.FILTER, span, comparison);
    Value tested = column.field().value();
    resolver.findings.influence(
        tested, Role.FILTER, span, isUnchanged(tested) ? comparison : null, meaning);
    for (Value value : values) {
      resolver.findings.influence(value, Role.FILTER, span, null, meaning);
    }
    return meaning;
  }

  private static Findings.Comparison comparison(
      String symbol, List<Expr> written, Span span, boolean negated) {
    Matcher constant = symbol.startsWith("IS") ? IS_CONSTANT.matcher(symbol) : null;
    return constant != null && constant.matches()
        ? new Findings.Comparison((negated ? "NOT " : "") + constant.group(1), constant.group(2))
        : new Findings.Comparison(
            (negated ? "NOT " : "") + symbol,
            span.holdsSecret()
                ? "***"
                : text(written, symbol.endsWith("BETWEEN") ? " AND " : ", "));
  }

  private static String text(List<Expr> values, String separator) {
    if (values.size() == 1) {
      return StringUtils.abbreviate(values.get(0).span().sql(), Limits.EDGE_EVIDENCE);
    }
    StringJoiner text = new StringJoiner(separator);
    for (int i = 0; i < values.size() && text.length() <= Limits.EDGE_EVIDENCE; i++) {
      text.add(values.get(i).span().sql());
    }
    return StringUtils.abbreviate(text.toString(), Limits.EDGE_EVIDENCE);
  }
}
