package dev.lineage.sql.parser;

import dev.lineage.base.Span;
import dev.lineage.model.AssetKind;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.NestedType;
import dev.lineage.sql.ir.Statement;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declarations of variables, and assignments to them. */
final class DeclarationParser extends Rules {
  private static final Set<String> METHODS =
      words("MEMBER STATIC CONSTRUCTOR MAP ORDER OVERRIDING FINAL");
  private static final Set<String> HANDLERS = words("CONTINUE EXIT UNDO");
  private static final Set<String> NO_DECLARATION = words("BEGIN END CREATE SELECT INSERT");

  /** Snowflake's RESULTSET variables, which hold rows as a cursor does. */
  private final Set<String> resultSets = new HashSet<>();

  private final Set<String> rowTypes = new HashSet<>();

  DeclarationParser(Parser parser) {
    super(parser);
  }

  /** The declarations before a BEGIN, or in a package. */
  List<Statement> section() {
    List<Statement> declarations = new ArrayList<>();
    while (parser.statements.hasNext() && !at(NO_DECLARATION)) {
      if (!accept("DECLARE")) {
        parser.statements.add(declarations, this::declaration);
      }
    }
    return declarations;
  }

  private Action declaration() {
    while (at(METHODS)
        && (METHODS.contains(key(1)) || ahead(1, "FUNCTION") || ahead(1, "PROCEDURE"))) {
      advance(1);
    }
    if ((at("PROCEDURE") || at("FUNCTION")) && parser.names.isName(1)) {
      return parser.routines.routine();
    }
    if (at("TYPE") && ahead(2, "IS") && (ahead(3, "RECORD") || ahead(3, "TABLE"))) {
      return rowType();
    }
    if (at("PRAGMA") || ((at("TYPE") || at("SUBTYPE")) && (ahead(2, "IS") || ahead(2, "AS")))) {
      return parser.dispatch.skipped(key());
    }
    if (at("CURSOR") && has(Syntax.BARE_CALLS) && advance(1)) {
      return parser.cursors.declaration(parser.names.variable());
    }
    if ((at("BEFORE") || at("AFTER") || at("INSTEAD"))
        && has(Syntax.PL_SQL)
        && (ahead(1, "EACH") || ahead(1, "STATEMENT") || ahead(1, "OF"))) {
      while (!accept("IS")) {
        skip();
      }
      return parser.blocks.block();
    }
    return variable();
  }

  /** A record type, or a table of rows, as a variable whose shape others can take. */
  private Action rowType() {
    advance(1);
    Identifier name = parser.names.identifier();
    int start = position();
    Control.Declared type;
    if (accept("IS", "RECORD")) {
      List<Expr> fields = bracketed(this::field);
      Name struct = Name.of(Identifier.bare("STRUCT", span(start)));
      type = new Control.Declared(name, null, new Expr.Call(struct, fields, span(start)));
    } else {
      advance(2);
      expect("OF");
      type = new Control.Declared(name, typeOfVariable(), null);
    }
    parser.boundaries.skipRest();
    if (type.rowType() == null && type.value() == null) {
      return new Action.Skipped("TYPE");
    }
    rowTypes.add(name.lower());
    return new Control.Declare(List.of(type));
  }

  private Expr field() {
    Identifier name = parser.names.identifier();
    skipEntry();
    return new Expr.Named(
        name, new Expr.Literal(Expr.Literal.Kind.NULL, "NULL", name.span()), name.span());
  }

  /** GET DIAGNOSTICS, whose variables lose what they held. Null for any other GET. */
  @Nullable Action diagnostics() {
    if (!ahead(1, "DIAGNOSTICS") && !ahead(2, "DIAGNOSTICS")) {
      return null;
    }
    advance(ahead(1, "DIAGNOSTICS") ? 2 : 3);
    if ((at("CONDITION") || at("EXCEPTION")) && !ahead(1, "=") && !ahead(1, ":=")) {
      advance(1);
      parser.primaries.primary();
    }
    if (atEnd()) {
      return new Action.Skipped("GET");
    }
    Action assignments = new Control.Assign(list(this::diagnostic));
    parser.boundaries.skipRest();
    return assignments;
  }

