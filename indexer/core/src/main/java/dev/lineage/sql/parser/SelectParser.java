package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Location;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One SELECT, with its clauses in any order that a dialect allows. */
final class SelectParser extends Rules {
  private static final Set<String> MODIFIERS =
      words(
          """
          HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT SQL_BUFFER_RESULT SQL_CACHE
          SQL_NO_CACHE SQL_CALC_FOUND_ROWS""");
  private static final Set<String> IN_MODEL =
      words("DIMENSION PARTITION RETURN MAIN IGNORE KEEP UNIQUE REFERENCE");
  private static final Set<String> EXPORT_OPTIONS =
      words(
          """
          FIELDS COLUMNS LINES TERMINATED OPTIONALLY ENCLOSED ESCAPED STARTING BY CHARACTER SET UTF8
          UTF8MB4 LATIN1""");

  /** The clauses of the SELECT being read. */
  private static final class Clauses {
    @Nullable Source from;
    final List<Expr> filters = new ArrayList<>(1);
    final List<Expr> groupBy = new ArrayList<>(0);
    boolean groupByAll;
    final List<Expr> postFilters = new ArrayList<>(0);
    final List<Query.NamedWindow> windows = new ArrayList<>(0);
    final List<Expr> limits = new ArrayList<>(0);
    boolean distinct;
    List<Expr> distinctOn = List.of();

    Clauses(@Nullable Source from) {
      this.from = from;
    }
  }

  SelectParser(Parser parser) {
    super(parser);
  }

  Query select() {
    int start = position();
    Source first = accept("FROM") ? parser.joins.from() : null;
    return selectFrom(first, start);
  }

  /** The SELECT that follows its FROM clause, or that has not met one yet. */
  Query selectFrom(@Nullable Source first, int start) {
    if (accept("SELECT") || (has(Syntax.SHORT_KEYWORDS) && accept("SEL"))) {
      return afterKeyword(first, start);
    }
    if (first == null) {
      throw expected("SELECT");
    }
    if (at("MAP") || at("REDUCE")) {
      return finish(new Clauses(first), List.of(parser.items.script()), start);
    }
    return finish(new Clauses(first), List.of(new Query.Item(new Expr.Star(span(start)))), start);
  }

  Query afterKeyword(@Nullable Source first, int start) {
    Clauses clauses = new Clauses(first);
    modifiers(clauses);
    clauses.distinct =
        accept("DISTINCT") || accept("DISTINCTROW") || (!ahead(1, ".") && accept("UNIQUE"));
    if (clauses.distinct && accept("ON")) {
      clauses.distinctOn = bracketed(this::expr);
    }
    modifiers(clauses);
    // After FROM, the fields of each struct are read as columns.
    boolean packed =
        accept("AS", "STRUCT")
            && !(keyAt(start - 1).equals("(") && keyAt(start - 2).equals("FROM"));
    boolean whole = accept("AS", "VALUE") && isRelation(start);
    into();
    List<Query.Item> items = parser.items.items();
    Query query = finish(clauses, items, start);
    if (whole && items.size() == 1) {
      items.addAll(fieldsOf(items.remove(0), clauses.from));
    }
    // The ORDER BY of SELECT AS STRUCT sees the fields.
    return packed ? new Query.Packed(parser.tails.tail(query, start), span(start)) : query;
  }

  /** Whether the SELECT at an index gives rows to a statement or a FROM, and not one value. */
  private boolean isRelation(int select) {
    return !keyAt(select - 1).equals("(")
        || Set.of("AS", "FROM", "JOIN").contains(keyAt(select - 2));
  }

  /** The columns of SELECT AS VALUE, where the value is a source's row or a struct. */
  private static List<Query.Item> fieldsOf(Query.Item item, @Nullable Source from) {
    if (item.value() instanceof Expr.Call call && NameParser.keyOf(call.name()).equals("STRUCT")) {
      return call.arguments().stream()
          .map(
              field ->
                  field instanceof Expr.Named named
                      ? new Query.Item(named.value(), List.of(named.name()))
                      : new Query.Item(field))
          .toList();
    }
    if (item.value() instanceof Expr.Column row
        && row.name().size() == 1
        && goesBy(from, row.name().last().lower())) {
      return List.of(
          new Query.Item(new Expr.Star(row, List.of(), List.of(), List.of(), null, row.span())));
    }
    return List.of(item);
  }

