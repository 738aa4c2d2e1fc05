package dev.lineage.semantic.resolve;

import dev.lineage.base.Evidence;
import dev.lineage.base.Fingerprint;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.AssetReference;
import dev.lineage.semantic.catalog.Naming;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Dataset;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Source;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Resolves what stands after FROM. */
final class SourceResolver {
  private static final Pattern LONE_REF =
      Pattern.compile("\\{\\{-?\\s*ref\\s*\\([^()]*\\)\\s*-?}}");

  private final Resolver resolver;

  SourceResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Only what is lateral sees the relations before it. */
  Frame resolve(Source source, Scope scope, @Nullable Frame before) {
    return source.accept(new InScope(scope, before));
  }

  private final class InScope implements Source.Visitor<Frame> {
    private final Scope scope;
    private final @Nullable Frame before;

    InScope(Scope scope, @Nullable Frame before) {
      this.scope = scope;
      this.before = before;
    }

    @Override
    public Frame table(Source.Table table) {
      return Frame.of(apart(SourceResolver.this.table(table, scope, before), before));
    }

    @Override
    public Frame join(Source.Join join) {
      return new JoinResolver(resolver).resolve(join, scope, before);
    }

    @Override
    public Frame derived(Source.Derived derived) {
      // DuckDB needs no LATERAL.
      boolean lateral = derived.lateral() || resolver.follows(Semantics.IMPLICIT_LATERAL);
      Supplier<Relation> query =
          () ->
              resolver.query(
                  derived.query(), lateral && before != null ? scope.enter(before) : scope);
      // One without brackets is the parser's reading of another clause, such as MATCH_RECOGNIZE.
      boolean bracketed = derived.span().start() < derived.query().span().start();
      Relation rows = bracketed ? query.get() : resolver.unobserved(query);
      Frame frame =
          under(
              rows.through(derived.alias() == null ? null : derived.alias().shown())
                  .apartFrom(before),
              derived.alias(),
              derived.span());
      if (derived.alias() == null && bracketed) {
        resolver.observer.anonymous(frame.bindings(false).get(0));
      }
      return frame;
    }

    @Override
    public Frame piped(Source.Piped piped) {
      return SourceResolver.this.piped(piped, scope);
    }

    @Override
    public Frame function(Source.Function function) {
      RowCounts.joined(resolver, function.call(), scope.enter(before));
      return named(
          new TableFunctionResolver(resolver).resolve(function, scope.enter(before)),
          function.alias());
    }

    @Override
    public Frame external(Source.External external) {
      return named(
          read(
              bind(
                  resolver.report(resolver.catalog.find(external.location(), resolver.step)),
                  null,
                  external.alias(),
                  external.span())),
          external.alias());
    }

    @Override
    public Frame aliased(Source.Aliased aliased) {
      return under(
          resolver.stars.visible(resolve(aliased.inner(), scope, before), aliased.span()),
          aliased.alias(),
          aliased.span());
    }

    @Override
    public Frame pivot(Source.Pivot pivot) {
      PivotResolver pivots =
          new PivotResolver(resolver, resolve(pivot.input(), scope, before), scope);
      return under(resolver.unobserved(() -> pivots.pivot(pivot)), pivot.alias(), pivot.span());
    }

    @Override
    public Frame unpivot(Source.Unpivot unpivot) {
      PivotResolver pivots =
          new PivotResolver(resolver, resolve(unpivot.input(), scope, before), scope);
      return under(
          resolver.unobserved(() -> pivots.unpivot(unpivot)), unpivot.alias(), unpivot.span());
    }

    @Override
    public Frame unsupported(Source.Unsupported unsupported) {
      if (unsupported.input() != null) {
        resolve(unsupported.input(), scope, before);
      }
      resolver.report(
          ProblemCode.UNSUPPORTED_SYNTAX,
          unsupported.what() + " is not traced, so the columns that come through it are missing",
          unsupported.span(),
          null);
      return Frame.of(Binding.of(id(unsupported.alias()), Relation.UNKNOWN, unsupported.span()));
    }
  }

  private static Binding apart(Binding binding, @Nullable Frame before) {
    Relation relation = binding.relation().apartFrom(before);
    return new Binding(
        binding.id(), relation, binding.asset(), binding.basis(), binding.whole(), binding.span());
  }

  private @Nullable String id(Source.@Nullable Alias alias) {
    return alias == null ? null : resolver.aliasId(alias.name());
  }

  private Frame under(Relation relation, Source.@Nullable Alias alias, Span span) {
    Binding binding =
        Binding.of(
            id(alias), alias == null ? relation : renamed(relation, alias.columns(), span), span);
    return named(binding, alias);
  }

  private Frame named(Binding binding, Source.@Nullable Alias alias) {
    if (alias != null) {
      resolver.observer.named(binding.span(), alias.name());
    }
    return Frame.of(binding);
  }

  /**
   * Gives a relation's leading columns new names, and owns up where their positions are not known.
   */
  Relation renamed(Relation relation, List<Identifier> names, Span span) {
    if (names.size() > relation.placed() && relation.complete()) {
      resolver.report(
          ProblemCode.COLUMN_COUNT_MISMATCH,
          names.size() + " names are given to " + relation.placed() + " columns; correct the list",
          span,
          null);
    } else if (names.size() > relation.placed()) {
      resolver.stars.reportUnexpanded(relation, span, "they are renamed by position");
    }
    return relation.renamed(names, resolver.settings);
  }

