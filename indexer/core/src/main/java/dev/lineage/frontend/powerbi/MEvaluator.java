package dev.lineage.frontend.powerbi;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.designer.Ir;
import dev.lineage.frontend.powerbi.MValue.Atom;
import dev.lineage.frontend.powerbi.MValue.Closure;
import dev.lineage.frontend.powerbi.MValue.Computed;
import dev.lineage.frontend.powerbi.MValue.Fields;
import dev.lineage.frontend.powerbi.MValue.Items;
import dev.lineage.frontend.powerbi.MValue.Lazy;
import dev.lineage.frontend.powerbi.MValue.Text;
import dev.lineage.frontend.powerbi.MValue.Values;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Parts;
import dev.lineage.sql.ir.Query;
import dev.lineage.workspace.ShownConnection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Follows the M of one table by reading it. What depends on rows becomes an expression of the IR.
 */
final class MEvaluator {
  static final int MOST_STEPS = 500_000;

  /** What a query of the IR counts as. */
  static final int QUERY_STEPS = 100;

  private static final int MOST_CALLS = 40;
  private static final Pattern ESCAPE =
      Pattern.compile("\"\"|#\\(((?:lf|cr|tab|#|\\p{XDigit}{4})(?:,(?:lf|cr|tab))*+)\\)");
  private static final Pattern LIBRARY = Pattern.compile("null|true|false|#\\w+|\\w+(?:\\.\\w+)+");
  private static final Map<String, String> ESCAPED =
      Map.of("lf", "\n", "cr", "\r", "tab", "\t", "#", "#");

  /** The limit of steps is passed. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final DatabaseReads reads;

  private final TabularModel model;
  private final Map<String, String> variables;
  private final Map<String, Optional<Lazy>> shared = new HashMap<>();
  private final IdentityHashMap<MTable, String> stepNames = new IdentityHashMap<>();
  private final MLibrary library = new MLibrary(this);
  private final Parts weigher =
      new Parts() {
        @Override
        protected void onExpr(Expr expr) {
          step(1);
          open(expr);
        }

        @Override
        protected void onQuery(Query query) {
          step(QUERY_STEPS);
        }
      };
  private int steps;
  private int calls;

  MEvaluator(TabularModel model, DatabaseReads reads) {
    this.model = model;
    this.reads = reads;
    variables = reads.settings(List.of(), ShownConnection.NOTHING).variables();
  }

  /** Counts work, and gives a number that it has not given before. */
  int step(int count) {
    steps += count;
    if (steps > MOST_STEPS) {
      throw new Exhausted();
    }
    return steps;
  }

  /** What a partition's query gives, as rows. */
  MTable table(MValue value, Span site) {
    return value instanceof MTable rows
        ? rows
        : library.untraced(
            new MCall(
                value instanceof Items ? "#table" : "this query",
                List.of(Lazy.of(value, site)),
                site));
  }

  Expr missing(MTable.Want want) {
    reads.report(
        new Problem(
            ProblemCode.UNKNOWN_COLUMN,
            "The query has no column '%s' here. Correct the name.".formatted(want.head()),
            want.site()));
    return Ir.constant(want.site());
  }

  MValue query(SqlText code) {
    try {
      return value(MParser.parse(code), this::global);
    } catch (MParser.Misfit misfit) {
      return new MTable.Untraced(
          "Power Query that does not parse from here on", List.of(), misfit.place);
    }
  }

  /** A parameter, a shared query, another table's query, or a data source. */
  @Nullable Lazy global(String name) {
    return shared.computeIfAbsent(name, any -> Optional.ofNullable(declared(name))).orElse(null);
  }

  private @Nullable Lazy declared(String name) {
    TabularNode source = model.find("datasource", name);
    if (source != null) {
      return Lazy.of(MDatabase.declared(source, reads), source.place());
    }
    TabularNode table = model.table(name);
    TabularNode owner = model.find("expression", name);
    owner = (owner == null && table != null) ? table.search("source") : owner;
    SqlText code = owner == null ? null : owner.code();
    if (owner == null || code == null) {
      return null;
    }
    Span place = owner.place();
    String given = code.sql().contains("IsParameterQuery") ? variables.get(name) : null;
    return new Lazy(
        () -> given == null ? query(code) : new Text(HostString.made(given, place)), place);
  }

