package dev.lineage.sql.parser;

import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.dialect.Vocabulary;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Identifier.Unfilled;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.lexer.Lexeme;
import dev.lineage.sql.lexer.PlaceholderScanner;
import dev.lineage.sql.lexer.TokenKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Identifiers, dotted names, aliases and the names of variables. */
final class NameParser extends Rules {
  private static final Pattern PARTITION_DECORATOR =
      Pattern.compile("(?<=.)\\$(\\d+|__NULL__|__UNPARTITIONED__)$");

  NameParser(Parser parser) {
    super(parser);
  }

  /** The last part of a name in upper case, to compare with keys. */
  static String keyOf(Name name) {
    return name.last().text().toUpperCase(Locale.ROOT);
  }

  /** A dotted name without its last part. */
  static Name owner(Name name) {
    List<Identifier> parts = name.parts().subList(0, name.size() - 1);
    return new Name(parts, parts.get(0).span().to(parts.get(parts.size() - 1).span()));
  }

  boolean isName(int ahead) {
    return kind(ahead) == TokenKind.WORD || kind(ahead) == TokenKind.QUOTED_NAME;
  }

  /** Whether a name that is no reserved word is next. */
  boolean atName() {
    return isName(0) && !at(Keywords.RESERVED);
  }

  /** Any word or quoted name. A string counts too, since only a name can stand here. */
  Identifier identifier() {
    Lexeme lexeme = peek(0);
    if (lexeme.kind() == TokenKind.STRING) {
      Span span = span(position());
      PlaceholderScanner.Filled name = parser.placeholders().fill(string());
      return new Identifier(name.text(), true, name.unfilled(), span);
    }
    if (!isName(0)) {
      throw expected("a name");
    }
    return new Identifier(
        lexeme.text(),
        lexeme.kind() == TokenKind.QUOTED_NAME,
        lexeme.unfilled(),
        take(),
        lexeme.lower());
  }

  List<Identifier> identifiers() {
    return bracketed(this::identifier);
  }

  /** A dotted name in an expression or a list of columns. It stops before {@code .*}. */
  Name dotted() {
    int start = position();
    Identifier first = identifier();
    if (!at(".") && !at("..") && !at("!") && !first.quoted()) {
      return Name.of(first);
    }
    List<Identifier> parts = new ArrayList<>(3);
    addSplit(first, parts);
    while (true) {
      if (at(".") && (isName(1) || isDoubleQuoted(1))) {
        advance(1);
      } else if (at(".", ":") && has(Syntax.PSQL_VARIABLES) && isName(2) && advance(1)) {
        part(parts);
        continue;
      } else if (at("!") && has(Syntax.INSTANCE_METHODS) && glued(0) && isName(1)) {
        // A method of a model or another class instance.
        advance(1);
      } else if (at("..") && isName(1) && glued(0) && glued(1) && !parser.branches.inRange()) {
        parts.add(Identifier.bare("", take()));
      } else {
        return new Name(List.copyOf(parts), span(start));
      }
      addSplit(identifier(), parts);
    }
  }

  boolean isDoubleQuoted(int ahead) {
    return kind(ahead) == TokenKind.STRING
        && parser.text.sql().charAt(tokens.start(position() + ahead)) == '"';
  }

  /** The name of what the statement writes or defines. */
  Name target() {
    Name name = object();
    if (parser.target == null) {
      parser.target = name;
    }
    if (has(Syntax.ON_CLUSTER) && accept("ON", "CLUSTER")) {
      next();
    }
    return name;
  }

  /** The name of a table, routine or other object. */
  Name object() {
    int start = position();
    boolean statement = has(Syntax.TRANSACT_SQL) && at(Keywords.TRANSACT_STATEMENT);
    if ((statement || at(Keywords.RESERVED)) && !ahead(1, ".")) {
      throw expected("a name");
    }
    List<Identifier> parts = new ArrayList<>(3);
    while (has(Syntax.TRANSACT_SQL) && (at(".") || at(".."))) {
      advance(1);
    }
    part(parts);
    while (at(".") || at("..")) {
      if (ahead(1, "*")) {
        break;
      }
      if (at("..")) {
        parts.add(Identifier.bare("", span(position())));
      }
      advance(1);
      while (at(".")) {
        parts.add(Identifier.bare("", take()));
      }
      part(parts);
    }
    String link = null;
    if (kind() == TokenKind.VARIABLE && glued(0) && !has(Syntax.TRANSACT_SQL)) {
      link = link();
    }
    if (has(Syntax.PARTITION_DECORATORS)) {
      parts.add(undecorated(parts.remove(parts.size() - 1)));
    }
    return new Name(List.copyOf(parts), link, span(start));
  }