  private static boolean goesBy(@Nullable Source source, String name) {
    if (source instanceof Source.Join join) {
      return goesBy(join.left(), name) || goesBy(join.right(), name);
    }
    if (source instanceof Source.Table table) {
      return (table.alias() == null ? table.name().last() : table.alias().name())
          .lower()
          .equals(name);
    }
    return source instanceof Source.Derived derived
        && derived.alias() != null
        && derived.alias().name().lower().equals(name);
  }

  /** The SELECT whose only output has been read already. */
  Query continuing(Expr output, int start) {
    Query select = finish(new Clauses(null), List.of(new Query.Item(output)), start);
    return parser.tails.tail(select, start);
  }

  private Query finish(Clauses clauses, List<Query.Item> items, int start) {

    parser.namedValues.selecting(items);
    while (clause(clauses)) {
      parser.checkSize();
    }
    clauses.from = parser.namedValues.forSelect(clauses.from, start);
    Query query =
        new Query.Select(
            clauses.distinct,
            clauses.distinctOn,
            items,
            clauses.from,
            List.copyOf(clauses.filters),
            List.copyOf(clauses.groupBy),
            clauses.groupByAll,
            List.copyOf(clauses.postFilters),
            List.copyOf(clauses.windows),
            span(start));
    if (!clauses.limits.isEmpty()) {
      query = new Query.Ordered(query, List.of(), clauses.limits, span(start));
      parser.tails.topped = query;
    }
    return query;
  }

  private void modifiers(Clauses clauses) {
    skipAll(MODIFIERS);
    if (at("ALL") && !ahead(1, ",") && !ahead(1, "FROM")) {
      advance(1);
    }
    if (at("WITH") && ahead(2, "OPTIONS")) {
      advance(3);
      skip();
    }
    if (has(Syntax.REQUEST_MODIFIERS) && at("NORMALIZE") && advance(1) && accept("ON")) {
      advance(ahead(1, "OR") ? 3 : 1);
    }
    Expr top = top();
    if (top != null) {
      clauses.limits.add(top);
    }
  }

  /** The count of a TOP, if one is next and it can cut any rows. */
  @Nullable Expr top() {
    boolean counted =
        kind(1) == TokenKind.NUMBER
            || (has(Syntax.TOP)
                && (ahead(1, "(")
                    || kind(1) == TokenKind.VARIABLE
                    || peek(1).unfilled() == Identifier.Unfilled.WHOLE));
    if (!at("TOP") || !counted) {
      return null;
    }
    advance(1);
    boolean whole = peek(at("(") ? 1 : 0).text().equals("100");
    Expr count = kind() == TokenKind.WORD ? parser.primaries.other(1) : parser.primaries.primary();
    boolean percent = accept("PERCENT");
    if (!accept("WITH", "TIES") && !accept("WITH", "APPROXIMATE")) {
      accept("WITH", "APPROX");
    }
    return whole && percent ? null : count;
  }

  private boolean clause(Clauses clauses) {
    switch (key()) {
      case "FROM" -> {
        if (clauses.from != null) {
          return false;
        }
        advance(1);
        clauses.from = parser.joins.from();
      }
      case "LATERAL" -> {
        if (clauses.from == null || !ahead(1, "VIEW")) {
          return false;
        }
        clauses.from = parser.joins.joined(clauses.from);
      }
      case "WHERE", "PREWHERE" -> clauses.filters.add(condition());
      case "HAVING", "QUALIFY" -> clauses.postFilters.add(condition());
      case "GROUP" -> groupBy(clauses);
      case "WINDOW" -> {
        advance(1);
        clauses.windows.addAll(list(this::namedWindow));
      }
      case "START", "CONNECT" -> {
        advance(ahead(2, "NOCYCLE") ? 2 : 1);
        clauses.filters.add(condition());
      }
      case "MODEL", "EXPAND" -> clauses.from = untraced(clauses.from);
      case "TIMESERIES", "MATCH" -> {
        if (!has(Syntax.TIME_SERIES) || clauses.from == null) {
          return false;
        }
        if (at("MATCH")) {
          clauses.filters.addAll(parser.rowPatterns.events());
        } else {
          clauses.from = parser.namedValues.timeSeries(clauses.from, clauses.groupBy);
        }
      }
      case "SAMPLE", "USING" -> {
        return parser.sources.sample();
      }
      default -> {
        return into() || unknownClause(clauses.filters);
      }
    }
    return true;
  }

