package dev.lineage.frontend.powerbi;

import dev.lineage.base.Span;
import dev.lineage.frontend.designer.Ir;
import dev.lineage.frontend.powerbi.MValue.Atom;
import dev.lineage.frontend.powerbi.MValue.Computed;
import dev.lineage.frontend.powerbi.MValue.Items;
import dev.lineage.frontend.powerbi.MValue.Lazy;
import dev.lineage.frontend.powerbi.MValue.Text;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Mentions;
import dev.lineage.sql.ir.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** M's operators and functions, besides those that take tables apart. */
record MLibrary(MEvaluator evaluator) {
  /** These work on their arguments alone. Any other may fetch data. */
  private static final Pattern PURE =
      Pattern.compile(
          "#\\w+|type\\b.*|(?:Table|List|Record|Text|Character|Number|Logical|Date|DateTime|DateTimeZone|Time|Duration|Binary|Json|Xml|Csv|Value|Type|Int\\d+|Byte|Single|Double|Decimal|Currency|Percentage|Guid|Uri|Splitter|Combiner|Replacer|Comparer|Lines|Error|Function|Culture)\\.\\w+");

  /** These give a table, and not one value. */
  private static final Pattern GIVES_ROWS =
      Pattern.compile(
          "#table|Csv\\.Document|Table\\.(?!RowCount|ColumnCount|ColumnNames|ColumnsOfType|HasColumns|IsEmpty|IsDistinct|Contains|Matches|PositionOf|FirstValue|To[A-Z])\\w+");

  private static final Map<String, String> AGGREGATES =
      Map.of(
          "List.Sum",
          "sum",
          "List.Average",
          "avg",
          "List.Min",
          "min",
          "List.Max",
          "max",
          "List.Count",
          "count",
          "List.NonNullCount",
          "count",
          "List.Median",
          "median");

  /** Whether a value is the same for every row, and holds no data. */
  static boolean isFixed(MValue value) {
    return value instanceof Atom || value instanceof Text || value instanceof MTable.Constant;
  }

  MValue apply(MCall call, Span whole) {
    String function = call.function();
    MTable connected = MDatabase.connect(call, evaluator.reads);
    if (connected != null) {
      return connected;
    }
    MValue first = call.get(0).value();
    if (function.equals("Value.NativeQuery")) {
      return first instanceof MDatabase database ? database.query(call.get(1)) : untraced(call);
    } else if (function.equals("Table.RowCount") && first instanceof MRow) {
      return new Computed(Ir.aggregate("count", false, List.of(new Expr.Star(whole)), whole));
    } else if (List.of("Record.Field", "Table.Column").contains(function)
        && call.get(1).value().constant() != null) {
      return evaluator.field(first, Objects.requireNonNull(call.get(1).value().constant()), whole);
    } else if (first instanceof MValue.Values
        && function.matches("List\\.(?:Distinct|Sort|Buffer|RemoveNulls)")) {
      return first;
    } else if (first instanceof Computed list && function.equals("Table.FromList")) {
      return (MTable)
          wants ->
              Query.Select.of(
                  wants.stream().map(want -> want.item(evaluator.expr(list, whole))).toList(),
                  null,
                  call.site());
    } else if (GIVES_ROWS.matcher(function).matches()
        && !(first instanceof MRow || first instanceof Computed)) {
      return rows(call);
    } else if (!PURE.matcher(function).matches()
        || (first instanceof MTable.Untraced && !function.startsWith("Table."))) {
      return untraced(call);
    } else if (List.of(
                "Table.ColumnNames",
                "Table.HasColumns",
                "Table.ColumnsOfType",
                "Table.RowCount",
                "Table.IsEmpty")
            .contains(function)
        && first instanceof MTable table) {
      return shape(table, call);
    }
    MValue text = text(function, first, call);
    return text != null ? text : calculated(function, call.arguments(), whole);
  }

  private MValue rows(MCall call) {
    try {
      return call.function().startsWith("Table.")
          ? new MTableFunctions(evaluator).apply(call)
          : untraced(call);
    } catch (MCall.NotKnown e) {
      return untraced(call);
    }
  }

  private static MValue shape(MTable table, MCall call) {
    if (call.function().equals("Table.ColumnNames") && table.columns().complete()) {
      return new Items(
          table.columns().present().stream()
              .map(name -> Lazy.of(new Text(HostString.made(name, call.site())), call.site()))
              .toList());
    }
    return Atom.UNKNOWN;
  }

  /** A step over rows that are not traced adds nothing to what is reported of them. */
  MTable untraced(MCall call) {
    List<MTable> inputs = new ArrayList<>();
    call.arguments().forEach(argument -> tablesIn(argument.value(), inputs));
    inputs.removeIf(input -> !input.hasSource());
    if (inputs.isEmpty() && PURE.matcher(call.function()).matches()) {
      return new MTable.Constant(call.site());
    }
    return (inputs.size() == 1 && inputs.get(0) instanceof MTable.Untraced same)
        ? same
        : new MTable.Untraced(call.function(), inputs, call.site());
  }

  private void tablesIn(MValue value, List<MTable> found) {
    evaluator.step(1);
    if (value instanceof MTable table) {
      found.add(table);
    } else if (value instanceof MValue.Values values) {
      found.add(values.table());
    } else if (value instanceof Computed computed) {
      Span span = computed.expr().span();
      found.add(wants -> Query.Select.of(List.of(new Query.Item(computed.expr())), null, span));
    } else if (value instanceof Items list) {
      list.items().forEach(item -> tablesIn(item.value(), found));
    } else if (value instanceof MValue.Fields record) {
      record.fields().values().forEach(field -> tablesIn(field.value(), found));
    }
  }

