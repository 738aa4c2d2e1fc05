package dev.lineage.ir;

import dev.lineage.graph.RoutineKind;
import dev.lineage.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Procedural statements. Variables are named as in {@link Expr.Variable}. */
public sealed interface Control extends Action {
  /** BEGIN ... END with its declarations first, TRY with its CATCH, or DO. */
  record Block(List<Statement> body, List<Branch> handlers) implements Control {}

  /** IF or CASE. Unless it ends in an ELSE, possibly no branch runs. */
  record Choice(List<Branch> branches) implements Control {}

  /**
   * One way through a choice, or an exception handler.
   *
   * @param test null for an ELSE and for a handler
   * @param header its own words, such as {@code ELSIF x > 0} or {@code WHEN OTHERS}
   */
  record Branch(@Nullable Expr test, Span header, List<Statement> body) {}

  /**
   * Any loop.
   *
   * @param variables what a FOR binds: a record, scalars, or a counter
   * @param over the rows of a FOR: a {@link Open} (whose cursor may be all that it has)
   * @param tests WHILE and UNTIL conditions, a counter's bounds, or FOREACH's array
   * @param header its own words, such as {@code WHILE @n > 0}
   */
  record Loop(
      List<Name> variables,
      @Nullable Open over,
      List<Expr> tests,
      Span header,
      List<Statement> body)
      implements Control {}

  /** DECLARE or LET of variables. A table variable is a {@link Definition.Create}. */
  record Declare(List<Declared> variables) implements Control {}

  /**
   * A variable, with the table or cursor of its %ROWTYPE.
   *
   * @param type as written where it may name a table type or a type with fields, and else empty
   */
  record Declared(Identifier name, @Nullable Name rowType, @Nullable Expr value, String type) {
    public Declared(Identifier name, @Nullable Name rowType, @Nullable Expr value) {
      this(name, rowType, value, "");
    }
  }

  /** SET or {@code :=}. The "columns" of each assignment are variables, or fields of records. */
  record Assign(List<Action.Assignment> assignments) implements Control {}

  /**
   * Ties a cursor to rows: its declaration, or OPEN ... FOR. A plain OPEN is skipped.
   *
   * @param cursor null in a FOR loop over a query
   * @param dynamic the text of {@code FOR EXECUTE}
   */
  record Open(@Nullable Name cursor, @Nullable Query query, @Nullable Execute dynamic)
      implements Control {}

  /** FETCH a cursor's row INTO variables. */
  record Fetch(Name cursor, List<Name> into) implements Control {}

  /**
   * CALL, EXEC, EXECUTE TASK, or a procedure's name as a statement. Named arguments come as {@link
   * Expr.Named}.
   */
  record Call(RoutineKind kind, Name routine, List<Expr> arguments, List<Name> into)
      implements Control {}

  /**
   * Dynamic SQL: EXECUTE IMMEDIATE, EXEC (...), sp_executesql, EXECUTE, PREPARE ... FROM.
   *
   * @param arguments USING values by position, or {@link Expr.Named} for sp_executesql
   * @param server the linked server of {@code EXEC (...) AT}
   */
  record Execute(Expr sql, List<Expr> arguments, List<Name> into, @Nullable Identifier server)
      implements Control {}

  /**
   * RETURN, RETURN NEXT, RETURN QUERY or PIPE ROW.
   *
   * @param rows the query or cursor of a table function; else null, and a scalar has a value
   */
  record Return(@Nullable Expr value, @Nullable Open rows) implements Control {}

  /** Expressions evaluated for no value: PERFORM, PRINT, RAISE, ASSERT, EXIT WHEN. */
  record Evaluate(String kind, List<Expr> values) implements Control {}
}