  private Expr condition() {
    advance(1);
    return expr();
  }

  /** A placeholder where a clause could stand, with the conditions that continue it. */
  boolean unknownClause(List<Expr> filters) {
    if (!atPlaceholder() && !atPsqlVariable()) {
      return false;
    }
    int start = position();
    advance(atPlaceholder() ? 1 : 2);
    filters.add(new Expr.Unsupported("a clause that the placeholder stands for", span(start)));
    if (at("AND") || at("OR")) {
      filters.add(condition());
    }
    return true;
  }

  Query.NamedWindow namedWindow() {
    Identifier name = parser.names.identifier();
    expect("AS");
    return new Query.NamedWindow(name, parser.windows.window());
  }

  private void groupBy(Clauses clauses) {
    advance(1);
    accept("AND", "ORDER");
    expect("BY");
    accept("DISTINCT");
    if (accept("ALL")
        && !(has(Syntax.TRANSACT_SQL) || at("ROLLUP") || at("CUBE") || at("GROUPING"))) {
      clauses.groupByAll = true;
      return;
    }
    do {
      clauses.groupBy.add(groupingKey());
      parser.windows.direction();
    } while ((accept(",") || at("GROUPING", "SETS") || at("ROLLUP", "("))
        && !at(")")
        && !atTerminator());
    while (at("WITH", "ROLLUP") || at("WITH", "CUBE") || at("WITH", "TOTALS")) {
      advance(2);
    }
  }

  private Expr groupingKey() {
    int start = position();
    if (!accept("GROUPING", "SETS")) {
      return expr();
    }
    Name name = Name.of(Identifier.bare("GROUPING SETS", span(start)));
    parser.enter();
    List<Expr> sets = bracketed(this::groupingKey);
    parser.leave();
    return new Expr.Call(name, sets, span(start));
  }

  boolean atModel() {
    return at("MODEL") && IN_MODEL.contains(key(1));
  }

  private Source untraced(@Nullable Source input) {
    int start = position();
    String what = next();
    while (!at(")") && !atEnd() && !at("ORDER") && !parser.queries.atSetOperator(false)) {
      skip();
    }
    return new Source.Unsupported(what, input, null, span(start));
  }

  /** Reads an INTO clause, if one is next, and leaves it for the statement. */
  boolean into() {
    accept("BULK", "COLLECT");
    if (!accept("INTO")) {
      return false;
    }
    int start = position();
    if ((at("OUTFILE") || at("DUMPFILE") || at("S3")) && kind(1) == TokenKind.STRING) {
      advance(1);
      parser.into = new Into.File(new Location.File(string(), span(start)));
      while (accept(EXPORT_OPTIONS)
          || (has(Syntax.QUERY_SETTINGS)
              && accept(Set.of("AND", "STDOUT", "APPEND", "TRUNCATE", "COMPRESSION")))) {
        accept(TokenKind.STRING);
      }
    } else if (intoVariables()) {
      accept("STRICT");
      parser.into = new Into.Variables(list(parser.names::assignable));
    } else {
      intoTable();
    }
    return true;
  }

  private boolean intoVariables() {
    if (at("TEMP") || at("TEMPORARY") || at("TABLE") || at("UNLOGGED") || at("LOCAL")) {
      if (parser.names.isName(1) && !ahead(1, "FROM")) {
        return false;
      }
    }
    if (at(":")) {
      return !atPsqlVariable();
    }
    if (kind() == TokenKind.VARIABLE && !ahead(1, ".")) {
      return true;
    }
    return has(Syntax.INTO_VARIABLES)
        || (parser.procedural && has(Syntax.PL_PGSQL) && !key().startsWith("#"));
  }

  private void intoTable() {
    boolean temporary = false;
    while (parser.names.isName(1)
        && !Keywords.NEVER_ALIAS.contains(key(1))
        && CreateParser.isModifier(key())) {
      temporary |= next().startsWith("TEMP");
    }
    accept("TABLE");
    Name name = parser.names.target();
    if (has(Syntax.TRANSACT_SQL) && accept("ON")) {
      next();
    }
    advance(at("ON", "COMMIT") ? 4 : 0);
    parser.into =
        new Into.Table(
            name, temporary ? Definition.Lifetime.SESSION : Definition.Lifetime.PERSISTENT);
  }
}
