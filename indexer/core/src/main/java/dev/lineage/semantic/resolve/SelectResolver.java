package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Lists;
import dev.lineage.base.Span;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Operands;
import dev.lineage.sql.ir.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Resolves one SELECT, clause by clause. */
final class SelectResolver {
  private static final Set<String> GROUPINGS = Set.of("rollup", "cube", "grouping sets");

  private static final Pattern PLACEHOLDER = Pattern.compile("(?:\\$[{(]|\\{\\{|&|%%)[^?]*");

  private final Resolver resolver;

  /** The outputs that hold no aggregate, which GROUP BY ALL means. */
  private final List<Field> plain = new ArrayList<>();

  SelectResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  QueryResolver.Projection resolve(
      Query.Select select, Query.@Nullable Ordered ordered, Scope outer) {
    Findings.Mark start = resolver.findings.mark();
    Frame from = select.from() == null ? null : resolver.from(select.from(), outer, null);
    Scope scope = outer.enter(from);
    for (Expr key : select.groupBy()) {
      if (key instanceof Expr.Literal literal
          && literal.kind() == Expr.Literal.Kind.OTHER
          && PLACEHOLDER.matcher(literal.span().sql()).matches()) {
        resolver.placeholderColumns.add(literal.span().sql());
      }
    }
    Relation outputs = project(select.items(), scope, select.windows());
    Function<Scope.Aliases, Scope> seeing =
        how -> scope.seeing(outputs.byId(), how, select.windows());
    // No clause before the grouping can mean the alias of an aggregate.
    Map<String, Field> ungrouped =
        plain.size() == outputs.fields().size()
                || (select.filters().isEmpty() && select.groupBy().isEmpty())
            ? outputs.byId()
            : Relation.of(plain, List.of()).byId();
    Scope where = scope.seeing(ungrouped, aliasesIf(Semantics.ALIAS_IN_WHERE), select.windows());
    select.filters().forEach(filter -> resolver.filter(filter, where, "inner"));
    Scope grouping =
        scope.seeing(ungrouped, aliases(Semantics.NO_ALIAS_IN_GROUP_BY), select.windows());
    select.groupBy().forEach(key -> group(key, outputs, grouping));
    if (select.groupByAll()) {
      plain.forEach(
          field ->
              key(
                  field,
                  Role.GROUP_BY,
                  field.value().sites().isEmpty() ? select.span() : field.value().sites().get(0),
                  true,
                  ""));
    }
    if (hasWindow(select)) {
      // A filter before a window function means something else than one after it.
      resolver.findings.windows.add(resolver.findings.rowsSince(start));
    }
    Scope having = seeing.apply(aliases(Semantics.NO_ALIAS_IN_HAVING));
    for (Expr filter : select.postFilters()) {
      resolver.filter(
          filter,
          meansAliases(filter, select, outputs) ? seeing.apply(Scope.Aliases.FIRST) : having,
          "inner");
    }
    Scope sorting = seeing.apply(Scope.Aliases.AFTER_COLUMNS);
    select
        .distinctOn()
        .forEach(
            key ->
                key(
                    sortKey(key, Role.GROUP_BY, outputs, sorting),
                    Role.GROUP_BY,
                    key.span(),
                    true,
                    ""));
    if (select.distinct()) {
      RowCounts.compared(resolver.findings, outputs, Role.GROUP_BY, select.span());
      resolver.findings.decidesRows(
          "distinct",
          outputs.fields().stream()
              .mapToLong(field -> Fingerprint.mix(field.value().meaning(), 1))
              .sum());
    }
    if (ordered != null) {
      sort(ordered, !select.distinctOn().isEmpty(), outputs, sorting);
    }
    if (ordered != null && !ordered.limits().isEmpty()) {
      // A filter before a limit means something else than one after it.
      resolver.findings.decidesRows("limited", resolver.findings.rowsSince(start));
    }
    return new QueryResolver.Projection(outputs, from);
  }