  /** The functions that queries build their SQL with. */
  private @Nullable MValue text(String function, MValue first, MCall call) {
    Span site = call.site();
    String old = call.get(1).value().constant();
    if (function.equals("Text.Combine")
        && first instanceof Items list
        && list.items().stream().allMatch(item -> isFixed(item.value()))) {
      HostString separator = HostString.made(Objects.toString(old, ""), site);
      List<HostString> parts =
          list.items().stream()
              .flatMap(item -> Stream.of(separator, printed(item)))
              .skip(1)
              .toList();
      return joined(parts);
    } else if (function.equals("Text.Replace")
        && first instanceof Text text
        && StringUtils.isNotEmpty(old)
        && isFixed(call.get(2).value())) {
      HostString replacement = printed(call.get(2));
      evaluator.step(
          (int)
              Math.min(
                  MEvaluator.MOST_STEPS,
                  (long) StringUtils.countMatches(text.value().text(), old)
                      * replacement.length()
                      / 32));
      return new Text(
          text.value().replace(Pattern.compile(Pattern.quote(old)), any -> replacement));
    }
    if (function.matches("Text\\.(?:Lower|Upper)") && first instanceof Text text) {
      return new Text(
          text.value()
              .recased(
                  letters ->
                      function.endsWith("Lower")
                          ? letters.toLowerCase(Locale.ROOT)
                          : letters.toUpperCase(Locale.ROOT)));
    }
    return (List.of("Text.From", "Number.ToText", "Text.Trim").contains(function)
            && isFixed(first)
            && call.arguments().size() == 1)
        ? new Text(printed(call.get(0)).strip())
        : null;
  }

  private Text joined(List<HostString> parts) {
    evaluator.step(parts.stream().mapToInt(part -> part.length() / 32 + part.pieceCount()).sum());
    return new Text(HostString.concat(parts));
  }

  private static HostString printed(Lazy part) {
    MValue value = part.value();
    if (value instanceof Text text) {
      return text.value();
    } else if (value instanceof Atom atom && atom.written().matches("[\\d.]+")) {
      return HostString.made(atom.written(), part.span());
    }
    return HostString.unknown(part.span().sql().replaceFirst("(?s)[^\\w.].*", ""), part.span());
  }

  MValue operator(String symbol, List<Lazy> operands, Span span) {
    List<MValue> values = operands.stream().map(Lazy::value).toList();
    List<Lazy> known =
        IntStream.range(0, values.size())
            .mapToObj(i -> Lazy.of(values.get(i), operands.get(i).span()))
            .toList();
    boolean fixed = values.stream().allMatch(MLibrary::isFixed);
    if (symbol.equals("&") && values.stream().allMatch(MTable.class::isInstance)) {
      return MCombinations.Appended.of(
          values.stream().map(MTable.class::cast).toList(),
          false,
          evaluator,
          span.text().span(span.start(), span.start() + 1));
    } else if (symbol.equals("&") && values.stream().allMatch(Items.class::isInstance)) {
      evaluator.step(known.stream().mapToInt(list -> list.list().size()).sum());
      return new Items(known.stream().flatMap(list -> list.list().stream()).toList());
    } else if (symbol.equals("&") && fixed) {
      return joined(known.stream().map(MLibrary::printed).toList());
    } else if (symbol.equals("otherwise") && values.get(0) instanceof MTable table) {
      return table;
    } else if (List.of("=", "<>").contains(symbol)
        && values.size() == 2
        && values.stream().allMatch(value -> comparable(value) != null)) {
      return new Atom(
          String.valueOf(
              Objects.equals(comparable(values.get(0)), comparable(values.get(1)))
                  == symbol.equals("=")));
    } else if (fixed) {
      return Atom.UNKNOWN;
    }
    List<Expr> exprs =
        known.stream().map(operand -> evaluator.expr(operand.value(), operand.span())).toList();
    boolean asInSql = symbol.matches("[=<>]+|and|or|not");
    return new Computed(
        asInSql
            ? new Expr.Operator(symbol.toUpperCase(Locale.ROOT), exprs, span)
            : Ir.calculated(symbol, exprs, span));
  }

  private static @Nullable String comparable(MValue value) {
    return (value instanceof Atom atom && atom.written().matches("null|true|false|\\d+"))
        ? "=" + atom.written()
        : value.constant();
  }

  private MValue calculated(String function, List<Lazy> arguments, Span span) {
    List<Expr> operands =
        arguments.stream()
            .map(argument -> evaluator.expr(argument.value(), argument.span()))
            .toList();
    Expr all = Ir.calculated(function, operands, span);
    Mentions mentions =
        Mentions.of(
            new Action.Select(
                Query.Select.of(List.of(new Query.Item(all)), null, span), List.of()));
    if (mentions.names().isEmpty()
        && mentions.tables().isEmpty()
        && arguments.stream()
            .map(Lazy::value)
            .noneMatch(value -> value instanceof MRow || value instanceof Computed)) {
      return Atom.UNKNOWN;
    }
    String aggregate = AGGREGATES.get(function);
    return new Computed(
        (aggregate != null && operands.size() == 1 && operands.get(0) instanceof Expr.Column)
            ? Ir.aggregate(aggregate, false, operands, span)
            : all);
  }
}