  /** The table aliases inside a pipe's input still name its columns. */
  private Frame piped(Source.Piped piped, Scope scope) {
    QueryResolver.Projection projection = resolver.queries.projection(piped.query(), scope);
    Frame frame =
        Frame.of(Binding.of(id(piped.alias()), projection.relation().through(null), piped.span()));
    for (Binding binding :
        projection.from() == null ? List.<Binding>of() : projection.from().bindings(true)) {
      frame = Frame.beside(frame, new Frame.Single(binding, true));
    }
    return frame;
  }

  private Binding table(Source.Table table, Scope scope, @Nullable Frame before) {
    Name name = table.name();
    Source.Alias alias = table.alias();
    String id = resolver.aliasId(alias == null ? name.last() : alias.name());
    resolver.observer.named(name.span(), alias == null ? name.last() : alias.name());
    List<Identifier> columns = alias == null ? List.of() : alias.columns();
    Scope.Cte cte = name.size() == 1 ? scope.cte(resolver.aliasId(name.last())) : null;
    if (cte != null && !isParent(name)) {
      resolver.findings.include(cte.findings());
      return Binding.of(id, renamed(cte.relation(), columns, name.span()), name.span());
    }
    Held held =
        name.size() == 1 ? resolver.surroundings.transitionTable(name.last().lower()) : null;
    if (held != null) {
      held.trail()
          .reads()
          .forEach(
              read ->
                  resolver.findings.reads.add(
                      new Findings.Read(read.asset(), name.span(), read.basis())));
      return Binding.of(
          id, Objects.requireNonNullElse(held.value().members(), Relation.UNKNOWN), name.span());
    }
    if (name.last().lower().equals("dual")
        && (name.size() == 1 || name.parts().get(0).lower().equals("sys"))
        && resolver.follows(Semantics.DUAL_IS_NO_TABLE)) {
      return Binding.of(
          id,
          Relation.of(
              List.of(
                  new Field(
                      "dummy",
                      Naming.column("dummy", false, resolver.settings),
                      Value.NONE,
                      List.of())),
              List.of()),
          name.span());
    }
    Scope lateral = scope.enter(before);
    if (name.size() > 1
        && resolver.follows(Semantics.PATHS_IN_FROM)
        && isAlias(name.parts().get(0), lateral)) {
      Expr.Call unnest =
          new Expr.Call(
              Name.of(Identifier.bare("unnest", name.span())),
              List.of(new Expr.Column(name)),
              name.span());
      Source.Alias named = alias == null ? new Source.Alias(name.last(), List.of()) : alias;
      RowCounts.joined(resolver, unnest, lateral);
      return new TableFunctionResolver(resolver)
          .resolve(new Source.Function(unnest, List.of(), null, named, name.span()), lateral);
    }
    return read(resolver.table(table));
  }

  /**
   * In {@code FROM orders.orders, orders.items} the second name is a table of that schema, not a
   * path.
   */
  private boolean isAlias(Identifier first, Scope scope) {
    Binding binding = resolver.names.relation(List.of(first), scope);
    return binding != null
        && (binding.asset() == null
            || !("." + binding.asset().qualifiedName()).contains("." + first.lower() + "."));
  }

  /** Whether a dataset's reference wrote a bare name. In its tool it has a schema, so is no CTE. */
  private boolean isParent(Name name) {
    if (!(resolver.step.action() instanceof Dataset dataset)
        || dataset.parents().stream().noneMatch(parent -> parent.dotted().equals(name.dotted()))) {
      return false;
    }
    Evidence written = name.span().edgeEvidence();
    return written.bytes() == null
        && (name.last().quoted() || LONE_REF.matcher(written.text()).matches());
  }

  Binding stored(Source.Table table, AssetReference reference) {
    if (reference.asset() != null) {
      resolver.observer.table(table, reference.asset());
    } else if (reference.problem() == null && resolver.step.problems().isEmpty()) {
      resolver.report(
          ProblemCode.DYNAMIC_SQL,
          "the name of this table is known only at run time, so what rests on it is not traced",
          table.span(),
          null);
    }
    return bind(reference, table.name().last(), table.alias(), table.span());
  }

  /** The rows that the query before this statement gave. */
  Binding result(Asset result, Source.@Nullable Alias alias, Span span) {
    return read(
        bind(
            new AssetReference(result, "the last query is the statement before this one", null),
            null,
            alias,
            span));
  }

  private Binding bind(
      AssetReference reference,
      @Nullable Identifier name,
      Source.@Nullable Alias alias,
      Span span) {
    Asset asset = reference.asset();
    String id = alias != null ? id(alias) : name == null ? null : resolver.aliasId(name);
    if (asset == null) {
      return Binding.of(id, Relation.UNKNOWN, span);
    }
    Relation relation = resolver.surroundings.relation(asset, asset.layout(resolver.step));
    return new Binding(
        id,
        alias == null ? relation : renamed(relation, alias.columns(), span),
        asset,
        reference.basis(),
        null,
        span);
  }

  private Binding read(Binding binding) {
    Asset asset = binding.asset();
    if (asset != null) {
      resolver.findings.reads.add(new Findings.Read(asset, binding.span(), binding.basis()));
      resolver.findings.decidesRows("from", Fingerprint.of(asset.qualifiedName()));
    }
    return binding;
  }
}
