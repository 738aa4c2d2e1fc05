package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands between a call's brackets, with the keywords that some functions have there. */
final class ArgumentParser extends Rules {
  /** A call's arguments and the clauses among them. */
  static final class Read {
    final List<Expr> values = new ArrayList<>(2);
    boolean distinct;
    @Nullable Expr filter;
    List<Expr.SortKey> order = List.of();
  }

  /** Words that stand for a comma: another operand follows each. */
  private static final Set<String> SEPARATORS =
      words("FROM FOR PLACING SEPARATOR LIMIT VALUE PASSING IN SIMILAR ESCAPE : BY");

  /** Words that open options, which run to the next comma and hold no operand. */
  private static final Set<String> OPTIONS =
      words(
          """
          RETURNING USING ON NULL ABSENT ERROR EMPTY WITH WITHOUT FORMAT PRETTY STRICT LAX KEEP OMIT
          TRUE FALSE UNKNOWN WELLFORMED PRESERVE STRIP INDENT NO VERSION ENCODING ASCII TRUNCATE
          IGNORE RESPECT ASC DESC""");

  private static final Set<String> TRIM_SIDES = words("BOTH LEADING TRAILING");
  private static final Set<String> XML_LEADERS =
      words("NAME DOCUMENT CONTENT ENTITYESCAPING NOENTITYESCAPING EVALNAME VERSION");
  private static final Set<String> RELATIONS = words("TABLE MODEL CONNECTION");
  private static final Pattern TAKES_LAMBDA =
      Pattern.compile("(?:LIST_|ARRAY_)?(?:APPLY|TRANSFORM|FILTER|REDUCE)");

  ArgumentParser(Parser parser) {
    super(parser);
  }

  Read read(String function) {
    Read read = new Read();
    expect("(");
    read.distinct = accept("DISTINCT") || (at("UNIQUE") && !ahead(1, ")") && advance(1));
    if (at("ALL") && !ahead(1, ")")) {
      advance(1);
    }
    opening(function, read);
    boolean operandDue =
        !at("ORDER", "BY") && !at("USING", "PARAMETERS") && !atOptionsOnly(function);
    while (!accept(")")) {
      if (operandDue) {
        read.values.add(argument(function));
        operandDue = false;
      } else {
        operandDue = separator(read);
      }
    }
    DateParts.lower(function, read.values, parser.dialect);
    return read;
  }

  private boolean atOptionsOnly(String function) {
    return function.startsWith("JSON_") && (ahead(1, "ON") || at("RETURNING"));
  }

  /** The keywords and type names with which some functions' arguments open. */
  private void opening(String function, Read read) {
    int start = position();
    switch (function) {
      case "EXTRACT" -> {
        advance(at("TIME", "ZONE") ? 1 : 0);
        if (ahead(1, "FROM") || (at("WEEK") && keyAfterBrackets(1).equals("FROM"))) {
          advance(1);
          skipBrackets();
          read.values.add(parser.primaries.otherFrom(start));
          advance(1);
        }
      }
      case "TRIM" -> {
        if (has(Syntax.SPECIAL_REGISTERS)
            && at(Set.of("B", "L", "T"))
            && (ahead(1, "FROM") || kind(1) == TokenKind.STRING)) {
          advance(1);
        }
        accept(TRIM_SIDES);
        accept("FROM");
      }
      case "IDENTITY", "GET_FORMAT" -> {
        if (at(TypeParser.COMMON)) {
          parser.types.type();
          accept(",");
        }
      }
      case "XMLELEMENT", "XMLPI" -> {
        accept(XML_LEADERS);
        if (!key(-1).equals("EVALNAME") && parser.names.isName(0)) {
          read.values.add(parser.primaries.other(1));
          accept(",");
        }
      }
      default -> {}
    }
  }

  /** Reads what follows an operand, and tells whether another is due. */
  private boolean separator(Read read) {
    if (accept(",")) {
      return true;
    }
    if (accept("ORDER", "BY")) {
      read.order = parser.windows.sortKeys();
    } else if (accept("PARTITION", "BY")) {
      return true;
    } else if (has(Syntax.USING_PARAMETERS) && accept("USING", "PARAMETERS")) {
      while (!at(")")) {
        skip();
      }
    } else if (has(Syntax.FLOOR_TO_UNIT) && accept("TO")) {
      next();
    } else if (accept("WHERE")) {
      read.filter = expr();
    } else if (accept("HAVING")) {
      advance(at("MAX") || at("MIN") ? 1 : 0);
      read.order = List.of(new Expr.SortKey(expr(), ""));
    } else if (accept("DEFAULT")) {
      return true;
    } else if (at("BY", "REF") || at("BY", "VALUE")) {
      advance(2);
    } else if (at(OPTIONS) || at("IN", "BOOLEAN") || at("IN", "NATURAL")) {
      do {
        skip();
      } while (!at(",") && !at(")") && !at("ORDER") && !at("LIMIT") && !at("HAVING"));
    } else if (accept(SEPARATORS)) {
      return !(accept("BY", "REF") || accept("BY", "VALUE")) || !at(")");
    } else {
      throw expected("',' or ')'");
    }
    return false;
  }

