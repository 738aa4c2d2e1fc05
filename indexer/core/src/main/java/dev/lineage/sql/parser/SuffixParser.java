package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.FieldPath;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What follows a value and binds tighter than any operator: casts, paths, subscripts, methods. */
final class SuffixParser extends Rules {
  private static final Set<String> ATTRIBUTES =
      words("FORMAT TITLE NAMED CASESPECIFIC CS UPPERCASE UC NOT");
  private static final Set<String> POSITIONS = words("OFFSET SAFE_OFFSET ORDINAL SAFE_ORDINAL");

  /** Whether a colon here separates the bounds of a slice, or a key from its value. */
  private boolean colonSeparates;

  private @Nullable Identifier givenName;

  SuffixParser(Parser parser) {
    super(parser);
  }

  Expr after(Expr primary, int start) {
    Expr value = primary;
    for (Expr longer = suffix(value, start); longer != null; longer = suffix(value, start)) {
      value = longer;
    }
    return value;
  }

  /** An expression that a colon ends. */
  Expr beforeColon() {
    boolean outer = colonSeparates;
    colonSeparates = true;
    try {
      return expr();
    } finally {
      colonSeparates = outer;
    }
  }

  private @Nullable Expr suffix(Expr value, int start) {
    if (has(Syntax.TUPLE_POSITIONS)
        && glued(0)
        && ((at(".") && kind(1) == TokenKind.NUMBER)
            || (kind() == TokenKind.NUMBER && peek(0).text().startsWith(".")))) {
      accept(".");
      String place = StringUtils.stripStart(peek(0).text(), ".");
      advance(1);
      return step(
          value,
          "[" + place + "]",
          List.of(FieldPath.ofMember(place)),
          List.of(),
          Expr.Field.Access.PLAIN,
          start);
    }
    if (has(Syntax.LABELED_DURATIONS)
        && at(TypeParser.INTERVAL_UNITS)
        && !ahead(1, "(")
        && isAmount(start)) {
      advance(1);
      return new Expr.Cast(value, "INTERVAL", span(start));
    }
    return switch (key()) {
      case "::", "?::" -> cast(value, start);
      case "[" -> subscript(value, start);
      case "." -> member(value, start);
      case ":" -> colonPath(value, start);
      case "->", "->>", "#>", "#>>" -> arrow(value, start);
      case "(" -> bracket(value, start);
      case "COLLATE" -> collation(value, start);
      case "AT" -> zone(value, start);
      case "%" -> cursorAttribute(start);
      case "!" ->
          isFactorial() && advance(1) ? new Expr.Operator("!", List.of(value), span(start)) : null;
      case "DAYS", "WEEKS", "MONTHS", "YEARS", "HOURS", "MINUTES", "SECONDS" ->
          duration(value, start);
      case "DAY", "YEAR", "HOUR", "MINUTE", "MONTH", "SECOND" -> intervalUnits(value, start);
      default -> null;
    };
  }

  /** A duration is added or taken away. Anywhere else its unit would be an alias. */
  private boolean isAmount(int start) {
    return keyAt(start - 1).equals("+")
        || keyAt(start - 1).equals("-")
        || ahead(1, "+")
        || ahead(1, "-")
        || ahead(1, ")");
  }

  private boolean isFactorial() {
    return glued(0) && has(Syntax.FACTORIALS);
  }

  private Expr cast(Expr value, int start) {
    advance(1);
    accept("!");
    if (has(Syntax.TRANSACT_SQL) && ahead(1, "(") && !at(TypeParser.COMMON)) {
      // geography::Point(...) is a static method of the type.
      return parser.calls.call(parser.names.dotted(), start);
    }
    String type = parser.types.type();
    return new Expr.Cast(value, type, span(start));
  }