  private Action.Assignment diagnostic() {
    Name variable = parser.names.assignable();
    if (!accept(":=")) {
      expect("=");
    }
    Name item = Name.of(parser.names.identifier());
    return new Action.Assignment(List.of(variable), new Expr.Call(item, List.of(), item.span()));
  }

  Action let() {
    advance(1);
    return variable();
  }

  /** One name with its type and value. */
  private Action variable() {
    Name name = parser.names.variable();
    if (parser.cursors.atCursor()) {
      return parser.cursors.declaration(name);
    }
    if (at("EXCEPTION") || at("CONDITION")) {
      return parser.dispatch.skipped("DECLARE " + key());
    }
    if (at("RESULTSET")) {
      resultSets.add(NameParser.keyOf(name));
    }
    accept("CONSTANT");
    Name rowType = null;
    if (!accept("ALIAS", "FOR")) {
      int typeStart = position();
      rowType = typeOfVariable();
      String type = written(typeStart);
      if (!accept(":=") && !accept("DEFAULT") && !accept("=")) {
        return new Control.Declare(List.of(new Control.Declared(name.last(), rowType, null, type)));
      }
    }
    Action special = parser.cursors.assignedRows(name, resultSets.contains(NameParser.keyOf(name)));
    return special != null
        ? special
        : new Control.Declare(List.of(new Control.Declared(name.last(), rowType, expr())));
  }

  /**
   * Reads a type and its attributes, and returns the table, cursor or type that gives its fields.
   */
  private @Nullable Name typeOfVariable() {
    if (!parser.names.isName(0) || at("DEFAULT")) {
      return null;
    }
    int start = position();
    Name name = parser.names.object();
    if (accept("%", "ROWTYPE")
        || (name.size() == 1 && !at("%") && rowTypes.contains(name.last().lower()))) {
      return name;
    }
    if (!accept("%", "TYPE")) {
      parser.position = start;
      parser.types.type();
    }
    while (at("[")
        || at("NOT", "NULL")
        || at("NULL")
        || at("COLLATE")
        || at("CHARSET")
        || at("RANGE")) {
      advance(at("NULL") ? 1 : at("RANGE") ? 4 : 2);
    }
    return null;
  }

  /** DECLARE as a statement of its own, or as the opening of a block. */
  Action declare() {
    if (atSection()) {
      return parser.blocks.block();
    }
    if (ahead(1, "GLOBAL") && ahead(2, "TEMPORARY")) {
      return parser.creates.create();
    }
    advance(1);
    if (at(HANDLERS) && ahead(1, "HANDLER")) {
      return handler();
    }
    if (at("TYPE") && ahead(2, "AS")) {
      return parser.dispatch.skipped("DECLARE TYPE");
    }
    accept("OR", "REPLACE");
    if ((at("VARIABLE") || at("VAR"))
        && parser.names.isName(1)
        && !ahead(1, "DEFAULT")
        && has(Syntax.SESSION_VARIABLES)) {
      advance(1);
    }
    List<Control.Declared> variables = new ArrayList<>();
    do {
      Name name = parser.names.variable();
      accept("AS");
      if (parser.cursors.atCursor() && !ahead(1, ",")) {
        return parser.cursors.declaration(name);
      }
      if (at("CONDITION")) {
        return parser.dispatch.skipped("DECLARE CONDITION");
      }
      if (accept("TABLE")) {
        TableDefinitionParser.Draft table =
            new TableDefinitionParser.Draft(
                AssetKind.TABLE, name, Definition.Lifetime.SESSION, Definition.Existing.FAIL);
        parser.columns.layout(table);
        return table.build();
      }
      int typeStart = position();
      typeOfVariable();
      String spelled = position() > typeStart ? written(typeStart) : "";
      String type =
          has(Syntax.TABLE_VARIABLES) || !NestedType.fields(spelled).isEmpty() ? spelled : "";
      Expr value = accept("=") || accept("DEFAULT") ? expr() : null;
      if (!has(Syntax.TRANSACT_SQL)) {
        // DECLARE a, b INT DEFAULT 0 gives the value to both.
        String struct = NestedType.fields(type).isEmpty() ? "" : type;
        variables.replaceAll(
            each ->
                each.value() == null && (value != null || !struct.isEmpty())
                    ? new Control.Declared(
                        each.name(), null, value, each.type().isEmpty() ? struct : each.type())
                    : each);
      }
      variables.add(new Control.Declared(name.last(), null, value, type));
    } while (accept(","));
    return new Control.Declare(variables);
  }