  /** One argument of a function, or of a procedure's call. */
  Expr argument(String function) {
    if (at("VARIADIC") && parser.expressions.beforeOperand()) {
      advance(1);
    }
    int start = position();
    if ((ahead(1, "=>") || (ahead(1, ":=") && kind() != TokenKind.VARIABLE))) {
      Identifier name = parser.names.variable().last();
      advance(1);
      parser.enter();
      Expr value = argument("");
      parser.leave();
      return new Expr.Named(name, value, span(start));
    }
    if (at("FROM") && (ahead(1, ",") || ahead(1, ")"))) {
      // ClickHouse lets a column have this name.
      advance(1);
      return new Expr.Column(Name.of(Identifier.bare(written(start), span(start))));
    }
    if (parser.queries.isQuery(start) && !at("(") && !at("TABLE") && !at("VALUES", "(")) {
      return query();
    }
    if (at(RELATIONS) && parser.names.isName(1) && !Keywords.RESERVED.contains(key(1))) {
      return relation();
    }
    if (atLambda()) {
      return lambda();
    }
    if (enterBracketedLambda(function)) {
      Expr lambda = lambda();
      expect(")");
      return lambda;
    }
    if (function.startsWith("XML") || function.startsWith("JSON_")) {
      return documentArgument();
    }
    return aliased(function.equals("POSITION") ? parser.expressions.value() : expr());
  }

  private Expr documentArgument() {
    boolean leads = at(XML_LEADERS) || at("KEY") || at("DEFAULT");
    if (leads && parser.expressions.beforeOperand() && !ahead(1, "VALUE") && !ahead(1, ":")) {
      advance(1);
    }
    if (at("STANDALONE") || at("NO", "VALUE")) {
      return parser.primaries.other(2);
    }
    Expr value = expr();
    if (accept("AS", "EVALNAME")) {
      Expr name = expr();
      return new Expr.Operator("AS", List.of(value, name), spanFrom(value.span()));
    }
    boolean bareName = parser.names.isName(0) && !at(OPTIONS) && (ahead(1, ",") || ahead(1, ")"));
    advance(bareName ? 1 : 0);
    return aliased(value);
  }

  /** A query that stands without brackets of its own. */
  Expr query() {
    int start = position();
    Query query = parser.queries.query();
    return new Expr.Subquery(query, false, span(start));
  }

  /** {@code TABLE t} passes a table's rows. A model or a connection has none. */
  private Expr relation() {
    int start = position();
    boolean table = next().equals("TABLE");
    Name name = parser.names.object();
    return table
        ? new Expr.Subquery(QueryParser.all(name), false, span(start))
        : parser.primaries.otherFrom(start);
  }

  /** A value with the name that AS gives it, as in a struct. */
  Expr aliased(Expr value) {
    if (!accept("AS")) {
      return value;
    }
    int start = position();
    Identifier name = parser.names.identifier();
    if (at("(")) {
      // XMLSERIALIZE(... AS VARCHAR(10)) names a type.
      parser.position = start;
      parser.types.type();
    }
    parser.namedValues.define(name, value);
    return new Expr.Named(name, value, spanFrom(value.span()));
  }

  private boolean atLambda() {
    if (!has(Syntax.ARROW_LAMBDAS)) {
      return false;
    }
    if (at("(")) {
      return keyAfterBrackets(0).equals("->")
          && (ahead(2, ",") || ahead(2, ")") || kind(2) == TokenKind.WORD);
    }
    int last = 0;
    while (has(Syntax.PARAMETRIC_CALLS)
        && key(-1).equals("(")
        && parser.names.isName(last)
        && ahead(last + 1, ",")) {
      last += 2;
    }
    if (last > 0 && parser.names.isName(last) && ahead(last + 1, "->")) {
      return true;
    }
    if (at("LAMBDA") && parser.names.isName(1) && (ahead(2, ":") || ahead(2, ","))) {
      return true;
    }
    // Where the arrow also steps into JSON, a constant after it is a key.
    boolean key =
        has(Syntax.ARROW_IS_BOTH)
            && (kind(2) == TokenKind.STRING || kind(2) == TokenKind.NUMBER)
            && (ahead(3, ")") || ahead(3, ",") || key(3).startsWith("->") || ahead(3, "AS"));
    boolean typed = has(Syntax.TYPED_LAMBDAS) && kind(1) == TokenKind.WORD && ahead(2, "->");
    return parser.names.isName(0) && ((ahead(1, "->") && !key) || typed);
  }

  /** DuckDB prints a view's lambdas in brackets. Only the function tells one from a JSON step. */
  private boolean enterBracketedLambda(String function) {
    int start = position();
    if (has(Syntax.ARROW_IS_BOTH)
        && key(-1).equals(",")
        && TAKES_LAMBDA.matcher(function).matches()
        && accept("(")
        && atLambda()) {
      return true;
    }
    parser.position = start;
    return false;
  }

  private Expr lambda() {
    int start = position();
    List<Identifier> parameters;
    if (at("LAMBDA") && !ahead(1, "->")) {
      advance(1);
      parameters = list(parser.names::identifier);
    } else {
      parameters = at("(") ? bracketed(this::parameter) : list(this::parameter);
    }
    next();
    Expr body = expr();
    return new Expr.Lambda(parameters, body, span(start));
  }

  private Identifier parameter() {
    Identifier name = parser.names.identifier();
    if (kind() == TokenKind.WORD) {
      parser.types.type();
    }
    return name;
  }
}
