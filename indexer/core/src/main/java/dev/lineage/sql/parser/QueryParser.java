package dev.lineage.sql.parser;

import dev.lineage.base.Limits;
import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Query.SetOperation.Kept;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Queries: what opens one, set operations, and VALUES. */
final class QueryParser extends Rules {
  private static final Set<String> SET_OPERATORS = words("UNION INTERSECT EXCEPT MINUS");
  private static final Set<String> AFTER_BRACKETED_QUERY =
      words(") ; UNION INTERSECT EXCEPT MINUS ORDER LIMIT OFFSET FETCH |> FOR OPTION WITH");
  private static final Set<String> AFTER_COLUMN = words(", ) . [ AS IS = :: ORDER");
  private static final Set<String> BRANCH_MODES = words("INNER LEFT FULL OUTER");

  QueryParser(Parser parser) {
    super(parser);
  }

  /** {@code SELECT * FROM name}. */
  static Query all(Name name) {
    return all(new Source.Table(name, null), name.span());
  }

  static Query all(Source source, Span span) {
    return Query.Select.of(List.of(new Query.Item(new Expr.Star(span))), source, span);
  }

  boolean isSetOperator(String key) {
    return SET_OPERATORS.contains(key);
  }

  /** Whether a query starts at an index. It looks past brackets, and never reads ahead. */
  boolean isQuery(int index) {
    int first = index;
    while (keyAt(first).equals("(") && first - index <= Limits.NESTING) {
      int after = tokens.closer(first) + 1;
      TokenKind kind = tokens.lexeme(after).kind();
      boolean open = after == 1 || kind == TokenKind.END || kind == TokenKind.BATCH_END;
      if (!open && !AFTER_BRACKETED_QUERY.contains(keyAt(after))) {
        return false;
      }
      first++;
    }
    return opensQuery(first);
  }

  /** Whether a query starts here, where no expression or join could. */
  boolean atQuery() {
    int first = position();
    while (keyAt(first).equals("(")) {
      first++;
    }
    return opensQuery(first);
  }

  private boolean opensQuery(int index) {
    String next = keyAt(index + 1);
    return switch (keyAt(index)) {
      case "SELECT" -> true;
      case "FROM" -> !next.equals(",") && !next.equals(")");
      case "WITH" -> !next.equals("(") || has(Syntax.GLOBAL_ALIASES);
      case "VALUES" -> !AFTER_COLUMN.contains(next);
      case "TABLE" -> !next.equals("(") && !AFTER_COLUMN.contains(next);
      case "AT" -> has(Syntax.TIME_SERIES) && (next.equals("EPOCH") || next.equals("TIME"));
      case "SEL", "LOCKING" -> has(Syntax.SHORT_KEYWORDS);
      case "PIVOT", "UNPIVOT", "PIVOT_WIDER", "PIVOT_LONGER" -> has(Syntax.PIVOT_STATEMENTS);
      default -> false;
    };
  }

  Query query() {
    parser.enter();
    int start = position();
    parser.dispatch.skipLocks();
    Query query =
        parser.namedValues.scoped(
            () ->
                at("WITH")
                    ? under(parser.ctes.ctes(), start)
                    : parser.pipes.after(ordered(), start));
    parser.leave();
    return query;
  }

  /** The query that follows its CTEs. */
  Query under(Query.Ctes ctes, int start) {
    Query body = at("WITH") ? query() : ordered();
    // A pipe's operators see the CTEs too.
    body = parser.pipes.after(body, start);
    return new Query.With(ctes, body, span(start));
  }

  /** A query in brackets, which may be a statement that returns rows. */
  Query bracketed() {
    expect("(");
    int start = position();
    Query query;
    if (at("WITH")) {
      parser.enter();
      query =
          parser.namedValues.scoped(
              () -> {
                Query.Ctes ctes = parser.ctes.ctes();
                return atModification()
                    ? new Query.With(ctes, modification(), span(start))
                    : under(ctes, start);
              });
      parser.leave();
    } else {
      query = atModification() ? modification() : query();
    }
    if ((accept("WITH", "CHECK", "OPTION") || accept("WITH", "READ", "ONLY"))
        && accept("CONSTRAINT")) {
      next();
    }
    expect(")");
    return query;
  }

  boolean atModification() {
    return at("INSERT") || at("UPDATE") || at("DELETE") || at("MERGE");
  }

  Query modification() {
    int start = position();
    parser.enter();
    if (!(parser.dispatch.modification() instanceof Action.Dml statement)) {
      throw expected("a statement that returns rows");
    }
    parser.leave();
    return new Query.Modification(statement, span(start));
  }

  private Query ordered() {
    int start = position();
    Query query = parser.tails.tail(union(intersection(), start), start);
    // Hive and SQL Server's subqueries let a branch order or cut its rows without brackets.
    while (atSetOperator(false)) {
      query = parser.tails.tail(union(query, start), start);
    }
    return query;
  }

  private Query union(Query first, int start) {
    return run(first, start, false);
  }

  private Query intersection() {
    int start = position();
    Query first = term();
    return has(Syntax.SET_OPERATORS_RANK_ALIKE) ? first : run(first, start, true);
  }