  private static Identifier undecorated(Identifier table) {
    Matcher decorator = PARTITION_DECORATOR.matcher(table.text());
    return decorator.find()
        ? new Identifier(
            table.text().substring(0, decorator.start()),
            table.quoted(),
            table.unfilled(),
            table.span())
        : table;
  }

  private @Nullable String link() {
    int start = position();
    advance(1);
    while (at(".") && isName(1)) {
      advance(2);
    }
    // Elsewhere t@v12 is a version of the table.
    return has(Syntax.DATABASE_LINKS) ? written(start).substring(1) : null;
  }

  private void part(List<Identifier> parts) {
    int start = position();
    if (at("IDENTIFIER", "(")) {
      parts.addAll(computed().parts());
    } else if (kind() == TokenKind.VARIABLE) {
      boolean alone = parts.isEmpty() && !ahead(1, ".") && !ahead(1, "..");
      String written = peek(0).text();
      if (alone && has(Syntax.TABLE_VARIABLES)) {
        parts.add(Identifier.bare(written, take()));
      } else {
        placeholder(written, take(), parts);
      }
    } else if (at(":") && glued(1) && (isName(1) || kind(1) == TokenKind.STRING)) {
      advance(1);
      String name = identifier().text();
      placeholder(has(Syntax.NOTEBOOK_CELLS) ? "${" + name + "}" : ":" + name, span(start), parts);
    } else if (has(Syntax.PROJECT_PATHS) && kind() != TokenKind.QUOTED_NAME && atDashed(parts)) {
      parts.add(dashed());
    } else {
      addSplit(identifier(), parts);
    }
  }

  private boolean atDashed(List<Identifier> before) {
    return (kind() == TokenKind.NUMBER && !before.isEmpty())
        || (kind() == TokenKind.WORD && glued(1) && (ahead(1, "-") || ahead(1, "*")));
  }

  /** A project's name with its dashes, or a wildcard table's with its star. */
  private Identifier dashed() {
    int start = position();
    boolean unfilled = false;
    do {
      unfilled |= peek(0).unfilled() != Unfilled.NONE;
      advance(1);
    } while (glued(0)
        && (at("-") || at("*") || kind() == TokenKind.WORD || kind() == TokenKind.NUMBER));
    return new Identifier(
        written(start), false, unfilled ? Unfilled.PART : Unfilled.NONE, span(start));
  }

  private void placeholder(String written, Span span, List<Identifier> parts) {
    String value = parser.placeholders().value(written);
    if (value == null) {
      parts.add(new Identifier(written, false, Unfilled.WHOLE, span));
    } else {
      parts.addAll(inText(value, span).parts());
    }
  }

  private void addSplit(Identifier part, List<Identifier> parts) {
    if (part.quoted() && has(Syntax.PROJECT_PATHS) && part.text().indexOf('.') >= 0) {
      for (String piece : parser.placeholders().split(part.text())) {
        Unfilled unfilled = parser.placeholders().fill(piece).unfilled();
        parts.add(new Identifier(piece, true, unfilled, part.span()));
      }
    } else {
      parts.add(part);
    }
  }

  /** {@code IDENTIFIER(...)} or {@code TABLE(...)}: the name that its argument spells. */
  Name computed() {
    int start = position();
    advance(2);
    Expr argument = expr();
    expect(")");
    return inText(spelling(argument), span(start));
  }