  private boolean atSection() {
    if (!has(Syntax.DECLARE_SECTIONS) || kind(1) == TokenKind.VARIABLE) {
      return false;
    }
    if (has(Syntax.MIXED_STYLES)) {
      return (position() == 0 && parser.procedural) || tokens.startsLine(position() + 1);
    }
    return parser.procedural || has(Syntax.PL_SQL) || has(Syntax.SHORT_SCRIPTING);
  }

  /** {@code DECLARE ... HANDLER FOR conditions statement}. */
  private Action handler() {
    int start = position() - 1;
    advance(2);
    expect("FOR");
    do {
      if (accept("SQLSTATE")) {
        accept("VALUE");
      }
      accept("NOT");
      next();
    } while (accept(","));
    Span header = span(start);
    List<Statement> body = List.of(parser.statements.statement());
    return new Control.Block(List.of(), List.of(new Control.Branch(null, header, body)));
  }

  /** What follows SET. */
  Action assignments() {
    if (ahead(1, "=") && ahead(2, "CURSOR")) {
      Name cursor = parser.names.variable();
      advance(1);
      return parser.cursors.declaration(cursor);
    }
    return new Control.Assign(
        list(
            () -> {
              if ((at("SESSION") || at("GLOBAL")) && kind(1) == TokenKind.WORD) {
                advance(1);
              }
              return parser.updates.assignment();
            }));
  }

  /** Whether a variable, or an element or field of one, is next with := after it. */
  boolean atAssignment() {
    int index = position() + (at(":") ? 2 : 1);
    while (keyAt(index).equals(".") || tokens.closer(index) > 0) {
      index = keyAt(index).equals(".") ? index + 2 : tokens.closer(index) + 1;
    }
    boolean equalsAssigns = parser.procedural && has(Syntax.PL_PGSQL);
    return keyAt(index).equals(":=")
        || (keyAt(index).equals("<")
            && keyAt(index + 1).equals("-")
            && has(Syntax.PERFORM_RUNS_STATEMENTS))
        || (equalsAssigns && keyAt(index).equals("=") && !ahead(1, "("));
  }

  /** A value that is assigned or returned. PL/pgSQL reads it as the rest of a SELECT. */
  Expr value() {
    int start = position();
    Expr value = at("SELECT") ? parser.arguments.query() : expr();
    return at("FROM")
        ? new Expr.Subquery(parser.selects.continuing(value, start), false, span(start))
        : value;
  }

  Action assignment() {
    int start = position();
    parser.names.variable();
    boolean whole = at(":=") || at("=") || at("<");
    parser.position = start;
    Name variable = parser.names.assignable();
    advance(at("<") ? 2 : 1);
    Action special =
        parser.cursors.assignedRows(variable, resultSets.contains(NameParser.keyOf(variable)));
    if (special != null) {
      return special;
    }
    Expr value = value();
    if (!whole) {
      // The other elements of a collection keep their values.
      value =
          new Expr.Operator(
              Expr.Operator.WITH_ELEMENT,
              List.of(new Expr.Variable(variable, variable.span()), value),
              value.span());
    }
    return new Control.Assign(List.of(new Action.Assignment(List.of(variable), value)));
  }
}
