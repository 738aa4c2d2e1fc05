package dev.lineage.sql.ir;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hears what lies directly inside a node, in order. {@link StatementChildren} and {@link
 * QueryChildren} say what that is, once for every traversal. To go deeper, call {@code open} on
 * what is heard.
 */
public abstract class Parts {
  private final QueryChildren queries = new QueryChildren(this);

  /** What a statement does with a name. */
  protected enum Role {
    /** Stands in FROM, where it may be a CTE. */
    RELATION,
    /** Is a table whose rows or layout matter. */
    TABLE,
    /** Gets or loses rows. */
    WRITTEN,
    /** Is made, dropped, emptied or chosen, whatever it held before. */
    DEFINED,
    CALLED,
    /** Stands in an expression, and is most likely a column. */
    VALUE
  }

  public final void open(Action action) {
    action.accept(new StatementChildren(this));
  }

  public final void open(Query query) {
    query.accept(queries);
  }

  public final void open(Source source) {
    source.accept(queries);
  }

  public final void open(Expr expr) {
    expr.accept(queries);
  }

  /** An action that is part of this one. Statements of their own are a {@link Compound}'s. */
  protected void onAction(Action action) {}

  protected void onQuery(Query query) {}

  protected void onSource(Source source) {}

  protected void onExpr(Expr expr) {}

  protected void onName(Role role, Name name) {}

  protected void onVariable(Expr.Variable variable) {}

  /** A variable is set, to an expression if there is one. */
  protected void onAssignment(Name variable, @Nullable Expr value) {}

  /** CTEs, and the parts that see them. */
  protected void onCtes(Query.Ctes ctes, Runnable body) {
    ctes.list().forEach(cte -> onQuery(cte.query()));
    body.run();
  }

  final Parts action(@Nullable Action action) {
    if (action != null) {
      onAction(action);
    }
    return this;
  }

  final Parts query(@Nullable Query query) {
    if (query != null) {
      onQuery(query);
    }
    return this;
  }

  final Parts source(@Nullable Source source) {
    if (source != null) {
      onSource(source);
    }
    return this;
  }

  final Parts expr(@Nullable Expr expr) {
    if (expr != null) {
      onExpr(expr);
    }
    return this;
  }

  final Parts name(Role role, @Nullable Name name) {
    if (name != null) {
      onName(role, name);
    }
    return this;
  }

  final Parts names(Role role, List<Name> names) {
    return each(names, name -> onName(role, name));
  }

  final Parts exprs(List<Expr> exprs) {
    for (int i = 0; i < exprs.size(); i++) {
      onExpr(exprs.get(i));
    }
    return this;
  }

  final Parts items(List<Query.Item> items) {
    for (Query.Item item : items) {
      onExpr(item.value());
    }
    return this;
  }

  final Parts under(Query.Ctes ctes, Runnable body) {
    onCtes(ctes, body);
    return this;
  }

  final <T> Parts each(List<T> list, Consumer<T> part) {
    list.forEach(part);
    return this;
  }
}