  private MValue value(MExpr node, Function<String, @Nullable Lazy> scope) {
    step(1);
    Span span = node.span();
    return switch (node.kind()) {
      case LITERAL -> new Atom(node.text());
      case STRING -> new Text(string(span));
      case NAME -> name(node, scope);
      case LET -> value(node.part(node.names().size()), within(bind(node, scope), scope));
      case RECORD -> new Fields(bind(node, scope));
      case LIST -> new Items(lazy(node.parts(), scope));
      case FUNCTION -> new Closure(node, scope);
      case CALL ->
          call(
              value(node.part(0), scope),
              lazy(node.parts().subList(1, node.parts().size()), scope),
              node.part(0).span(),
              span);
      case FIELD -> field(value(node.part(0), scope), node.text(), span);
      case ITEM -> item(value(node.part(0), scope), node.part(1), scope);
      case PROJECTION -> {
        MValue whole = value(node.part(0), scope);
        yield whole instanceof MTable table
            ? new MStep(table, this, span).keep(node.names())
            : whole;
      }
      case IF -> choice(lazy(node.parts(), scope), span);
      case OPERATOR -> library.operator(node.text(), lazy(node.parts(), scope), span);
    };
  }

  private static HostString string(Span literal) {
    SqlText code = literal.text();
    List<HostString> parts = new ArrayList<>();
    int position = literal.start() + 1;
    for (Matcher escape = ESCAPE.matcher(code.sql()).region(position, literal.end() - 1);
        escape.find();
        position = escape.end()) {
      String meant =
          escape.group(1) == null
              ? "\""
              : Stream.of(escape.group(1).split(","))
                  .map(
                      one ->
                          ESCAPED.containsKey(one)
                              ? ESCAPED.get(one)
                              : Character.toString(Integer.parseInt(one, 16)))
                  .collect(Collectors.joining());
      parts.add(HostString.written(code.span(position, escape.start())));
      parts.add(HostString.made(meant, code.span(escape.start(), escape.end())));
    }
    parts.add(HostString.written(code.span(position, literal.end() - 1)));
    return HostString.concat(parts);
  }

  private static MValue name(MExpr node, Function<String, @Nullable Lazy> scope) {
    Lazy found = scope.apply(node.text());
    if (found == null && !LIBRARY.matcher(node.text()).matches()) {
      // A name in quotes may be a data source's, which holds its server.
      Span span = node.span();
      Span shown =
          span.sql().startsWith("#") ? span.text().span(span.start(), span.start() + 1) : span;
      return new MTable.Untraced("this name, which the model does not define,", List.of(), shown);
    }
    MValue value = found == null ? new Atom(node.text()) : found.value();
    return value instanceof Text text ? new Text(text.value().insertedAt(node.span())) : value;
  }

  private List<Lazy> lazy(List<MExpr> nodes, Function<String, @Nullable Lazy> scope) {
    return nodes.stream().map(node -> new Lazy(() -> value(node, scope), node.span())).toList();
  }

  /** Steps and fields see one another, but not themselves. */
  private Map<String, Lazy> bind(MExpr node, Function<String, @Nullable Lazy> outer) {
    Map<String, Lazy> bound = new LinkedHashMap<>();
    for (int i = 0; i < node.names().size(); i++) {
      MExpr part = node.part(i);
      String own = node.names().get(i);
      boolean recursive = part.kind() == MExpr.Kind.FUNCTION;
      bound.put(
          own,
          new Lazy(
              () ->
                  named(
                      own,
                      value(
                          part,
                          name ->
                              ((name.equals(own) && !recursive) ? outer : within(bound, outer))
                                  .apply(name))),
              part.span()));
    }
    return bound;
  }

  /** A step that only passes a table on leaves it the name of the one that made it. */
  private MValue named(String step, MValue value) {
    if (value instanceof MTable table) {
      stepNames.putIfAbsent(table, step);
    }
    return value;
  }

  /** The name of the step that made a table. One inside a step's formula has none. */
  @Nullable String stepOf(MTable table) {
    return stepNames.get(table);
  }

  private static Function<String, @Nullable Lazy> within(
      Map<String, Lazy> names, Function<String, @Nullable Lazy> outer) {
    return name -> names.containsKey(name) ? names.get(name) : outer.apply(name);
  }

  MValue call(MValue function, List<Lazy> arguments, Span site) {
    return call(function, arguments, site, site);
  }

