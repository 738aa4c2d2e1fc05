package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cursors, and the statements that return rows or values from a routine. */
final class CursorParser extends Rules {
  private static final Set<String> OPTIONS =
      words("NO SCROLL INSENSITIVE ASENSITIVE SENSITIVE BINARY");
  private static final Set<String> DIRECTIONS =
      words("NEXT PRIOR FIRST LAST ABSOLUTE RELATIVE FORWARD BACKWARD ALL");

  CursorParser(Parser parser) {
    super(parser);
  }

  /** The cursor that an expression names, with or without arguments. */
  static @Nullable Name nameOf(Expr cursor) {
    if (cursor instanceof Expr.Column column) {
      return column.name();
    }
    if (cursor instanceof Expr.Variable variable) {
      return variable.name();
    }
    return cursor instanceof Expr.Call call ? call.name() : null;
  }

  boolean atCursor() {
    int word = 0;
    while (word < 4 && OPTIONS.contains(key(word))) {
      word++;
    }
    return ahead(word, "CURSOR");
  }

  /** What follows a cursor's name in its declaration. */
  Action declaration(Name cursor) {
    List<Identifier> parameters = List.of();
    while (!accept("FOR") && !accept("IS")) {
      if (atEnd()) {
        return new Action.Skipped("DECLARE CURSOR");
      }
      if (at("(")) {
        parameters = parameters();
      } else {
        advance(1);
      }
    }
    if (parser.names.isName(0) && ahead(1, ";")) {
      // The rows of a RESULTSET or of a prepared statement, which are traced where it is filled.
      parser.prepared.readBy(key(), cursor);
      Name source = parser.names.variable();
      return new Control.Assign(
          List.of(
              new Action.Assignment(List.of(cursor), new Expr.Variable(source, source.span()))));
    }
    Control.Open rows = rows(cursor);
    parser.utilities.declared(cursor, rows.query());
    // T-SQL reads the variables where the cursor is declared.
    return has(Syntax.TRANSACT_SQL) || rows.query() == null
        ? rows
        : new Control.Open(cursor, rows.query(), null, parameters);
  }

  private List<Identifier> parameters() {
    int start = position();
    List<Control.Declared> declared = new ArrayList<>();
    for (Definition.Parameter parameter : bracketed(parser.routines::parameter)) {
      if (parameter.name() != null) {
        declared.add(new Control.Declared(parameter.name(), null, null));
      }
    }
    parser.statements.precede(parser.statements.statementOf(new Control.Declare(declared), start));
    return declared.stream().map(Control.Declared::name).toList();
  }

  /** A query, or dynamic SQL, as the rows of a cursor. */
  Control.Open rows(@Nullable Name cursor) {
    if (parser.queries.atQuery() || parser.queries.atModification()) {
      Query query =
          parser.queries.atModification() ? parser.queries.modification() : parser.queries.query();
      return new Control.Open(cursor, query, null);
    }
    if (accept("EXECUTE")) {
      accept("IMMEDIATE");
    }
    return new Control.Open(cursor, null, parser.invocations.dynamic());
  }

  /** Snowflake assigns rows, dynamic SQL and calls in brackets. Null if none of them is next. */
  @Nullable Action assignedRows(Name variable, boolean holdsRows) {
    boolean call = at("(", "CALL");
    if (!call && !at("(", "EXECUTE", "IMMEDIATE") && !(holdsRows && (at("(") || at("ASYNC")))) {
      return null;
    }
    accept("ASYNC");
    advance(1);
    Action action;
    if (call && parser.invocations.call() instanceof Control.Call called) {
      action =
          new Control.Call(called.kind(), called.routine(), called.arguments(), List.of(variable));
    } else {
      action =
          parser.queries.atQuery() || at("EXECUTE") ? rows(variable) : parser.dispatch.action();
    }
    expect(")");
    return action;
  }

  Action open() {
    advance(1);
    if (ahead(1, "KEY")) {
      return parser.dispatch.skipped("OPEN KEY");
    }
    if (at("GLOBAL") && parser.names.isName(1)) {
      advance(1);
    }
    Name cursor = parser.names.variable();
    skipAll(OPTIONS);
    if (accept("FOR")) {
      return rows(cursor);
    }
    if (accept("USING") || (at("(") && !has(Syntax.TRANSACT_SQL))) {
      List<Expr> arguments =
          at("(") ? parser.arguments.read("").values : parser.expressions.expressions();
      return new Control.Start(cursor, arguments);
    }
    return has(Syntax.TRANSACT_SQL)
        ? new Action.Skipped("OPEN")
        : new Control.Start(cursor, List.of());
  }

  Action fetch() {
    advance(1);
    while ((at(DIRECTIONS) && !ahead(1, "INTO"))
        || kind() == TokenKind.NUMBER
        || at("-")
        || ahead(1, "FROM")) {
      advance(1);
    }
    accept(Set.of("FROM", "IN"));
    if (at("GLOBAL") && !ahead(1, "INTO")) {
      advance(1);
    }
    Name cursor = parser.names.variable();
    accept("BULK", "COLLECT");
    if (!accept("INTO")) {
      return new Action.Skipped("FETCH");
    }
    List<Name> into = list(parser.names::assignable);
    parser.tails.limit(new ArrayList<>());
    return new Control.Fetch(cursor, into);
  }

  Action result() {
    advance(1);
    if (at("QUERY") && !ahead(1, ";") && advance(1)) {
      return new Control.Return(null, rows(null), false);
    }
    if (at("TABLE", "(")) {
      advance(2);
      Control.Open rows =
          parser.queries.atQuery() ? rows(null) : new Control.Open(nameOf(expr()), null, null);
      expect(")");
      return new Control.Return(null, rows);
    }
    boolean next = !ahead(1, "VALUE") && accept("NEXT");
    return new Control.Return(
        atEnd() || at("WITH") ? null : parser.declarations.value(), null, !next);
  }

  Action pipeRow() {
    advance(ahead(1, "ROW") ? 2 : 1);
    int start = position();
    List<Expr> values = bracketed(this::expr);
    return values.size() == 1
        ? new Control.Return(values.get(0), null, false)
        : new Control.Return(
            null,
            new Control.Open(null, new Query.Values(List.of(values), span(start)), null),
            false);
  }
}
