package dev.lineage.sql.parser;

import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.dialect.Vocabulary;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Location;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.lexer.QuotedPaths;
import dev.lineage.sql.lexer.TokenKind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One source of rows: a table, a query, a function, or a file. */
final class SourceParser extends Rules {
  private static final Set<String> HINTS =
      words(
          """
          NOLOCK READUNCOMMITTED READCOMMITTED READCOMMITTEDLOCK REPEATABLEREAD SERIALIZABLE READPAST
          ROWLOCK PAGLOCK TABLOCK TABLOCKX UPDLOCK XLOCK HOLDLOCK NOWAIT NOEXPAND INDEX FORCESEEK
          FORCESCAN SNAPSHOT FASTFIRSTROW""");
  private static final Set<String> SAMPLE_WORDS =
      words("BERNOULLI SYSTEM BLOCK ROW RESERVOIR SYSTEM_ROWS SYSTEM_TIME RANDOMIZED ALLOCATION");
  private static final Set<String> VERSIONS =
      words("SYSTEM_TIME SYSTEM_VERSION TIMESTAMP VERSION SCN BUSINESS_TIME");

  SourceParser(Parser parser) {
    super(parser);
  }

  Source source(boolean applied) {
    Source source = unreshaped(applied);
    // Snowflake and Oracle bind these to one table; elsewhere they take the joins before them too.
    while (parser.pivots.atReshape() && !has(Syntax.TRANSACT_SQL)) {
      source = parser.pivots.reshape(source);
    }
    return source;
  }

  private Source unreshaped(boolean applied) {
    boolean lateral = accept("LATERAL") || applied;
    int start = position();
    if (at("(")) {
      return bracketedSource(lateral, start);
    }
    if (has(Syntax.DATA_CHANGE_TABLES)
        && at(Set.of("FINAL", "NEW", "OLD"))
        && ahead(1, "TABLE")
        && ahead(2, "(")) {
      return parser.moves.changed(start);
    }
    if (at("VALUES")
        && !ahead(1, ".")
        && !(has(Syntax.FUNCTIONS_NAME_TABLES) && kind(2) == TokenKind.STRING)) {
      Query values = parser.queries.values();
      return new Source.Derived(values, lateral, alias(), span(start));
    }
    if (accept("{")) {
      advance(1);
      Source inner = parser.joins.from();
      expect("}");
      return inner;
    }
    if (has(Syntax.PREFIX_ALIAS) && parser.names.isName(0) && ahead(1, ":")) {
      Source.Alias alias = new Source.Alias(parser.names.identifier(), List.of());
      advance(1);
      return named(unreshaped(lateral), alias, start);
    }
    if (atLocation()) {
      Location location = parser.transfers.location();
      skipBrackets();
      return new Source.External(location, alias(), span(start));
    }
    if (at("STREAM") && has(Syntax.STREAMING_READS) && (ahead(1, "(") || atWrappedName())) {
      advance(1);
      return unreshaped(lateral);
    }
    if (at("UNPIVOT") && atWrappedName() && (ahead(2, ".") || ahead(2, "AS"))) {
      return parser.tableFunctions.attributes(start);
    }
    if (at("ONLY") && (ahead(1, "(") || atWrappedName())) {
      advance(1);
      return unreshaped(lateral);
    }
    Source function = parser.tableFunctions.special(start);
    return function != null ? function : tableOrCall(start);
  }

  private boolean atWrappedName() {
    return parser.names.isName(1) && !Keywords.NEVER_ALIAS.contains(key(1));
  }

  private boolean atLocation() {
    return kind() == TokenKind.STAGE
        || (kind() == TokenKind.STRING && !parser.names.isDoubleQuoted(0));
  }

  private Source bracketedSource(boolean lateral, int start) {
    advance(1);
    boolean modifies = parser.queries.atModification();
    parser.position--;
    if (modifies || parser.queries.isQuery(position() + 1)) {
      Query query = parser.queries.bracketed();
      modifiers();
      Source.Alias alias = alias();
      modifiers();
      return new Source.Derived(query, lateral, alias, span(start));
    }
    parser.enter();
    advance(1);
    Source inner = parser.joins.from();
    expect(")");
    parser.leave();
    Source.Alias alias = alias();
    modifiers();
    return alias == null ? inner : named(inner, alias, start);
  }

  private Source named(Source inner, Source.Alias alias, int start) {
    return inner instanceof Source.Table table && table.alias() == null
        ? new Source.Table(table.name(), alias)
        : new Source.Aliased(inner, alias, span(start));
  }

  private Source tableOrCall(int start) {
    Name name = parser.names.object();
    String server = parser.tableFunctions.link;
    if (server != null) {
      name = new Name(name.parts(), server, name.span());
    }
    if (at("(") && !atHints() && !(has(Syntax.TRANSACT_SQL) && ahead(1, "SELECT"))) {
      return parser.tableFunctions.call(name, start);
    }
    if (at("[") && has(Syntax.SUBSCRIPTS_IN_FROM)) {
      parser.position = start;
      return parser.tableFunctions.path(start);
    }
    if (has(Syntax.FORMAT_PATHS) && isFormatPath(name)) {
      Location files = new Location.File(name.last().text(), name.span());
      modifiers();
      return new Source.External(files, alias(), span(start));
    }
    Source.Table table = table(name);
    if (name.size() == 2
        && Vocabulary.DUMMY_TABLES.has(parser.dialect, name.dotted().toUpperCase(Locale.ROOT))) {
      return oneRow(table.alias(), name.span());
    }
    if (parser.routines.isTableParameter(name)) {
      return parser.tableFunctions.parameter(table);
    }
    boolean indexed = has(Syntax.AT_INDEX) && at("AT") && parser.names.isName(1);
    return at("WITH", "OFFSET") || indexed
        ? parser.tableFunctions.withOffset(table, start)
        : parser.flows.resolved(table);
  }