  private Expr subscript(Expr value, int start) {
    int open = position();
    advance(1);
    List<Expr> indexes = new ArrayList<>();
    boolean wrapped = at(POSITIONS) && ahead(1, "(") && advance(2);
    while (!at(wrapped ? ")" : "]")) {
      if (!accept(":") && !accept("::") && !accept(",") && !accept("*")) {
        indexes.add(has(Syntax.PATHS_IN_SUBSCRIPTS) ? expr() : beforeColon());
      }
    }
    advance(wrapped ? 1 : 0);
    expect("]");
    String step = "[]";
    if (indexes.size() == 1 && indexes.get(0) instanceof Expr.Literal key) {
      boolean named = key.kind() == Expr.Literal.Kind.STRING;
      step = named ? key.value() : wrapped ? "[" + key.value() + "]" : written(open);
    }
    indexes.removeIf(Expr.Literal.class::isInstance);
    return step(value, step, indexes, start);
  }

  private @Nullable Expr member(Expr value, int start) {
    if (ahead(1, "*")) {
      advance(2);
      return parser.items.star(value, start);
    }
    if (!parser.names.isName(1) && kind(1) != TokenKind.STRING) {
      return ahead(1, "[") && advance(1) ? value : null;
    }
    advance(1);
    Identifier member = parser.names.identifier();
    if (at("(") && !ahead(1, "+")) {
      return parser.calls.method(value, member, start);
    }
    return step(value, member.text(), List.of(), start);
  }

  private @Nullable Expr colonPath(Expr value, int start) {
    if (!has(Syntax.COLON_PATHS) || colonSeparates || value instanceof Expr.Literal) {
      return null;
    }
    if (ahead(1, "[")) {
      advance(1);
      return subscript(value, start);
    }
    if (!parser.names.isName(1) && kind(1) != TokenKind.STRING) {
      return null;
    }
    advance(1);
    return step(value, parser.names.identifier().text(), List.of(), start);
  }

  private Expr arrow(Expr value, int start) {
    Expr.Field.Access access =
        next().endsWith(">>") ? Expr.Field.Access.TEXT : Expr.Field.Access.JSON;
    Expr key = at("-") ? parser.expressions.operand() : parser.primaries.primary();
    if (!(key instanceof Expr.Literal literal)) {
      return step(value, "[]", List.of(FieldPath.COMPUTED), List.of(key), access, start);
    }
    String path = literal.value();
    if (literal.kind() == Expr.Literal.Kind.NUMBER) {
      path = "[" + path + "]";
    } else if (path.startsWith("{") && path.endsWith("}")) {
      path = path.substring(1, path.length() - 1).replace(" ", "").replace(',', '.');
    } else if (path.startsWith("$")) {
      path = path.substring(path.startsWith("$.") ? 2 : 1);
    }
    List<String> steps =
        literal.kind() == Expr.Literal.Kind.NUMBER
            ? List.of(path)
            : literal.kind() == Expr.Literal.Kind.STRING
                ? FieldPath.ofPathOrKey(literal.value())
                : List.of(FieldPath.ANY);
    return step(value, path, steps, List.of(), access, start);
  }

  private Expr step(Expr base, String step, List<Expr> indexes, int start) {
    return step(base, step, List.of(step), indexes, Expr.Field.Access.PLAIN, start);
  }

  private Expr step(
      Expr base,
      String step,
      List<String> steps,
      List<Expr> indexes,
      Expr.Field.Access access,
      int start) {
    // Only short paths are merged, so that a long one takes linear time.
    if (base instanceof Expr.Field field && field.path().length() < 1_000) {
      List<Expr> all = new ArrayList<>(field.indexes());
      all.addAll(indexes);
      String path = field.path() + (step.startsWith("[") ? "" : ".") + step;
      return new Expr.Field(
          field.base(),
          path,
          Stream.concat(field.steps().stream(), steps.stream()).toList(),
          all,
          access,
          span(start));
    }
    return new Expr.Field(base, step, steps, indexes, access, span(start));
  }

