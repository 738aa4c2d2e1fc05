package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.model.FlowKind;
import dev.lineage.model.Role;
import dev.lineage.semantic.typing.TypeFamily;
import dev.lineage.sql.dialect.ShapeRule;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.FieldPath;
import dev.lineage.sql.ir.NestedType;
import dev.lineage.sql.ir.Operands;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a built-in function that builds, passes on or takes apart a nested value. */
final class ShapeFunctions {
  private final Resolver resolver;
  private final Expr.Call call;
  private final ShapeRule rule;
  private final List<Expr> written;
  private final List<Value> arguments;

  ShapeFunctions(Resolver resolver, Expr.Call call, ShapeRule rule, List<Value> arguments) {
    this.resolver = resolver;
    this.call = call;
    this.rule = rule;
    this.arguments = arguments;
    written = call.arguments();
  }

  static ShapeRule rule(Expr.Call call, Resolver resolver) {
    if (resolver.catalog.isCollection(call.name())) {
      return new ShapeRule(ShapeRule.Kind.KEEP, List.of());
    }
    ShapeRule family =
        call.name().size() == 2
            ? resolver.dialect.profile().shape(call.name().dotted().toLowerCase(Locale.ROOT))
            : ShapeRule.NONE;
    return family.kind() != ShapeRule.Kind.OPAQUE
        ? family
        : resolver.dialect.profile().shape(call.name().last().lower());
  }

  /** A call's arguments. A lambda's parameters are the elements of the others, in their order. */
  static List<Value> arguments(Expr.Call call, Resolver resolver, Scope scope, Role role) {
    List<Expr> written = call.arguments();
    List<Value> values = new ArrayList<>(Collections.nCopies(written.size(), Value.NONE));
    List<Value> lists = new ArrayList<>(written.size());
    boolean takesRow = BuiltinFunctions.takesRow(call.name().last().lower());
    for (int i = 0; i < written.size(); i++) {
      if (!(written.get(i) instanceof Expr.Lambda)) {
        Binding row = takesRow ? resolver.members.relation(written.get(i), scope) : null;
        values.set(
            i,
            row != null
                ? resolver.members.row(row, written.get(i).span())
                : resolver.expressions.value(written.get(i), scope, role));
        lists.add(values.get(i));
      }
    }
    for (int i = 0; i < written.size(); i++) {
      if (written.get(i) instanceof Expr.Lambda lambda) {
        List<Value> elements = lists.stream().map(Shapes::element).toList();
        values.set(
            i,
            resolver.members.inLambda(
                lambda,
                elements,
                scope,
                inside -> resolver.expressions.value(lambda.body(), inside, role)));
      }
    }
    return values;
  }

  /** Whether the result's members are the arguments themselves, which keep their own evidence. */
  boolean builds() {
    return switch (rule.kind()) {
      case STRUCT, TUPLE, NAMED_STRUCT, OBJECT, MAP, SET, REMOVE -> true;
      default -> call.name().last().lower().equals("array");
    };
  }

  /** Whether the result's own meaning and type are those of the call. */
  boolean selects() {
    return switch (rule.kind()) {
      case KEY, KEY_LIST, PATH, SCHEMA, POPULATE, UNNEST, INLINE, ROWS, STRUCT, TUPLE -> true;
      case OBJECT -> !written.isEmpty() && written.get(0) instanceof Expr.Named;
      default -> false;
    };
  }

  Value result() {
    if (arguments.isEmpty()) {
      return Value.NONE;
    }
    Value first = arguments.get(0);
    return switch (rule.kind()) {
      case KEEP -> kept();
      case JSON -> json(first);
      case STRUCT -> resolver.members.struct(written, arguments, true);
      case TUPLE ->
          rule.words().isEmpty()
              ? resolver.members.struct(written, arguments, false)
              : numbered(rule.words().get(0));
      case NAMED_STRUCT -> paired(Relation.Form.STRUCT);
      case OBJECT ->
          written.stream().allMatch(each -> each instanceof Expr.Named || each instanceof Expr.Star)
              ? json(resolver.members.struct(written, arguments, false))
              : paired(Relation.Form.OBJECT);
      case MAP -> arguments.size() == 2 ? map(first, arguments.get(1)) : whole();
      case SET -> new DocumentEdits(written, arguments).set(rule, resolver.dialect);
      case REMOVE -> new DocumentEdits(written, arguments).removed();
      case PROBE ->
          new DocumentEdits(written, arguments)
              .probed(Integer.parseInt(rule.words().get(0)), resolver.dialect);
      case LAMBDA -> transformed();
      case KEY, KEY_LIST -> beside(Shapes.at(first, keys()), 1);
      case PATH -> paths();
      case MAP_KEYS -> Shapes.keys(first).typed(null);
      case MAP_VALUES -> Shapes.values(first).typed(null);
      case MAP_ENTRIES -> Shapes.of(Relation.Form.STRUCT, entry(first));
      case SCHEMA -> typed(first, arguments.size() > 1 ? schema(text(written.get(1))) : null);
      case POPULATE -> populated();
      case UNNEST, INLINE -> arguments.size() == 1 ? Shapes.element(first) : whole();
      case ROWS, DOCUMENT -> row();
      default -> whole();
    };
  }

