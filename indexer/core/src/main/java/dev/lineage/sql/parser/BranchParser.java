package dev.lineage.sql.parser;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** IF, CASE and loops. A header that cannot be read fails alone, and its body is kept. */
final class BranchParser extends Rules {
  private static final Set<String> THEN = words("THEN");
  private static final Set<String> WHEN = words("WHEN");
  private static final Set<String> END = words("END");
  private static final Set<String> OPENS_LOOP = words("LOOP DO");
  private static final Set<String> ENDS_IF = words("ELSIF ELSEIF ELSE END");
  private static final Set<String> ENDS_CASE = words("WHEN ELSE END");
  private static final Set<String> LOOPS = words("LOOP WHILE FOR REPEAT");

  private boolean inRange;

  BranchParser(Parser parser) {
    super(parser);
  }

  /** Whether two dots here separate a counter's bounds, and not the parts of a name. */
  boolean inRange() {
    return inRange;
  }

  Action choice() {
    parser.statements.markCompound();
    if (has(Syntax.TRANSACT_SQL)) {
      return transactChoice();
    }
    return parser.blocks.procedurally(
        () -> {
          List<Control.Branch> branches = new ArrayList<>();
          do {
            branches.add(branch(null, ENDS_IF));
          } while (at("ELSIF") || at("ELSEIF"));
          return finish(branches, "IF");
        });
  }

  Action caseChoice() {
    parser.statements.markCompound();
    return parser.blocks.procedurally(
        () -> {
          advance(1);
          Expr operand = at("WHEN") ? null : test(WHEN, new ArrayList<>());
          List<Control.Branch> branches = new ArrayList<>();
          do {
            branches.add(branch(operand, ENDS_CASE));
          } while (at("WHEN"));
          return finish(branches, "CASE");
        });
  }

  private Control.Branch branch(@Nullable Expr operand, Set<String> ends) {
    int start = position();
    advance(atBatchEnd() ? 0 : 1);
    List<Statement> body = new ArrayList<>();
    Expr test = test(THEN, body);
    Span header = span(start);
    accept("THEN");
    body.addAll(parser.statements.until(ends));
    Expr whole =
        operand == null ? test : new Expr.Operator("=", List.of(operand, test), test.span());
    return new Control.Branch(whole, header, body);
  }

  private Action finish(List<Control.Branch> branches, String word) {
    if (at("ELSE")) {
      branches.add(new Control.Branch(null, take(), parser.statements.until(END)));
    }
    close(branches.get(branches.size() - 1).body(), Set.of(word));
    return new Control.Choice(branches);
  }

  /** An END without its word belongs to something further out, so it is left there. */
  private void close(List<Statement> body, Set<String> words) {
    boolean bare = at("END", ";") && (words.contains("CASE") && has(Syntax.SHORT_SCRIPTING));
    if (at("END") && (words.contains(key(1)) || bare)) {
      advance(bare ? 1 : 2);
      parser.blocks.label();
    } else {
      String closer = words.size() == 1 ? "END " + words.iterator().next() : "the END of the loop";
      body.add(parser.statements.failure(expected(closer)));
    }
  }

  private Expr test(Set<String> ends, List<Statement> failures) {
    int start = position();
    Expr test =
        header(
            ends,
            failures,
            () -> {
              List<Expr> values = list(parser.declarations::value);
              return values.size() == 1
                  ? values.get(0)
                  : new Expr.Operator("OR", values, span(start));
            });
    return test == null ? new Expr.Unsupported("a condition", span(start)) : test;
  }

  private <T> @Nullable T header(Set<String> ends, List<Statement> failures, Supplier<T> rule) {
    int start = position();
    int depth = parser.depth;
    parser.statementStart = start;
    try {
      T read = rule.get();
      if (!ends.isEmpty() && !at(ends)) {
        throw expected(String.join(" or ", new TreeSet<>(ends)));
      }
      return read;
    } catch (SyntaxError error) {
      if (depth > Limits.NESTING) {
        throw error;
      }
      parser.depth = depth;
      parser.boundaries.recoverHeader(start, ends);
      failures.add(parser.statements.failed(error, start));
      return null;
    } finally {
      inRange = false;
    }
  }

  private Action transactChoice() {
    List<Control.Branch> branches = new ArrayList<>();
    int start = position();
    while (true) {
      boolean tested = accept("IF");
      List<Statement> body = new ArrayList<>();
      Expr test = tested ? test(Set.of(), body) : null;
      Span header = span(start);
      governed(body);
      branches.add(new Control.Branch(test, header, body));
      int semicolons = 0;
      while (ahead(semicolons, ";")) {
        semicolons++;
      }
      if (!tested || !ahead(semicolons, "ELSE")) {
        return new Control.Choice(branches);
      }
      start = position() + semicolons;
      advance(semicolons + 1);
    }
  }

  /** The one statement that T-SQL's IF or WHILE governs. */
  private void governed(List<Statement> body) {
    if (parser.statements.hasNext() && !at("END")) {
      parser.statements.addNext(body);
    } else {
      body.add(parser.statements.failure(expected("a statement")));
    }
  }

  Action loop() {
    parser.statements.markCompound();
    return parser.blocks.procedurally(this::anyLoop);
  }