  private static boolean hasWindow(Query.Select select) {
    Predicate<Expr> windowed = part -> part instanceof Expr.Call call && call.over() != null;
    for (Query.Item item : select.items()) {
      if (Operands.any(item.value(), windowed)) {
        return true;
      }
    }
    return !select.postFilters().isEmpty()
        && select.postFilters().stream().anyMatch(filter -> Operands.any(filter, windowed));
  }

  /**
   * Whether no output's name in a HAVING can be a column, as a key or an aggregate's argument can.
   */
  private boolean meansAliases(Expr filter, Query.Select select, Relation outputs) {
    Predicate<Expr> output =
        expr ->
            expr instanceof Expr.Column column
                && column.name().size() == 1
                && outputs.known(resolver.columnId(column.name().last())) != null;
    return resolver.follows(Semantics.ALIAS_BEFORE_UNGROUPED_COLUMN)
        && !select.groupBy().isEmpty()
        && !Operands.any(
            filter,
            expr ->
                expr instanceof Expr.Call call
                    ? BuiltinFunctions.isAggregate(call.name().last().lower(), resolver.dialect)
                        && Operands.any(call, output)
                    : output.test(expr) && isKey((Expr.Column) expr, select));
  }

  private static boolean isKey(Expr.Column column, Query.Select select) {
    return select.groupBy().stream()
        .anyMatch(
            key ->
                Operands.any(
                    key,
                    part ->
                        part instanceof Expr.Column other
                            && other.name().last().lower().equals(column.name().last().lower())));
  }

  private Scope.Aliases aliasesIf(Semantics seen) {
    return resolver.follows(Semantics.ALIAS_HIDES_COLUMN)
        ? Scope.Aliases.FIRST
        : resolver.follows(seen) ? Scope.Aliases.AFTER_COLUMNS : Scope.Aliases.UNSEEN;
  }

  private Scope.Aliases aliases(Semantics unseen) {
    return resolver.follows(unseen)
        ? Scope.Aliases.UNSEEN
        : resolver.follows(Semantics.ALIAS_BEFORE_COLUMN)
                || resolver.follows(Semantics.ALIAS_HIDES_COLUMN)
            ? Scope.Aliases.FIRST
            : Scope.Aliases.AFTER_COLUMNS;
  }

  Relation project(List<Query.Item> items, Scope scope, List<Query.NamedWindow> windows) {
    List<Field> fields = new ArrayList<>(items.size());
    Map<String, Field> aliased = new HashMap<>();
    List<Rest> rests = new ArrayList<>(0);
    int placed = Integer.MAX_VALUE;
    Scope inside = scope.seeing(aliased, aliasesIf(Semantics.ALIAS_IN_SELECT), windows);
    if (resolver.follows(Semantics.USER_VARIABLES)) {
      // What MySQL's @v := x assigns for one row, the outputs before it see for the next.
      resolver.into(new Findings(), () -> Lists.map(items, item -> assign(item.value(), inside)));
    }
    if (resolver.follows(Semantics.ALIAS_BEFORE_DEFINITION)) {
      new LaterAliases(resolver).add(items, inside, aliased);
    }
    boolean hides = resolver.follows(Semantics.ALIAS_HIDES_COLUMN);
    if (hides) {
      new LaterAliases(resolver).addAll(items, inside, aliased);
    }
    for (Query.Item item : items) {
      Expr.Star columns = resolver.spreads.in(item);
      if (columns != null) {
        int first = fields.size();
        if (!resolver.spreads.expand(item, columns, inside, each -> output(each, inside, fields))) {
          placed = Math.min(placed, first);
          rests.add(Rest.UNTRACED);
        }
      } else if (item.value() instanceof Expr.Star star) {
        Relation expanded = resolver.stars.expand(star, inside);
        resolver.observer.selected(star);
        placed = expanded.complete() ? placed : Math.min(placed, fields.size() + expanded.placed());
        fields.addAll(expanded.fields());
        plain.addAll(expanded.fields());
        rests.addAll(expanded.rests());
      } else if (isNamedAtRunTime(item)) {
        Value value = resolver.value(item.value(), scope);
        boolean single = !item.aliases().isEmpty();
        placed = single ? placed : Math.min(placed, fields.size());
        fields.addAll(single ? List.of(Field.unnamed(value)) : List.of());
        rests.addAll(rests.contains(Rest.UNTRACED) ? List.of() : List.of(Rest.UNTRACED));
      } else {
        int first = fields.size();
        if (hides) {
          // Within its own value, the name is the column's.
          item.aliases().forEach(name -> aliased.remove(resolver.columnId(name)));
        }
        output(
            item,
            !hides && isPlainCopy(item, aliased, scope)
                ? scope.seeing(Map.of(), Scope.Aliases.UNSEEN, windows)
                : inside,
            fields);
        for (int i = first; i < fields.size() && !item.aliases().isEmpty(); i++) {
          aliased.putIfAbsent(fields.get(i).id(), fields.get(i));
        }
      }
    }
    return new Relation(
        fields,
        rests,
        Math.min(placed, fields.size()),
        scope.frame() == null ? List.of() : scope.frame().rows());
  }