  private @Nullable Expr bracket(Expr value, int start) {
    if (accept("(", "+", ")")) {
      return new Expr.Operator("(+)", List.of(value), span(start));
    }
    if (value instanceof Expr.Call && has(Syntax.PL_SQL) && glued(0)) {
      // An element of the collection that a function returns.
      return step(value, "[]", bracketed(this::expr), start);
    }
    if (!atConversion()) {
      return null;
    }
    advance(1);
    String type = at(TypeParser.COMMON) ? parser.types.type() : null;
    while (!accept(")")) {
      if (accept("NAMED")) {
        givenName = parser.names.identifier();
      } else {
        skip();
      }
    }
    return type == null ? value : new Expr.Cast(value, type, span(start));
  }

  /** The name that Teradata's {@code (NAMED n)} gave to the output just read, if any. */
  @Nullable Identifier takeGivenName() {
    Identifier name = givenName;
    givenName = null;
    return name;
  }

  /** Whether Teradata's {@code (DATE, FORMAT '...')} or {@code (TITLE '...')} is next. */
  boolean atConversion() {
    if (!has(Syntax.BRACKETED_CONVERSIONS) || !at("(")) {
      return false;
    }
    if (ahead(1, "NOT")) {
      return ahead(2, "CASESPECIFIC") || ahead(2, "CS");
    }
    boolean literal = kind(2) == TokenKind.STRING || ahead(2, "-") || ahead(2, "+");
    boolean arguments = ahead(2, ",") && !ATTRIBUTES.contains(key(3));
    return ATTRIBUTES.contains(key(1))
        || (TypeParser.COMMON.contains(key(1)) && !literal && !arguments);
  }

  private Expr collation(Expr value, int start) {
    advance(1);
    parser.names.dotted();
    return new Expr.Operator("COLLATE", List.of(value), span(start));
  }

  private @Nullable Expr zone(Expr value, int start) {
    if (accept("AT", "LOCAL")) {
      return new Expr.Operator("AT LOCAL", List.of(value), span(start));
    }
    if (!accept("AT", "TIME", "ZONE")) {
      return null;
    }
    parser.enter();
    Expr zone = parser.primaries.primary();
    parser.leave();
    return new Expr.Operator("AT TIME ZONE", List.of(value, zone), span(start));
  }

  private @Nullable Expr cursorAttribute(int start) {
    return switch (has(Syntax.BARE_CALLS) ? key(1) : "") {
      case "FOUND", "NOTFOUND", "ROWCOUNT", "ISOPEN", "BULK_ROWCOUNT", "BULK_EXCEPTIONS" -> {
        advance(2);
        skipBrackets();
        yield new Expr.Literal(Expr.Literal.Kind.OTHER, written(start), span(start));
      }
      default -> null;
    };
  }

  /** {@code d + 30 days}. At the end of an output the word is its alias. */
  private @Nullable Expr duration(Expr amount, int start) {
    boolean added = keyAt(start - 1).equals("+") || keyAt(start - 1).equals("-");
    if (!added
        || !(amount instanceof Expr.Literal)
        || ahead(1, ",")
        || ahead(1, "FROM")
        || ahead(1, ";")
        || kind(1) == TokenKind.END) {
      return null;
    }
    advance(1);
    return new Expr.Cast(amount, "INTERVAL", span(start));
  }

  /** {@code (a - b) DAY(4) TO SECOND}. A lone unit is left, as it may be an alias. */
  private @Nullable Expr intervalUnits(Expr value, int start) {
    boolean units = ahead(1, "TO") || (ahead(1, "(") && kind(2) == TokenKind.NUMBER);
    if (!units && !(has(Syntax.BRACKETED_CONVERSIONS) && value instanceof Expr.Nested)) {
      return null;
    }
    int first = position();
    parser.types.intervalUnits();
    return new Expr.Cast(value, "INTERVAL " + written(first), span(start));
  }
}