  private MValue call(MValue function, List<Lazy> arguments, Span name, Span whole) {
    if (!(function instanceof Closure closure) || calls >= MOST_CALLS) {
      boolean named = function instanceof Atom atom && !atom.written().isEmpty();
      Span site = named ? name : name.text().span(name.start(), name.start() + 1);
      return function instanceof MTable.Untraced
          ? function
          : library.apply(
              new MCall(named ? ((Atom) function).written() : "this function", arguments, site),
              whole);
    }
    Map<String, Lazy> parameters = new HashMap<>();
    MCall given = new MCall("", arguments, name);
    closure
        .definition()
        .names()
        .forEach(parameter -> parameters.put(parameter, given.get(parameters.size())));
    calls++;
    MValue result = value(closure.definition().part(0), within(parameters, closure.scope()));
    calls--;
    return result;
  }

  /** What a function makes of one value. */
  Expr applied(Lazy function, MValue argument) {
    return expr(
        call(function.value(), List.of(Lazy.of(argument, function.span())), function.span()),
        function.span());
  }

  MValue field(MValue of, String name, Span site) {
    if (of instanceof MRow row) {
      return new Computed(row.get(name, site));
    } else if (of instanceof Fields record) {
      return record.fields().containsKey(name) ? record.fields().get(name).value() : Atom.UNKNOWN;
    } else if (name.equals("Data") && (of instanceof MDatabase || of instanceof MTable.Untraced)) {
      return of;
    } else if (of instanceof MTable table) {
      return new Values(table, name, site);
    }
    return of instanceof Atom
        ? Atom.UNKNOWN
        : new Computed(Ir.calculated(name, List.of(expr(of, site)), site));
  }

  /** One row of a table is as good as all of them. */
  private MValue item(MValue of, MExpr selector, Function<String, @Nullable Lazy> scope) {
    MValue key = value(selector, scope);
    if (of instanceof MDatabase database && key instanceof Fields record) {
      return database.select(record.fields(), selector.span());
    } else if (of instanceof Items list) {
      int index = key instanceof Atom atom ? NumberUtils.toInt(atom.written(), -1) : -1;
      return (index >= 0 && index < list.items().size())
          ? list.items().get(index).value()
          : library.operator("item", list.items(), selector.span());
    }
    return of instanceof Text ? Atom.UNKNOWN : of;
  }

  /** Where only a refresh can choose between tables, rows may come from either. */
  private MValue choice(List<Lazy> parts, Span span) {
    MValue test = parts.get(0).value();
    if (test instanceof Atom atom && List.of("true", "false").contains(atom.written())) {
      return parts.get(atom.written().equals("true") ? 1 : 2).value();
    }
    MValue then = parts.get(1).value();
    MValue otherwise = parts.get(2).value();
    List<MTable> tables =
        Stream.of(then, otherwise)
            .filter(MTable.class::isInstance)
            .map(MTable.class::cast)
            .distinct()
            .toList();
    if (!tables.isEmpty()) {
      return MCombinations.Appended.of(
          tables, true, this, span.text().span(span.start(), span.start() + "if".length()));
    } else if (Stream.of(test, then, otherwise).allMatch(MLibrary::isFixed)) {
      return Atom.UNKNOWN;
    }
    Expr.When when =
        new Expr.When(expr(test, parts.get(0).span()), expr(then, parts.get(1).span()));
    return new Computed(
        new Expr.Case(null, List.of(when), expr(otherwise, parts.get(2).span()), span));
  }

  /** A value as part of a calculation. */
  Expr expr(MValue value, Span site) {
    step(1);
    if (value instanceof Computed computed) {
      // A calculation that is used twice doubles, so each use is paid for.
      weigher.open(computed.expr());
      return computed.expr();
    } else if (value instanceof Values values) {
      return new Expr.Subquery(
          values.table().rows(List.of(new MTable.Want(values.column(), values.site()))),
          false,
          values.site());
    } else if (value instanceof MTable table) {
      return new Expr.Subquery(
          new MTable.Untraced("a table that is used as a value", List.of(table), site)
              .rows(List.of(new MTable.Want("value", site))),
          false,
          site);
    } else if (value instanceof MRow) {
      return new Expr.Unsupported("a row that is used whole", site);
    } else if (value instanceof Closure closure) {
      return expr(
          call(
              closure,
              closure.definition().names().stream()
                  .map(any -> Lazy.of(Atom.UNKNOWN, site))
                  .toList(),
              site),
          site);
    }
    Collection<Lazy> parts =
        value instanceof Items list
            ? list.items()
            : value instanceof Fields record ? record.fields().values() : null;
    if (parts != null) {
      return Ir.calculated(
          "list", parts.stream().map(part -> expr(part.value(), part.span())).toList(), site);
    }
    String text = value.constant();
    return text == null
        ? Ir.constant(site)
        : new Expr.Literal(Expr.Literal.Kind.STRING, text, site);
  }
}