  /**
   * In {@code SELECT a AS b, b AS c} over an unknown layout, the second b is far likelier a column
   * than the alias.
   */
  private boolean isPlainCopy(Query.Item item, Map<String, Field> aliased, Scope scope) {
    if (aliased.isEmpty()
        || scope.frame() == null
        || !(item.value() instanceof Expr.Column column)
        || column.name().size() > 1
        || scope.frame().complete()) {
      return false;
    }
    Field alias = aliased.get(resolver.columnId(column.name().last()));
    return alias != null && (!alias.value().computed() || item.aliases().isEmpty());
  }

  /**
   * An output whose name is known only at run time may have any; one that is all unknown may be a
   * list.
   */
  private static boolean isNamedAtRunTime(Query.Item item) {
    if (!item.aliases().isEmpty()) {
      return item.aliases().get(0).knownOnlyAtRunTime();
    }
    Expr value = item.value();
    return value instanceof Expr.Column column
        ? column.name().last().knownOnlyAtRunTime()
            && column.name().last().unfilled() == Identifier.Unfilled.WHOLE
        : value instanceof Expr.Unsupported unread
            && (unread.what().equals(Expr.Unsupported.COLUMNS)
                || value.span().sql().startsWith(Identifier.RUN_TIME));
  }

  private boolean assign(Expr item, Scope scope) {
    if (!(Operands.unwrapped(item) instanceof Expr.Named assignment)) {
      return false;
    }
    resolver.surroundings.assign(
        Name.of(assignment.name()), resolver.value(assignment.value(), scope));
    return true;
  }

  private void output(Query.Item item, Scope scope, List<Field> fields) {
    Findings findings = resolver.findings;
    int firstUse = findings.uses.size();
    int firstMetric = findings.metrics.size();
    Value value = resolver.value(item.value(), scope);
    List<Column> direct = usedSince(firstUse);
    Identifier implicit =
        item.aliases().isEmpty()
            ? item.value().accept(new ImplicitNames(resolver)).orElse(null)
            : null;
    List<Identifier> names =
        implicit == null ? item.aliases() : List.of(resolver.names.spelled(implicit, scope));
    for (Identifier name : names) {
      Value own =
          names.size() > 1 && item.value() instanceof Expr.Call call
              ? resolver.value(
                  BuiltinFunctions.filling(call, names.indexOf(name), names.size()), scope)
              : value;
      fields.add(new Field(name.text(), resolver.columnId(name), own, direct));
    }
    if (names.isEmpty()) {
      fields.add(new Field("", "", value, direct));
    }
    Field output = fields.get(fields.size() - 1);
    if (item.aliases().isEmpty()) {
      resolver.observer.output(item, output, fields.size());
    }
    if (findings.metrics.size() == firstMetric) {
      for (int i = fields.size() - Math.max(1, names.size()); i < fields.size(); i++) {
        plain.add(fields.get(i));
      }
    } else if (findings.metrics.size() == firstMetric + 1 && !item.aliases().isEmpty()) {
      Findings.Metric only = findings.metrics.get(firstMetric);
      findings.metrics.set(
          firstMetric,
          new Findings.Metric(
              only.kind(),
              only.function(),
              only.argument(),
              output.name(),
              only.meaning(),
              only.span(),
              only.flows()));
    }
  }