  /** A set operator with its modifiers. */
  record SetOperator(
      Query.SetOperation.Kind kind,
      boolean all,
      boolean byName,
      Kept kept,
      List<Identifier> columns) {}

  private Query run(Query first, int start, boolean tight) {
    if (!atSetOperator(tight)) {
      return first;
    }
    List<Query> branches = new ArrayList<>(List.of(first));
    SetOperator current = null;
    while (atSetOperator(tight)) {
      Span before = span(start);
      SetOperator operator = setOperator();
      if (current != null && !operator.equals(current)) {
        branches = new ArrayList<>(List.of(combined(current, branches, before)));
      }
      current = operator;
      branches.add(tight ? term() : intersection());
    }
    return combined(Objects.requireNonNull(current), branches, span(start));
  }

  static Query combined(SetOperator operator, List<Query> branches, Span span) {
    Query rows =
        new Query.SetOperation(
            operator.kind, operator.all, operator.byName, operator.kept, branches, span);
    if (operator.columns.isEmpty()) {
      return rows;
    }
    List<Query.Item> kept =
        operator.columns.stream()
            .map(name -> new Query.Item(new Expr.Column(Name.of(name))))
            .toList();
    return Query.Select.of(kept, new Source.Derived(rows, false, null, span), span);
  }

  boolean atSetOperator(boolean onlyIntersect) {
    int word = 0;
    while (word < 2 && BRANCH_MODES.contains(key(word))) {
      word++;
    }
    return onlyIntersect ? ahead(word, "INTERSECT") : SET_OPERATORS.contains(key(word));
  }

  /** Whether the {@code LEFT} of {@code LEFT UNION ALL BY NAME}, or its like, is next. */
  boolean atBranchMode() {
    return at(BRANCH_MODES) && ahead(1, "UNION") && (ahead(3, "BY") || ahead(3, "CORRESPONDING"));
  }

  SetOperator setOperator() {
    String mode = at(BRANCH_MODES) ? key() : "";
    skipAll(BRANCH_MODES);
    Query.SetOperation.Kind kind =
        switch (next()) {
          case "UNION" -> Query.SetOperation.Kind.UNION;
          case "INTERSECT" -> Query.SetOperation.Kind.INTERSECT;
          default -> Query.SetOperation.Kind.EXCEPT;
        };
    boolean all = accept("ALL");
    accept("DISTINCT");
    accept("STRICT");
    boolean corresponds = accept("CORRESPONDING");
    boolean byName = corresponds || accept("BY", "NAME");
    boolean listed = byName && (accept("ON") || accept("BY"));
    List<Identifier> columns = listed ? parser.names.identifiers() : List.of();
    boolean inner = mode.equals("INNER") || (mode.isEmpty() && corresponds);
    Kept kept =
        !byName || listed
            ? Kept.OF_ANY
            : inner ? Kept.OF_EVERY : mode.equals("LEFT") ? Kept.OF_FIRST : Kept.OF_ANY;
    return new SetOperator(kind, all, byName, kept, columns);
  }

  private Query term() {
    int start = position();
    if (at("(")) {
      Query inner = bracketed();
      parser.tails.topped = null;
      if (at("AS") && ahead(2, "|>")) {
        return all(
            new Source.Derived(inner, false, parser.sources.alias(), span(start)), span(start));
      }
      return inner;
    }
    if (at("VALUES") || at("VALUE")) {
      Query values = values();
      Source.Alias alias = has(Syntax.VALUES_TAKE_ALIAS) ? parser.sources.alias() : null;
      return alias == null
          ? values
          : all(new Source.Derived(values, false, alias, span(start)), span(start));
    }
    if (accept("TABLE")) {
      accept("ONLY");
      return all(parser.names.object());
    }
    if (at("WITH")) {
      return query();
    }
    if (has(Syntax.PIVOT_STATEMENTS) && (key().startsWith("PIVOT") || at("UNPIVOT"))) {
      Source reshaped = parser.pivots.statement();
      return all(reshaped, span(start));
    }
    return parser.selects.select();
  }

  Query values() {
    int start = position();
    advance(1);
    List<List<Expr>> rows = new ArrayList<>();
    boolean bracketed = at("(");
    do {
      rows.add(row());
    } while (!atNextSource(bracketed)
        && (accept(",") || (at("(") && has(Syntax.QUERY_SETTINGS)))
        && !at(")")
        && !atTerminator());
    return new Query.Values(rows, span(start));
  }

  /** In {@code FROM VALUES (1), t} the comma is a join's. */
  private boolean atNextSource(boolean bracketedRows) {
    return at(",", "VALUES")
        || (bracketedRows && at(",") && has(Syntax.VALUES_MIX_BRACKETS) && parser.names.isName(1));
  }

  private List<Expr> row() {
    if (at("ROW", "(")) {
      advance(1);
    }
    String after = keyAfterBrackets(0);
    boolean operand = after.equals("::") || after.equals("+") || after.equals("||");
    return at("(") && !operand && !isBareQuery(position() + 1)
        ? bracketed(() -> parser.arguments.aliased(parser.items.listed()))
        : List.of(parser.items.listed());
  }

  private boolean isBareQuery(int index) {
    return keyAt(index).equals("SELECT") || keyAt(index).equals("WITH");
  }
}