  /** A source of one row and no column. */
  static Source oneRow(Source.@Nullable Alias alias, Span span) {
    return new Source.Derived(Query.Select.of(List.of(), null, span), false, alias, span);
  }

  static boolean isFormatPath(Name name) {
    return name.size() == 2
        && name.last().quoted()
        && QuotedPaths.isFormatPath(name.parts().get(0).text(), name.last().text());
  }

  /** A table whose name has been read, with its alias and all that leaves no trace. */
  Source.Table table(Name name) {
    if (at("*") && has(Syntax.DESCENDANTS_STAR)) {
      advance(1);
    }
    modifiers();
    Source.Alias alias = alias();
    modifiers();
    return new Source.Table(name, alias);
  }

  Source.@Nullable Alias alias() {
    if (accept("AS", "(")) {
      // Spark names the columns and not the source.
      parser.position--;
      Identifier none = Identifier.bare("", span(position()));
      return new Source.Alias(none, parser.names.identifiers());
    }
    Identifier name = parser.names.alias();
    if (name == null) {
      return null;
    }
    boolean listed = at("(") && !atHints() && !parser.queries.isQuery(position() + 1);
    return new Source.Alias(name, listed ? bracketed(this::aliasColumn) : List.of());
  }

  private Identifier aliasColumn() {
    Identifier name = parser.names.identifier();
    skipEntry();
    return name;
  }

  private boolean atHints() {
    return has(Syntax.BARE_TABLE_HINTS) && HINTS.contains(key(1));
  }

  /** Hints, samples, partitions and time travel. */
  void modifiers() {
    while (modifier()) {
      parser.checkSize();
    }
  }

  private boolean modifier() {
    return switch (key()) {
      case "(" -> atHints() && skipBrackets();
      case "WITH" -> ahead(1, "(") && advance(1) && skipBrackets();
      case "TABLESAMPLE", "SAMPLE" -> sample();
      case "AT", "BEFORE", "CHANGES", "END", "SUBPARTITION" ->
          ahead(1, "(")
              && (!at("END") || has(Syntax.TIME_TRAVEL_END))
              && advance(1)
              && skipBrackets();
      case "PARTITION" -> partition();
      case "FINAL" -> has(Syntax.QUERY_SETTINGS) && advance(1);
      case "USE", "FORCE", "IGNORE" -> (ahead(1, "INDEX") || ahead(1, "KEY")) && indexHint();
      case "INDEXED" -> ahead(1, "BY") && advance(3);
      case "NOT" -> accept("NOT", "INDEXED");
      case "HOLDLOCK" -> has(Syntax.TRANSACT_SQL) && advance(1);
      case "FOR" ->
          ((VERSIONS.contains(key(1)) ? advance(2) : accept("FOR", "SYSTEM", "TIME")) && period())
              || accept("FOR", "PATH")
              || (accept("FOR", "PORTION", "OF") && advance(1) && period());
      case "TIMESTAMP", "VERSION", "SYSTEM_VERSION", "SYSTEM_TIME" ->
          ahead(1, "AS") && ahead(2, "OF") && advance(1) && period();
      case "AS" -> ahead(1, "OF") && period();
      case "VERSIONS" -> ahead(1, "BETWEEN") && advance(1) && period();
      case "WATERMARK" -> has(Syntax.STREAMING_READS) && parser.names.isName(1) && watermark();
      default -> false;
    };
  }

  private boolean partition() {
    int words = ahead(1, "FOR") || ahead(1, "BY") ? 2 : 1;
    return ahead(words, "(") && advance(words) && skipBrackets();
  }

  private boolean indexHint() {
    while (!at("(")) {
      next();
    }
    return skipBrackets();
  }

  private boolean watermark() {
    while (!accept("OF")) {
      skip();
    }
    parser.expressions.value();
    return true;
  }

  private boolean period() {
    if (accept("CONTAINED", "IN")) {
      return skipBrackets();
    }
    if (accept("ALL")) {
      return true;
    }
    boolean point = accept("AS", "OF");
    if (!point) {
      next();
    }
    if (at("SCN") || (at("TIMESTAMP") && kind(1) != TokenKind.STRING && !glued(1))) {
      advance(1);
    }
    parser.expressions.value();
    if (!point) {
      next();
      parser.expressions.value();
    }
    return true;
  }

  /** Passes over a sample, if one is next. */
  boolean sample() {
    int words = at("USING", "SAMPLE") ? 2 : at("SAMPLE") || at("TABLESAMPLE") ? 1 : 0;
    if (words == 0
        || !(ahead(words, "(")
            || kind(words) == TokenKind.NUMBER
            || SAMPLE_WORDS.contains(key(words))
            || ahead(words + 1, "("))) {
      return false;
    }
    advance(words);
    if (has(Syntax.QUERY_SETTINGS)) {
      do {
        expr();
      } while (accept("OFFSET"));
      return true;
    }
    while (kind() == TokenKind.WORD) {
      advance(1);
    }
    while (accept(TokenKind.NUMBER)) {
      skipAll(Set.of("%", "PERCENT", "ROWS"));
      if (at(",") && kind(1) == TokenKind.NUMBER) {
        advance(1);
      }
    }
    skipBrackets();
    if (accept("REPEATABLE") || accept("SEED")) {
      skip();
    }
    return true;
  }
}
