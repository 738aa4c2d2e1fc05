package dev.lineage.parse;

import dev.lineage.dialect.Dialect;
import dev.lineage.ir.Name;
import dev.lineage.script.Lexer;
import dev.lineage.script.Placeholders;
import dev.lineage.script.StringLiterals;
import dev.lineage.script.TokenKind;
import dev.lineage.script.Tokens;
import dev.lineage.source.Limits;
import dev.lineage.source.Problem;
import dev.lineage.source.ProblemCode;
import dev.lineage.source.Span;
import dev.lineage.source.SqlText;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The state of reading one text, and the parts of the grammar that share it. */
final class Parser {
  /** A statement, its query and its operand each take a level before the first bracket. */
  private static final int BASE_DEPTH = 8;

  private static final int STEPS_BETWEEN_CLOCK_READS = 1 << 14;

  final SqlText text;
  final Dialect dialect;
  private final Placeholders placeholders;
  final Tokens tokens;

  final Names names;
  final Types types;
  final Expressions expressions;
  final Predicates predicates;
  final Suffixes suffixes;
  final Primaries primaries;
  final Constructors constructors;
  final Calls calls;
  final Arguments arguments;
  final Windows windows;
  final Queries queries;
  final Ctes ctes;
  final Tails tails;
  final Selects selects;
  final Items items;
  final Joins joins;
  final Sources sources;
  final TableFunctions tableFunctions;
  final Pivots pivots;
  final RowPatterns rowPatterns;
  final IndirectReads indirectReads;
  final Pipes pipes;
  final Inserts inserts;
  final Updates updates;
  final Merges merges;
  final Transfers transfers;
  final Creates creates;
  final Tables tables;
  final Columns columns;
  final Alters alters;
  final Sessions sessions;
  final Flows flows;
  final Routines routines;
  final Triggers triggers;
  final Blocks blocks;
  final Branches branches;
  final Declarations declarations;
  final Cursors cursors;
  final Invocations invocations;
  final Prepared prepared;
  final Boundaries boundaries;
  final Dispatch dispatch;
  final Statements statements;

  /** The index of the next token. */
  int position;

  int depth;

  /** The index of the first token of the statement that began last. */
  int statementStart;

  /** Whether the statement stands in a procedural body, where bare names may be variables. */
  boolean procedural;

  /** The name that the statement seems to write or define, for when it fails. */
  @Nullable Name target;

  /** The INTO of the statement's SELECT, until the statement takes it. */
  @Nullable Into into;

  LongSupplier clock = System::nanoTime;

  private int steps;
  private long deadline;

  Parser(SqlText text, Dialect dialect, Placeholders placeholders) {
    this.text = text;
    this.dialect = dialect;
    this.placeholders = placeholders;
    tokens = Lexer.tokenize(text.sql(), dialect, placeholders);
    names = new Names(this);
    types = new Types(this);
    expressions = new Expressions(this);
    predicates = new Predicates(this);
    suffixes = new Suffixes(this);
    primaries = new Primaries(this);
    constructors = new Constructors(this);
    calls = new Calls(this);
    arguments = new Arguments(this);
    windows = new Windows(this);
    queries = new Queries(this);
    ctes = new Ctes(this);
    tails = new Tails(this);
    selects = new Selects(this);
    items = new Items(this);
    joins = new Joins(this);
    sources = new Sources(this);
    tableFunctions = new TableFunctions(this);
    pivots = new Pivots(this);
    rowPatterns = new RowPatterns(this);
    indirectReads = new IndirectReads(this);
    pipes = new Pipes(this);
    inserts = new Inserts(this);
    updates = new Updates(this);
    merges = new Merges(this);
    transfers = new Transfers(this);
    creates = new Creates(this);
    tables = new Tables(this);
    columns = new Columns(this);
    alters = new Alters(this);
    sessions = new Sessions(this);
    flows = new Flows(this);
    routines = new Routines(this);
    triggers = new Triggers(this);
    blocks = new Blocks(this);
    branches = new Branches(this);
    declarations = new Declarations(this);
    cursors = new Cursors(this);
    invocations = new Invocations(this);
    prepared = new Prepared(this);
    boundaries = new Boundaries(this);
    dispatch = new Dispatch(this);
    statements = new Statements(this);
  }

  /** A parser for the content of a string literal, such as a routine's quoted body. */
  Parser inside(Span literal) {
    Parser inner =
        new Parser(
            StringLiterals.content(literal, dialect), dialect, placeholders.asOf(literal.start()));
    inner.depth = depth;
    return inner;
  }

  /** The placeholders, with the values that the script has set before the last token. */
  Placeholders placeholders() {
    return placeholders.asOf(tokens.start(Math.max(0, position - 1)));
  }

  void beginStatement() {
    statementStart = position;
    target = null;
    into = null;
    steps = 0;
  }

  /** Goes one level deeper, which is where the limits are checked. */
  void enter() {
    if (++depth > Limits.NESTING + BASE_DEPTH) {
      throw pastLimit("is nested more than " + Limits.NESTING + " levels deep");
    }
    checkSize();
    if (++steps == STEPS_BETWEEN_CLOCK_READS) {
      deadline = clock.getAsLong() + Limits.PARSE_SECONDS * 1_000_000_000L;
    } else if (steps % STEPS_BETWEEN_CLOCK_READS == 0 && clock.getAsLong() - deadline > 0) {
      throw pastLimit("takes more than " + Limits.PARSE_SECONDS + " seconds to parse");
    }
  }

  void leave() {
    depth--;
  }

  void checkSize() {
    if (position - statementStart > Limits.STATEMENT_TOKENS) {
      throw pastLimit("has more than " + Limits.STATEMENT_TOKENS + " tokens");
    }
  }

  SyntaxError pastLimit(String excess) {
    String message =
        "The statement " + excess + ", which is the limit. Split it into smaller ones.";
    return new SyntaxError(new Problem(ProblemCode.LIMIT_EXCEEDED, message, offendingToken()));
  }

  /** The next token or, where the statement has run out, its last one. */
  Span offendingToken() {
    int index = Math.min(position, tokens.size() - 1);
    while (index > 0 && tokens.lexeme(index).kind() == TokenKind.BATCH_END) {
      index--;
    }
    return index < 0 ? text.whole() : text.span(tokens.start(index), tokens.end(index));
  }
}