  private Value whole() {
    return Value.either(arguments.stream().map(Value::used).toList(), resolver.dialect).typed(null);
  }

  /** A value on each of whose fields the arguments from one on bear too. */
  private Value beside(Value value, int from) {
    return value.bearing(arguments.subList(from, arguments.size()));
  }

  private Value kept() {
    String name = call.name().last().lower();
    List<Value> kept = new ArrayList<>();
    List<Value> others = new ArrayList<>(0);
    // A list comprehension is an ARRAY with lambdas.
    if (rule.words().isEmpty() && written.size() > 1 && written.get(1) instanceof Expr.Lambda) {
      return transformed();
    }
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      if (BuiltinFunctions.isCondition(name, i, arguments.size(), resolver.dialect)) {
        others.add(argument.into(call.span(), FlowKind.CONDITIONAL, "if"));
      } else {
        (rule.keeps(i) && !(written.get(i) instanceof Expr.Lambda) ? kept : others).add(argument);
      }
    }
    return (kept.isEmpty() ? Value.NONE : Value.either(kept, resolver.dialect)).bearing(others);
  }

  private static Value json(Value given) {
    Relation members = given.members();
    return members == null || members.form() == Relation.Form.MAP
        ? given
        : given.withMembers(members.as(Relation.Form.OBJECT));
  }

  static @Nullable String text(Expr expr) {
    Expr inner = Operands.unwrapped(expr);
    return inner instanceof Expr.Named named
        ? text(named.value())
        : inner instanceof Expr.Cast cast
            ? text(cast.value())
            : inner instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.STRING
                ? literal.value()
                : null;
  }

  /** Keys and values in turn. Unless each key is written out, it is a map. */
  private Value paired(Relation.Form form) {
    if (arguments.size() % 2 != 0) {
      return whole();
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < written.size(); i += 2) {
      String key = text(written.get(i));
      // PostgreSQL's json_object also takes an array of keys.
      if (key == null || key.startsWith("{")) {
        return map(everyOther(0), everyOther(1));
      }
      fields.add(Shapes.named(key, arguments.get(i + 1)));
    }
    return Shapes.of(form, fields);
  }

  private Value everyOther(int first) {
    return Value.either(
        IntStream.range(0, arguments.size())
            .filter(i -> i % 2 == first)
            .mapToObj(arguments::get)
            .toList(),
        resolver.dialect);
  }

  private static Value map(Value keys, Value values) {
    return Shapes.of(
        Relation.Form.MAP,
        List.of(
            Shapes.named("key", Shapes.element(keys)),
            Shapes.named("value", Shapes.element(values))));
  }

  private static List<Field> entry(Value map) {
    return List.of(
        Shapes.named("key", Shapes.keys(map)), Shapes.named("value", Shapes.values(map)));
  }

  private Value numbered(String prefix) {
    return Shapes.of(
        Relation.Form.OBJECT,
        IntStream.range(0, arguments.size())
            .mapToObj(i -> Shapes.named(prefix + (i + 1), arguments.get(i)))
            .toList());
  }

  /** A list that the lambda does not read still says how many elements there are. */
  private Value transformed() {
    int body =
        IntStream.range(0, written.size())
            .filter(i -> written.get(i) instanceof Expr.Lambda)
            .findFirst()
            .orElse(-1);
    if (body < 0) {
      return whole();
    }
    Value result = arguments.get(body);
    Set<Object> read = result.flows().stream().map(Flow::origin).collect(Collectors.toSet());
    List<Value> others = new ArrayList<>();
    List<Flow> unread = new ArrayList<>();
    for (int i = 0; i < written.size(); i++) {
      List<Flow> flows = arguments.get(i).used().flows();
      if (i != body && written.get(i) instanceof Expr.Lambda) {
        others.add(arguments.get(i));
      } else if (i != body && flows.stream().noneMatch(flow -> read.contains(flow.origin()))) {
        unread.addAll(flows);
      }
    }
    Value made = result.bearing(others);
    return made.withMembers(null).alsoFrom(unread).withMembers(made.members()).typed(null);
  }

  private List<String> keys() {
    List<String> steps = new ArrayList<>();
    for (int i = 1;
        i < (rule.kind() == ShapeRule.Kind.KEY ? Math.min(2, written.size()) : written.size());
        i++) {
      String key = text(written.get(i));
      if (written.get(i) instanceof Expr.Call array
          && array.name().last().lower().equals("array")) {
        steps.addAll(
            FieldPath.ofKeys(
                array.arguments().stream()
                    .map(each -> Objects.requireNonNullElse(text(each), FieldPath.ANY))));
      } else if (key != null) {
        steps.addAll(
            rule.kind() == ShapeRule.Kind.KEY ? List.of(key) : FieldPath.ofKeys(Stream.of(key)));
      } else if (TypeFamily.of(Objects.requireNonNullElse(arguments.get(i).type(), ""))
          == TypeFamily.INTEGER) {
        steps.add(
            written.get(i) instanceof Expr.Literal place
                ? (call.name().last().lower().equals("tupleelement")
                    ? FieldPath.ofMember(place.value())
                    : "[" + place.value() + "]")
                : FieldPath.COMPUTED);
      } else if (!(written.get(i) instanceof Expr.Literal)) {
        steps.add(
            Shapes.isMap(arguments.get(0)) || NestedType.of(arguments.get(0).type()) != null
                ? FieldPath.COMPUTED
                : FieldPath.ANY);
      }
    }
    return steps;
  }

  /** MySQL's and SQLite's take several paths, and give a list of what they lead to. */
  private Value paths() {
    int last = rule.words().contains("several") ? written.size() : Math.min(2, written.size());
    List<Value> found = new ArrayList<>();
    for (int i = 1; i < last; i++) {
      String path = text(written.get(i));
      found.add(
          Shapes.at(
              arguments.get(0), path == null ? List.of(FieldPath.ANY) : FieldPath.ofJson(path)));
    }
    return beside(found.isEmpty() ? arguments.get(0) : Value.either(found, resolver.dialect), 1);
  }

  /** Spark's {@code a INT, b STRING} is a struct without its brackets. */
  private static @Nullable String schema(@Nullable String written) {
    if (written == null || written.matches("(?s)\\s*[\\[{].*")) {
      return null;
    }
    return NestedType.of(written.strip()) != null && written.matches("(?s)\\s*\\w+\\s*<.*")
        ? written.strip()
        : "STRUCT<" + written.strip() + ">";
  }

  private Value typed(Value document, @Nullable String type) {
    return Shapes.conformed(json(document).typed(null), type, resolver.dialect).typed(type);
  }

  private Value populated() {
    if (arguments.size() < 2) {
      return whole();
    }
    Value base = arguments.get(0);
    Value filled = typed(arguments.get(1), resolver.members.spelledOut(base.type(), call.span()));
    return base.flows().isEmpty()
        ? filled
        : Value.either(List.of(filled, base), resolver.dialect).typed(filled.type());
  }

  private Value row() {
    List<Field> columns = columns(0, false);
    return columns.size() == 1
        ? columns.get(0).value()
        : columns.isEmpty() ? whole() : Shapes.of(Relation.Form.STRUCT, columns);
  }

  /** What a function that gives rows takes them from: its first argument, at any path. */
  Value subject() {
    int input = rule.kind() == ShapeRule.Kind.DOCUMENT ? index("input", 0) : 0;
    int path = rule.kind() == ShapeRule.Kind.DOCUMENT ? index("path", 1) : -1;
    Value subject = input < 0 || arguments.isEmpty() ? Value.NONE : arguments.get(input);
    String steps = path < 0 ? "" : text(written.get(path));
    return Shapes.at(subject, steps == null ? List.of(FieldPath.ANY) : FieldPath.ofJson(steps))
        .bearing(
            IntStream.range(0, arguments.size())
                .filter(i -> i != input)
                .mapToObj(arguments::get)
                .toList());
  }

  private int index(String name, int position) {
    for (int i = 0; i < written.size(); i++) {
      if (written.get(i) instanceof Expr.Named named && named.name().lower().equals(name)) {
        return i;
      }
    }
    return position < written.size() && !(written.get(position) instanceof Expr.Named)
        ? position
        : -1;
  }

  /**
   * The columns that the rule lists.
   *
   * @param named how many the SQL names, which tells a map from an array of unknown type
   * @param keyed whether the statement reads the keys, so that the subject is no array
   */
  List<Field> columns(int named, boolean keyed) {
    Value subject = subject();
    int mode = index("mode", 4);
    int recursive = index("recursive", 3);
    boolean deep =
        recursive >= 0
            && !written.get(recursive).span().sql().toLowerCase(Locale.ROOT).endsWith("false");
    boolean object =
        keyed
            || (mode >= 0 && "object".equalsIgnoreCase(text(written.get(mode))))
            || (rule.kind() == ShapeRule.Kind.DOCUMENT && Shapes.hasKeys(subject));
    Value all = rule.kind() == ShapeRule.Kind.DOCUMENT ? subject.used().typed(null) : whole();
    List<Field> columns = new ArrayList<>();
    for (String word : rule.words()) {
      String[] parts = word.split("=", 2);
      if (word.equals("col=element") && (Shapes.isMap(subject) || named > rule.words().size())) {
        columns.addAll(entry(subject));
        continue;
      }
      Value value =
          switch (parts.length == 1 ? "" : parts[1]) {
            case "element" ->
                deep ? all : object ? Shapes.values(subject) : Shapes.element(subject);
            case "key" -> Shapes.keys(subject);
            case "member" -> Shapes.values(subject);
            case "self" -> deep || object ? all : subject;
            default -> all;
          };
      columns.add(
          Shapes.named(parts[0], value.meaning(Fingerprint.mix(value.meaning(), parts[0]))));
    }
    return columns;
  }

  /** The key of the first argument that another one names. */
  Value picked(int argument) {
    String key = argument < written.size() ? text(written.get(argument)) : null;
    return key == null ? whole() : Shapes.field(arguments.get(0), key);
  }
}