  /** Each once, as repeats would double with each alias that is built on the one before. */
  private List<Column> usedSince(int first) {
    List<Findings.Use> uses = resolver.findings.uses;
    if (uses.size() - first < 2) {
      return uses.size() == first ? List.of() : List.of(uses.get(first).column());
    }
    return List.copyOf(
        new LinkedHashSet<>(Lists.map(uses.subList(first, uses.size()), Findings.Use::column)));
  }

  private void group(Expr key, Relation outputs, Scope scope) {
    Expr inner = Operands.unwrapped(key);
    boolean set = inner instanceof Expr.Call call && GROUPINGS.contains(call.name().last().lower());
    if (set || (inner instanceof Expr.Operator row && row.symbol().equals("ROW"))) {
      resolver.findings.decidesRows(
          inner instanceof Expr.Call call ? call.name().last().lower() : "set",
          Operands.of(inner).size());
      Operands.of(inner).forEach(part -> group(part, outputs, scope));
      return;
    }
    Field output =
        resolver.follows(Semantics.NO_POSITION_IN_GROUP_BY) ? null : atPosition(inner, outputs);
    key(
        output != null ? output : Field.unnamed(resolver.value(key, scope, Role.GROUP_BY)),
        Role.GROUP_BY,
        key.span(),
        true,
        "");
  }

  private @Nullable Field atPosition(Expr key, Relation outputs) {
    if (key instanceof Expr.Column column && BuiltinFunctions.isNumberSign(column.name().last())) {
      return atPosition(
          new Expr.Literal(
              Expr.Literal.Kind.NUMBER, column.name().last().text().substring(1), key.span()),
          outputs);
    }
    if (!(key instanceof Expr.Literal literal
        && literal.kind() == Expr.Literal.Kind.NUMBER
        && literal.value().length() < 6
        && StringUtils.isNumeric(literal.value()))) {
      return null;
    }
    int position = Integer.parseInt(literal.value());
    if (position > outputs.placed()) {
      resolver.stars.reportUnexpanded(outputs, key.span(), "one is chosen by its position");
    }
    return position >= 1 && position <= outputs.placed()
        ? outputs.fields().get(position - 1)
        : null;
  }

  private void key(Field field, Role role, Span span, boolean decides, String direction) {
    resolver.use(field, role, span, null);
    if (decides) {
      long meaning = Fingerprint.mix(field.value().meaning(), direction);
      resolver.findings.influence(field.value(), role, span, null, meaning);
      resolver.findings.decidesRows(role.name(), meaning);
    }
  }

  /** An ORDER BY decides which rows there are only where something cuts it. */
  void sort(Query.Ordered ordered, boolean picksFirst, Relation outputs, Scope scope) {
    int rank = 0;
    for (Expr.SortKey key : ordered.order()) {
      key(
          sortKey(key.key(), Role.SORT, outputs, scope),
          Role.SORT,
          key.key().span(),
          picksFirst || !ordered.limits().isEmpty(),
          ++rank + direction(key));
    }
    for (Expr limit : ordered.limits()) {
      key(
          Field.unnamed(resolver.value(limit, scope, Role.FILTER)),
          Role.FILTER,
          limit.span(),
          true,
          "limit");
    }
  }

  static String direction(Expr.SortKey key) {
    return key.direction().replace("ASC", "").strip();
  }

  /** A position or an output's bare name comes before any column. */
  private Field sortKey(Expr key, Role role, Relation outputs, Scope scope) {
    Expr inner = Operands.unwrapped(key);
    Field output =
        inner instanceof Expr.Column column
                && column.name().size() == 1
                && !BuiltinFunctions.isNumberSign(column.name().last())
            ? outputs.known(resolver.columnId(column.name().last()))
            : atPosition(inner, outputs);
    return output != null ? output : Field.unnamed(resolver.value(key, scope, role));
  }
}
