package dev.lineage.sql.ir;

import dev.lineage.base.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands after FROM. Hints, samples and time travel leave no trace. */
public sealed interface Source {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of source. */
  interface Visitor<R> {
    R table(Table table);

    R derived(Derived derived);

    R piped(Piped piped);

    R function(Function function);

    R external(External external);

    R join(Join join);

    R aliased(Aliased aliased);

    R pivot(Pivot pivot);

    R unpivot(Unpivot unpivot);

    R unsupported(Unsupported unsupported);
  }

  /**
   * The name that a source goes by, with new names for its columns.
   *
   * @param shown what the user calls it, if anything, where a front end made the name up
   */
  record Alias(Identifier name, List<Identifier> columns, @Nullable String shown) {
    public Alias(Identifier name, List<Identifier> columns) {
      this(name, columns, name.text());
    }
  }

  /** A name: a table, a CTE, or in some dialects an array column of an earlier source. */
  record Table(Name name, @Nullable Alias alias) implements Source {
    @Override
    public Span span() {
      return name.span();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.table(this);
    }
  }

  /** A query. A lateral one, after LATERAL or APPLY, sees the sources before it. */
  record Derived(Query query, boolean lateral, @Nullable Alias alias, Span span) implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.derived(this);
    }
  }

  /** The input of a pipe operator that keeps the table aliases before it in sight. */
  record Piped(Query query, @Nullable Alias alias, Span span) implements Source {
    public Piped(Query query, Span span) {
      this(query, null, span);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.piped(this);
    }
  }

  /**
   * A table function: UNNEST, FLATTEN, LATERAL VIEW, OPENJSON, {@code TABLE(f(x))}, {@code
   * x.nodes(..)} or the workspace's own. It sees the sources before it.
   *
   * @param columns those that WITH (...), COLUMNS (...) or a typed alias list declares
   * @param position the name of the column that WITH OFFSET or WITH ORDINALITY adds
   */
  record Function(
      Expr.Call call,
      List<ColumnDefinition> columns,
      @Nullable Identifier position,
      @Nullable Alias alias,
      Span span)
      implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.function(this);
    }
  }

  /** A stage or file read as a table. */
  record External(Location location, @Nullable Alias alias, Span span) implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.external(this);
    }
  }

  /** Two sources joined. The span is that of the join's own words and condition. */
  record Join(
      Kind kind,
      Source left,
      Source right,
      @Nullable Expr on,
      List<Identifier> using,
      boolean natural,
      Span span)
      implements Source {
    /** A semi or anti join keeps only the left side's columns; the parser swaps a right one. */
    public enum Kind {
      CROSS,
      INNER,
      LEFT,
      RIGHT,
      FULL,
      SEMI,
      ANTI,
      ASOF,
      /** A full join in which the columns that both sides are known to have become one. */
      OVERLAY,
      /**
       * The right side only lists values over the left, whose aliases hide its columns and join no
       * star.
       */
      NAMING
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.join(this);
    }
  }

  /** A bracketed join with an alias of its own. */
  record Aliased(Source inner, Alias alias, Span span) implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aliased(this);
    }
  }

  /**
   * PIVOT.
   *
   * @param values the IN list; empty where it is known only at run time (ANY, a subquery)
   * @param groups DuckDB's GROUP BY; if empty, all the other columns
   */
  record Pivot(
      Source input,
      List<Query.Item> aggregates,
      List<Expr> keys,
      List<Query.Item> values,
      List<Expr> groups,
      @Nullable Alias alias,
      Span span)
      implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.pivot(this);
    }
  }

  /**
   * UNPIVOT.
   *
   * @param groups each entry of the IN list: one column for each of {@code values}
   */
  record Unpivot(
      Source input,
      List<Identifier> values,
      List<Identifier> labels,
      List<List<Expr>> groups,
      @Nullable Alias alias,
      Span span)
      implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.unpivot(this);
    }
  }

  /** Rows made from an input in a way that is not traced, such as MATCH_RECOGNIZE or MODEL. */
  record Unsupported(String what, @Nullable Source input, @Nullable Alias alias, Span span)
      implements Source {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.unsupported(this);
    }
  }
}
