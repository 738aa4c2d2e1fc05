package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.lexer.TokenKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls of functions, casts, and the clauses that follow a call. */
final class CallParser extends Rules {
  /** The methods of XML, JSON, spatial and hierarchy types, besides those that start with ST. */
  private static final Set<String> METHODS =
      words(
          """
          VALUE QUERY EXIST NODES MODIFY WRITE TOSTRING GETANCESTOR GETLEVEL GETDESCENDANT
          ISDESCENDANTOF GETREPARENTEDVALUE MAKEVALID ASGML ASTEXTZM REDUCE JSONEXTRACT
          JSONEXTRACTVALUE JSONEXTRACTLARGEVALUE EXISTVALUE XMLEXTRACT""");

  private static final Set<String> OVER_DATES =
      words(
          "TRIM MIN MAX COUNT COALESCE TO_CHAR ADD_MONTHS LAST_DAY TRUNC YEAR MONTH NVL NEXT_DAY MONTHS_BETWEEN GREATEST LEAST PERIOD WEEK OADD_MONTHS");

  /** Built-in functions, and families of them by their first word. */
  private static final Set<String> CHAINED =
      words(
          """
          UPPER LOWER TRIM LTRIM RTRIM LPAD RPAD LEFT RIGHT LEN LENGTH REPLACE REVERSE CONCAT CONTAINS
          SPLIT SUBSTR SUBSTRING STRFTIME STRPTIME ROUND ABS FLOOR CEIL SQRT MD5 SUM MIN MAX AVG COUNT
          UNNEST YEAR MONTH DAY LIST_ ARRAY_ STRING_ STR_ REGEXP_ JSON_ SPLIT_ STARTS_ ENDS_ STRUCT_""");

  CallParser(Parser parser) {
    super(parser);
  }

  static boolean isMethod(String key) {
    return METHODS.contains(key);
  }

  /** Whether a function is commonly given Teradata's bare DATE or TIME. */
  static boolean takesDateOrTime(String key) {
    return OVER_DATES.contains(key) || key.equals("CAST") || key.startsWith("TD_");
  }

  /** The call whose name has been read, and whose bracket is next. */
  Expr call(Name name, int start) {
    String function = name.size() == 1 ? key(-1) : NameParser.keyOf(name);
    if (name.size() == 1) {
      Expr cast = cast(function, start);
      if (cast != null) {
        return cast;
      }
      if (function.equals("GETVARIABLE") && kind(1) == TokenKind.STRING && ahead(2, ")")) {
        advance(1);
        Identifier variable = Identifier.bare(string(), span(position() - 1));
        advance(1);
        return new Expr.Variable(Name.of(variable), span(start));
      }
    } else if (has(Syntax.METHOD_CALLS)
        ? isMethodCall(name, function)
        : isChained(name, function)) {
      return method(new Expr.Column(NameParser.owner(name)), name.last(), start);
    }
    ArgumentParser.Read read = parser.arguments.read(function);
    if (has(Syntax.PARAMETRIC_CALLS) && at("(") && glued(0)) {
      List<Expr> parameters = read.values;
      read = parser.arguments.read(function);
      read.values.addAll(
          0, parameters.stream().filter(value -> !(value instanceof Expr.Literal)).toList());
    }
    if (has(Syntax.DICTIONARIES)) {
      parser.tableArguments.lowerLookUp(function, read.values);
    }
    Expr call = finish(name, read, start);
    return mayBeChained(name)
        ? new Expr.Operator(
            Expr.Operator.CALL_OR_COLUMN,
            List.of(call, new Expr.Column(NameParser.owner(name))),
            call.span())
        : call;
  }

  private boolean mayBeChained(Name name) {
    return has(Syntax.CHAINED_CALLS)
        && name.size() > 1
        && name.parts().get(0).unfilled() == Identifier.Unfilled.NONE
        && !Set.of("main", "system", "pg_catalog").contains(name.parts().get(0).lower());
  }

  private boolean isMethodCall(Name name, String function) {
    String method = name.last().text();
    boolean spatial =
        method.length() > 3
            && method.startsWith("ST")
            && Character.isUpperCase(method.charAt(2))
            && Character.isLowerCase(method.charAt(3));
    return (isMethod(function) || spatial) && !name.parts().get(0).lower().equals("dbo");
  }

  /** DuckDB's {@code x.upper()}. Any other function after a dot may be a schema's. */
  private boolean isChained(Name name, String function) {
    String family = function.substring(0, function.indexOf('_') + 1);
    return mayBeChained(name)
        && (CHAINED.contains(function) || (!family.isEmpty() && CHAINED.contains(family)));
  }