  String spelling(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return literal.value();
    }
    if (value instanceof Expr.Operator operator && operator.symbol().equals("||")) {
      return operator.operands().stream().map(this::spelling).collect(Collectors.joining());
    }
    if (value instanceof Expr.Call call && keyOf(call.name()).equals("CONCAT")) {
      return call.arguments().stream().map(this::spelling).collect(Collectors.joining());
    }
    if (value instanceof Expr.Variable marker && has(Syntax.NOTEBOOK_CELLS)) {
      // A notebook's parameter is set when the job is deployed.
      return "${" + marker.name().dotted() + "}";
    }
    String text = value instanceof Expr.Variable v ? v.name().dotted() : value.span().sql();
    return Identifier.RUN_TIME + text.replace('}', ' ').replace('\n', ' ') + "}";
  }

  /** The name that a text spells, such as the content of a string. */
  Name inText(String text, Span span) {
    List<Identifier> parts = new ArrayList<>();
    for (String written : parser.placeholders().split(text.strip())) {
      boolean quoted = written.length() > 1 && "\"`[".indexOf(written.charAt(0)) >= 0;
      PlaceholderScanner.Filled part =
          parser.placeholders().fill(quoted ? written.substring(1, written.length() - 1) : written);
      if (quoted) {
        addSplit(new Identifier(part.text(), true, part.unfilled(), span), parts);
        continue;
      }
      for (String piece : parser.placeholders().split(part.text())) {
        parts.add(new Identifier(piece, false, parser.placeholders().fill(piece).unfilled(), span));
      }
    }
    return new Name(parts, span);
  }

  /** A variable or a record's field, named as in {@link Expr.Variable}. */
  Name variable() {
    int start = position();
    List<Identifier> parts = new ArrayList<>(1);
    accept(":");
    if (kind() == TokenKind.VARIABLE || kind() == TokenKind.NUMBER) {
      String text = peek(0).text();
      boolean named = text.charAt(0) == '$' && !Character.isDigit(text.charAt(1));
      parts.add(Identifier.bare(named ? text.substring(1) : text, take()));
    } else if (accept("@")) {
      parts.add(Identifier.bare("@" + identifier().text(), span(start)));
    } else {
      parts.add(identifier());
    }
    while (at(".") && isName(1) && !ahead(2, "(")) {
      advance(1);
      parts.add(identifier());
    }
    return new Name(parts, span(start));
  }

  /**
   * A variable that takes a value. An element counts as its collection: {@code l(i).m} is {@code
   * l.m}.
   */
  Name assignable() {
    int start = position();
    List<Identifier> parts = new ArrayList<>(variable().parts());
    while (at("[")
        || (at("(") && (glued(0) || !has(Syntax.TRANSACT_SQL)))
        || (at(".") && isName(1))) {
      if (!accept(".")) {
        skip();
      } else {
        parts.add(identifier());
      }
    }
    return new Name(parts, span(start));
  }

  /** An alias, with or without AS, if one is next. */
  @Nullable Identifier alias() {
    if (at("AS") && (!ahead(1, "OF") || Keywords.FOLLOWS_ALIAS.contains(key(2)))) {
      advance(1);
      if ((at("SELECT") || at("FROM")) && !Keywords.FOLLOWS_ALIAS.contains(key(1))) {
        throw expected("an alias");
      }
      return identifier();
    }
    return atBareAlias() ? identifier() : null;
  }

  boolean atBareAlias() {
    if (kind() != TokenKind.WORD) {
      return kind() == TokenKind.QUOTED_NAME;
    }
    String key = key();
    if (Keywords.NEVER_ALIAS.contains(key) || peek(0).unfilled() == Unfilled.WHOLE) {
      return atRunTimePart() && (ahead(1, ",") || ahead(1, "FROM") || ahead(1, "ON"));
    }
    if (has(Syntax.TRANSACT_SQL) && parser.boundaries.atTransactStatement()) {
      return false;
    }
    if (parser.items.atExclusion() || at(Vocabulary.CLAUSE_WORDS)) {
      return false;
    }
    if (key.equals("LOOP") || key.equals("DO")) {
      return !parser.procedural;
    }
    if (parser.queries.atBranchMode()) {
      return false;
    }
    if (!Keywords.OPENS_CLAUSE.contains(key)) {
      return true;
    }
    if (at("ASOF", "INNER") && has(Syntax.ASOF_INNER_JOIN)) {
      return false;
    }
    return Keywords.FOLLOWS_ALIAS.contains(key(1))
        || kind(1) == TokenKind.END
        || kind(1) == TokenKind.BATCH_END
        || isPlainAlias(key);
  }

  /** Short words that people use as aliases open their clause only before one certain token. */
  private boolean isPlainAlias(String key) {
    return switch (key) {
      case "AT", "BEFORE", "CHANGES" -> !ahead(1, "(");
      case "USE", "FORCE", "IGNORE" -> !ahead(1, "INDEX") && !ahead(1, "KEY");
      case "MAP", "REDUCE" ->
          !has(Syntax.MAP_REDUCE) || !(ahead(2, ",") || ahead(2, ".") || ahead(2, "USING"));
      case "LOG" -> !ahead(1, "ERRORS");
      case "SORT", "CLUSTER", "DISTRIBUTE" -> !ahead(1, "BY");
      case "START" -> !ahead(1, "WITH");
      case "SEL" -> !has(Syntax.SHORT_KEYWORDS);
      case "MODEL" -> !parser.selects.atModel();
      default -> false;
    };
  }
}