  /** What a FOR binds and runs over. */
  private record Iteration(List<Name> variables, Control.@Nullable Open over, List<Expr> tests) {}

  private Action anyLoop() {
    int start = position();
    String word = next();
    List<Statement> body = new ArrayList<>();
    List<Expr> tests = new ArrayList<>(1);
    Iteration iteration = null;
    if (word.equals("WHILE")) {
      tests.add(test(has(Syntax.TRANSACT_SQL) ? Set.of() : OPENS_LOOP, body));
    } else if (word.startsWith("FOR")) {
      iteration = header(word.equals("FORALL") ? Set.of() : OPENS_LOOP, body, this::iteration);
    }
    Span header = span(start);
    if (has(Syntax.TRANSACT_SQL) || word.equals("FORALL")) {
      accept("SAVE", "EXCEPTIONS");
      governed(body);
    } else {
      if (!word.equals("LOOP") && !word.equals("REPEAT")) {
        accept(OPENS_LOOP);
      }
      body.addAll(parser.statements.until(word.equals("REPEAT") ? Set.of("UNTIL", "END") : END));
      if (accept("UNTIL")) {
        tests.add(test(END, body));
      }
      close(body, LOOPS);
    }
    if (iteration != null && has(Syntax.LOOP_COLUMNS_ARE_BARE)) {
      iteration = byColumns(iteration, start, header, body);
    }
    return iteration == null
        ? new Control.Loop(List.of(), null, tests, header, body, null)
        : new Control.Loop(
            iteration.variables, iteration.over, iteration.tests, header, body, null);
  }

  /** A loop that never names its row binds each of the row's columns. Any other declares them. */
  private Iteration byColumns(Iteration loop, int start, Span header, List<Statement> body) {
    Query rows = loop.over == null ? null : loop.over.query();
    while (rows instanceof Query.Ordered || rows instanceof Query.With) {
      rows = rows instanceof Query.With with ? with.body() : ((Query.Ordered) rows).body();
    }
    if (!(rows instanceof Query.Select select) || loop.variables.size() != 1) {
      return loop;
    }
    List<Identifier> columns = new ArrayList<>();
    for (Query.Item item : select.items()) {
      if (!item.aliases().isEmpty()) {
        columns.add(item.aliases().get(0));
      } else if (item.value() instanceof Expr.Column column) {
        columns.add(column.name().last());
      }
    }
    Name row = loop.variables.get(0);
    boolean named = false;
    Set<String> bare = new HashSet<>();
    for (int i = start; i < position(); i++) {
      named |= keyAt(i).equals(NameParser.keyOf(row)) && keyAt(i + 1).equals(".");
      if (tokens.start(i) >= header.end() && !keyAt(i - 1).equals(".")) {
        bare.add(keyAt(i));
      }
    }
    if (!named && columns.size() == select.items().size()) {
      return new Iteration(columns.stream().map(Name::of).toList(), loop.over, loop.tests);
    }
    List<Control.Declared> declared =
        columns.stream()
            .filter(column -> bare.contains(NameParser.keyOf(Name.of(column))))
            .map(
                column ->
                    new Control.Declared(
                        column,
                        null,
                        new Expr.Column(new Name(List.of(row.last(), column), column.span()))))
            .toList();
    if (!declared.isEmpty()) {
      body.add(
          0,
          new Statement(
              new Control.Declare(declared),
              header,
              Fingerprint.of(
                  declared.stream().map(one -> one.name().lower()).toList().toString())));
    }
    return loop;
  }

  private Iteration iteration() {
    List<Name> variables = parser.queries.atQuery() ? List.of() : list(parser.names::variable);
    if (accept("SLICE")) {
      next();
    }
    if (accept("AS") && ahead(1, "CURSOR")) {
      while (!accept("FOR")) {
        next();
      }
    } else if (!variables.isEmpty() && !key(-1).equals("AS")) {
      expect("IN");
    }
    if (has(Syntax.PERFORM_RUNS_STATEMENTS)) {
      accept(Set.of("QUERY", "RANGE", "CURSOR"));
    }
    if (at("EXECUTE")
        || parser.queries.atModification()
        || ((parser.queries.isQuery(position())
                || (parser.queries.atQuery() && OPENS_LOOP.contains(keyAfterBrackets(0))))
            && !at("VALUES", "OF"))) {
      return new Iteration(variables, parser.cursors.rows(null), List.of());
    }
    boolean array =
        (at("ARRAY") && !ahead(1, "[") && advance(1))
            || accept("INDICES", "OF")
            || accept("VALUES", "OF");
    accept("REVERSE");
    inRange = true;
    List<Expr> bounds = new ArrayList<>(List.of(expr()));
    while (accept("..") || accept("TO") || accept("BY")) {
      bounds.add(expr());
    }
    Name cursor = bounds.size() > 1 || array ? null : CursorParser.nameOf(bounds.get(0));
    return cursor == null
        ? new Iteration(variables, null, bounds)
        : new Iteration(
            variables,
            new Control.Open(cursor, null, null),
            bounds.get(0) instanceof Expr.Call call ? call.arguments() : List.of());
  }
}
