package dev.lineage.semantic.resolve;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.AssetReference;
import dev.lineage.semantic.catalog.Catalog;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Naming;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Step;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import dev.lineage.workspace.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves the parts of one statement, and collects what it finds. */
public final class Resolver {
  final Step step;
  final Catalog catalog;
  final Surroundings surroundings;
  final Settings settings;
  final Dialect dialect;
  final NameResolver names = new NameResolver(this);
  final ColumnLookup columns = new ColumnLookup(this);
  final ColumnHomes homes = new ColumnHomes(this);
  final Variables variables = new Variables(this);
  final Members members = new Members(this);
  final ExpressionResolver expressions = new ExpressionResolver(this);
  final PredicateResolver predicates = new PredicateResolver(this);
  final Stars stars = new Stars(this);
  final SourceResolver sources = new SourceResolver(this);
  final QueryResolver queries = new QueryResolver(this);
  final CallResolver calls = new CallResolver(this);
  final Spreads spreads = new Spreads(this);
  final ResolutionBudget budget = new ResolutionBudget();

  /**
   * The placeholders that a GROUP BY shows to be columns, since nothing is grouped by a constant.
   */
  final Set<String> placeholderColumns = new HashSet<>();

  private final Map<Span, Set<String>> assigned = new HashMap<>();

  Findings findings = new Findings();
  Observer observer = Observer.NONE;

  public Resolver(Step step, Catalog catalog, Surroundings surroundings) {
    this.step = step;
    this.catalog = catalog;
    this.surroundings = surroundings;
    settings = step.place().settings();
    dialect = settings.dialect();
  }

  /** What a star's columns were deduced from, if any star so far was not sure of them. */
  public @Nullable String starBasis() {
    return stars.basis;
  }

  public void observe(Observer listener) {
    observer = listener;
  }

  /** Where findings go at present. */
  public Findings findings() {
    return findings;
  }

  /** Does some work whose findings go elsewhere. */
  public <T> T into(Findings elsewhere, Supplier<T> work) {
    Findings outer = findings;
    findings = elsewhere;
    T result = work.get();
    findings = outer;
    return result;
  }

  public Relation query(Query query, Scope scope) {
    return queries.resolve(query, scope);
  }

  public Scope with(Query.Ctes ctes, Scope scope) {
    return new CommonTables(this).declare(ctes, scope);
  }

  /** The relations of a FROM clause, which may refer to those before it. */
  public Frame from(Source source, Scope scope, @Nullable Frame before) {
    return sources.resolve(source, scope, before);
  }

  /** An asset by name, without reading it. */
  public Binding table(Source.Table table) {
    return sources.stored(table, report(catalog.find(table.name(), step)));
  }

  public Value value(Expr expr, Scope scope) {
    return expressions.value(expr, scope, Role.SELECT);
  }

  public Value value(Expr expr, Scope scope, Role role) {
    return expressions.value(expr, scope, role);
  }

  /** A select list, or that of RETURNING. */
  public Relation items(List<Query.Item> items, Scope scope) {
    return new SelectResolver(this).project(items, scope, List.of());
  }

  public void filter(@Nullable Expr predicate, Scope scope, String joinType) {
    if (predicate != null) {
      predicates.resolve(predicate, scope, Role.FILTER, joinType);
    }
  }

  /** Records that two frames are joined on the columns that they share by name. */
  public void joinOn(List<Identifier> keys, Frame left, Frame right, Span span) {
    new JoinResolver(this).keys(keys, left, right, Source.Join.Kind.INNER, span);
  }

  /** Records a call, and gives what it returns in terms of its arguments. */
  public @Nullable Value call(Routine.Match match, List<Expr> arguments, Scope scope, Span span) {
    return calls.invoke(match, arguments, calls.values(arguments, scope, Role.SELECT), span);
  }

  /** Notes that the statement itself shows a relation to have a column, as by setting it. */
  public void noteColumn(Binding target, Identifier column) {
    assigned.computeIfAbsent(target.span(), unused -> new HashSet<>()).add(columnId(column));
  }

  boolean isNoted(Binding target, String column) {
    return assigned.getOrDefault(target.span(), Set.of()).contains(column);
  }

  public AssetReference report(AssetReference reference) {
    if (reference.problem() != null) {
      findings.problems.add(reference.problem());
    }
    return reference;
  }

  public void report(ProblemCode code, String message, Span span, @Nullable String subject) {
    findings.problems.add(new Problem(code, message, span, subject));
  }

  public boolean follows(Semantics rule) {
    return rule.in(dialect);
  }

  String columnId(Identifier name) {
    return Naming.column(name, settings);
  }

  /** Aliases and CTEs are local, so case tells two apart only where it does for columns. */
  public String aliasId(Identifier name) {
    return Naming.column(name, settings);
  }

  /** Resolves a clause whose names must stay bare, such as USING or PIVOT. */
  <T> T unobserved(Supplier<T> clause) {
    Observer listener = observer;
    observer = Observer.NONE;
    T result = clause.get();
    observer = listener;
    return result;
  }

  /** Records that a reference uses the assets' columns behind a field. */
  void use(Field field, Role role, Span span, Findings.@Nullable Comparison comparison) {
    budget.spend(1L + field.direct().size() + field.value().flows().size());
    List<Flow> flows = field.value().flows();
    for (int i = 0; i < field.direct().size(); i++) {
      Column column = field.direct().get(i);
      findings.uses.add(
          new Findings.Use(
              column, role, span, comparison, flows.isEmpty() ? null : flows.get(0).basis()));
    }
  }
}
