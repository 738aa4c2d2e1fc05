package dev.lineage.frontend.designer;

import dev.lineage.base.Secrets;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.model.AssetKind;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.ColumnDefinition;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Location;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.parser.RunTimeParts;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Short ways to build the IR from the names that a tool has saved. */
public final class Ir {
  /** What the rows of a command are called, in {@code via} and in messages. */
  public static final String ROWS = "query";

  private static final Pattern PART =
      Pattern.compile(
          "\\[((?:[^\\]]++|]])*+)]|\"((?:[^\"]++|\"\")*+)\"|`([^`]*+)`|[^.\\[\"`]++|(?<=\\.)(?=\\.)");

  private Ir() {}

  /** A tool spells a name as the database stores it. */
  public static Identifier id(String name, Span span) {
    return new Identifier(Secrets.redact(name), true, Identifier.Unfilled.NONE, span);
  }

  public static Expr column(String relation, String name, Span span) {
    return new Expr.Column(new Name(List.of(id(relation, span), id(name, span)), span));
  }

  /** A value that comes from no column. */
  public static Expr constant(Span span) {
    return new Expr.Literal(Expr.Literal.Kind.OTHER, span.sql(), span);
  }

  /** A value that is calculated from others, in a way that does not matter to lineage. */
  public static Expr calculated(String how, List<Expr> operands, Span span) {
    return new Expr.Operator(how.toUpperCase(Locale.ROOT) + "()", operands, span);
  }

  public static Expr aggregate(String function, boolean distinct, List<Expr> arguments, Span span) {
    return new Expr.Call(
        Name.of(Identifier.bare(function, span)), arguments, distinct, null, List.of(), null, span);
  }

  /** Null if there are none. */
  public static @Nullable Expr and(List<Expr> conditions, Span span) {
    return conditions.isEmpty()
        ? null
        : conditions.size() == 1 ? conditions.get(0) : new Expr.Operator("AND", conditions, span);
  }

  public static Query.Item item(Expr value, String name) {
    return new Query.Item(value, List.of(id(name, value.span())));
  }

  public static Query select(List<Query.Item> items, Source from, List<Expr> filters, Span span) {
    return new Query.Select(
        false, List.of(), items, from, filters, List.of(), false, List.of(), List.of(), span);
  }

  public static Query everything(Source from) {
    return Query.Select.of(List.of(new Query.Item(new Expr.Star(from.span()))), from, from.span());
  }

  /** Some columns of a source that is called {@link #ROWS}; all, if none are given. */
  public static Query columns(List<Identifier> names, Source from) {
    List<Query.Item> items =
        names.stream().map(name -> new Query.Item(column(ROWS, name.text(), name.span()))).toList();
    return items.isEmpty() ? everything(from) : Query.Select.of(items, from, from.span());
  }

  public static Source.Alias alias(String name, Span span) {
    return new Source.Alias(id(name, span), List.of());
  }

  public static Source table(Name name, String alias) {
    return new Source.Table(name, alias(alias, name.span()));
  }

  public static Source derived(Query query, String alias) {
    return derived(query, alias, alias);
  }

  /** Under an alias that is made up. Edges show the user's name for it, or none. */
  public static Source derived(Query query, String alias, @Nullable String shown) {
    return new Source.Derived(
        query, false, new Source.Alias(id(alias, query.span()), List.of(), shown), query.span());
  }

  public static Source file(String path, String alias, Span span) {
    return new Source.External(new Location.File(path, span), alias(alias, span), span);
  }

  /** Rows whose origin is not traced, which is reported. */
  public static Source untraced(String what, String alias, Span span) {
    return new Source.Unsupported(what, null, alias(alias, span), span);
  }

  public static Source join(
      Source.Join.Kind kind, Source left, Source right, @Nullable Expr on, Span span) {
    return new Source.Join(
        on == null ? Source.Join.Kind.CROSS : kind, left, right, on, List.of(), false, span);
  }

  /** A temporary that hands rows from one connection to another. */
  public static Name temporary(String name, Span span) {
    return Name.of(id("#" + name, span));
  }

  public static Action createTemporary(
      Name name, List<ColumnDefinition> columns, @Nullable Query rows) {
    return new Definition.Create(
        AssetKind.TABLE,
        name,
        Definition.Lifetime.SESSION,
        Definition.Existing.REPLACE,
        columns,
        rows,
        List.of(),
        null,
        null);
  }

  public static Action insert(Name table, List<Identifier> columns, Query rows) {
    return new Action.Insert(
        new Source.Table(table, null),
        columns.stream().map(Name::of).toList(),
        List.of(),
        false,
        false,
        rows,
        null,
        null,
        List.of());
  }

  /** The parts of {@code [a].[b]}, {@code "a"."b"} or {@code a.b}. */
  public static List<Identifier> parts(String dotted, Span span) {
    return PART.matcher(dotted).results().map(part -> part(part, span)).toList();
  }

  private static Identifier part(MatchResult part, Span span) {
    String quoted =
        part.group(1) != null
            ? part.group(1).replace("]]", "]")
            : part.group(2) != null ? part.group(2).replace("\"\"", "\"") : part.group(3);
    String text = quoted == null ? part.group().strip() : quoted;
    return text.indexOf(HostString.UNKNOWN) < 0
        ? new Identifier(Secrets.redact(text), quoted != null, Identifier.Unfilled.NONE, span)
        : new Identifier(RunTimeParts.placeholder("name"), false, Identifier.Unfilled.PART, span);
  }

  /** The name of a table or routine. One that is missing is known only at run time. */
  public static Name name(HostString dotted, Span use) {
    Span span = dotted.length() == 0 ? use : sql(dotted, use).whole();
    List<Identifier> parts = parts(dotted.text().strip(), span);
    return new Name(
        parts.isEmpty() ? parts(String.valueOf(HostString.UNKNOWN), span) : parts, span);
  }

  /** A text as part of the file of the element that uses it. */
  public static SqlText sql(HostString text, Span use) {
    return text.sqlIn(use.text().source(), use).embedded();
  }
}