  /** A method's call, with its receiver as the first argument. */
  Expr method(Expr receiver, Identifier method, int start) {
    ArgumentParser.Read read = parser.arguments.read("");
    read.values.add(0, receiver);
    return finish(Name.of(method), read, start);
  }

  private @Nullable Expr cast(String function, int start) {
    return switch (function) {
      case "CAST", "TRY_CAST", "SAFE_CAST", "TRYCAST", "TREAT", "XMLCAST", "PARSE", "TRY_PARSE" ->
          isCastWithAs(function) ? castWithAs(start) : null;
      case "CONVERT", "TRY_CONVERT" -> convert(start);
      default -> null;
    };
  }

  private boolean isCastWithAs(String function) {
    return !function.endsWith("PARSE") || has(Syntax.TRANSACT_SQL);
  }

  private Expr castWithAs(int start) {
    expect("(");
    Expr value = parser.queries.isQuery(position()) ? parser.arguments.query() : expr();
    if (!accept(",")) {
      expect("AS");
    }
    accept("REF");
    boolean attributesOnly = has(Syntax.BRACKETED_CONVERSIONS) && (at("FORMAT") || at("TITLE"));
    String type = kind() == TokenKind.STRING ? string() : attributesOnly ? "" : parser.types.type();
    // FORMAT, DEFAULT ... ON CONVERSION ERROR, USING a culture, and Teradata's attributes.
    while (!accept(")")) {
      skip();
    }
    return attributesOnly
        ? new Expr.Nested(value, span(start))
        : new Expr.Cast(value, type, span(start));
  }

  private @Nullable Expr convert(int start) {
    boolean typeFirst =
        has(Syntax.CONVERT_TAKES_TYPE_FIRST)
            && (!has(Syntax.CONVERT_TAKES_TYPE_LAST) || TypeParser.COMMON.contains(key(1)));
    if (typeFirst) {
      advance(1);
      String type = parser.types.type();
      expect(",");
      Expr value = expr();
      if (accept(",")) {
        Expr style = expr();
        if (!(style instanceof Expr.Literal)) {
          value = new Expr.Operator("STYLE", List.of(value, style), spanFrom(value.span()));
        }
      }
      expect(")");
      return new Expr.Cast(value, type, span(start));
    }
    if (!has(Syntax.CONVERT_TAKES_TYPE_LAST)) {
      return null;
    }
    advance(1);
    Expr value = expr();
    boolean recoded = accept("USING");
    if (!recoded) {
      expect(",");
    }
    String type = kind() == TokenKind.STRING ? string() : parser.types.type();
    while (!accept(")")) {
      skip();
    }
    return new Expr.Cast(value, recoded ? "CHAR" : type, span(start));
  }

  private Expr finish(Name name, ArgumentParser.Read read, int start) {
    // How DuckDB prints a view's count(*).
    if (read.values.isEmpty() && NameParser.keyOf(name).equals("COUNT_STAR")) {
      read.values.add(new Expr.Star(span(start)));
      return finish(Name.of(Identifier.bare("count", name.span())), read, start);
    }
    Expr.Window over = null;
    while (true) {
      if (accept("WITHIN", "GROUP") || (at("KEEP", "(") && advance(1))) {
        orderWithin(read);
      } else if (accept("FILTER", "(", "WHERE") || (at("FILTER", "(") && advance(2))) {
        read.filter = expr();
        expect(")");
      } else if (at("AGAINST", "(")) {
        advance(1);
        read.values.addAll(parser.arguments.read("AGAINST").values);
      } else if (at("OVER") && (ahead(1, "(") || parser.expressions.beforeOperand())) {
        advance(1);
        over = parser.windows.window();
      } else if (!acceptNullTreatment()) {
        return new Expr.Call(
            name, read.values, read.distinct, read.filter, read.order, over, span(start));
      }
    }
  }

  private void orderWithin(ArgumentParser.Read read) {
    expect("(");
    if (accept("DENSE_RANK")) {
      next();
    }
    if (!accept("GRAPH", "PATH")) {
      read.order = parser.windows.orderBy();
    }
    expect(")");
  }

  private boolean acceptNullTreatment() {
    boolean direction =
        at("FROM")
            && (ahead(1, "FIRST") || ahead(1, "LAST"))
            && (ahead(2, "OVER") || ahead(3, "NULLS"));
    return accept("IGNORE", "NULLS") || accept("RESPECT", "NULLS") || (direction && advance(2));
  }
}
