package dev.lineage.semantic.outline;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.lexer.StringLiterals;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the text of a string expression from its literals, as far as they decide it. */
final class StringFolder implements Expr.Visitor<Optional<Texts>> {
  private static final Pattern FORMAT_SLOT = Pattern.compile("%(?:(\\d{1,3})\\$)?-?\\d*([sILd%])");
  private static final Pattern QUOTE = Pattern.compile("'");

  final Conditions conditions;
  private final Dialect dialect;
  private final Function<Name, @Nullable Texts> variables;

  /** Some functions ask for an argument several times, which would multiply as they nest. */
  private final IdentityHashMap<Expr, Texts> folded = new IdentityHashMap<>(4);

  StringFolder(
      Dialect dialect, Function<Name, @Nullable Texts> variables, ToLongFunction<Name> versions) {
    conditions = new Conditions(this::fold, versions);
    this.dialect = dialect;
    this.variables = variables;
  }

  static @Nullable Name variable(Expr expr) {
    if (expr instanceof Expr.Variable variable) {
      return variable.name();
    }
    return expr instanceof Expr.Column column ? column.name() : null;
  }

  static boolean isConcatenation(Expr expr) {
    return expr instanceof Expr.Operator operator
        ? operator.symbol().equals("||") || operator.symbol().equals("+")
        : expr instanceof Expr.Call call && call.name().last().lower().equals("concat");
  }

  Texts fold(Expr expr) {
    Texts texts = folded.get(expr);
    if (texts == null) {
      texts = expr.accept(this).orElseGet(() -> Texts.unknown(expr.span()));
      folded.put(expr, texts);
    }
    return texts;
  }

  @Override
  public Optional<Texts> column(Expr.Column column) {
    return Optional.ofNullable(variables.apply(column.name()));
  }

  @Override
  public Optional<Texts> variable(Expr.Variable variable) {
    return Optional.ofNullable(variables.apply(variable.name()));
  }

  @Override
  public Optional<Texts> literal(Expr.Literal literal) {
    return switch (literal.kind()) {
      case STRING -> Optional.of(Texts.of(StringLiterals.content(literal.span(), dialect).whole()));
      case NUMBER -> Optional.of(Texts.of(literal.span()));
      case NULL -> Optional.of(Texts.NULL);
      case BOOLEAN, OTHER -> Optional.empty();
    };
  }

  @Override
  public Optional<Texts> call(Expr.Call call) {
    return Optional.ofNullable(call.arguments().isEmpty() ? null : builtIn(call));
  }

  @Override
  public Optional<Texts> operator(Expr.Operator operator) {
    return isConcatenation(operator) && !isSum(operator)
        ? Optional.of(concatenate(operator.operands(), null))
        : Optional.empty();
  }

  @Override
  public Optional<Texts> nested(Expr.Nested nested) {
    return Optional.of(fold(nested.inner()));
  }

  @Override
  public Optional<Texts> choice(Expr.Case choice) {
    List<Expr> results = new ArrayList<>(choice.whens().stream().map(Expr.When::result).toList());
    Optional.ofNullable(choice.otherwise()).ifPresent(results::add);
    return Optional.of(
        choice.operand() == null
            ? chosen(choice.whens().stream().map(Expr.When::condition).toList(), results)
            : either(results).keptApart(cases(choice)));
  }

  /** Two CASEs with the same operand and the same values take the same branch. */
  private long cases(Expr.Case choice) {
    return Stream.concat(
            Stream.ofNullable(choice.operand()), choice.whens().stream().map(Expr.When::condition))
        .mapToLong(conditions::fingerprint)
        .reduce(0, Fingerprint::mix);
  }

  @Override
  public Optional<Texts> cast(Expr.Cast cast) {
    return Optional.of(fold(cast.value()));
  }

  @Override
  public Optional<Texts> field(Expr.Field element) {
    return (element.path().isEmpty() || element.path().startsWith("["))
            && !element.indexes().isEmpty()
        ? Optional.of(
            fold(element.base()).keptApart(conditions.fingerprint(element.indexes().get(0))))
        : Optional.empty();
  }

  @Override
  public Optional<Texts> named(Expr.Named named) {
    return Optional.empty();
  }

  @Override
  public Optional<Texts> subquery(Expr.Subquery subquery) {
    return Optional.empty();
  }

  @Override
  public Optional<Texts> lambda(Expr.Lambda lambda) {
    return Optional.empty();
  }

  @Override
  public Optional<Texts> star(Expr.Star star) {
    return Optional.empty();
  }

  @Override
  public Optional<Texts> unsupported(Expr.Unsupported unsupported) {
    return Optional.empty();
  }

  private boolean isSum(Expr expr) {
    return expr instanceof Expr.Operator operator
        && operator.symbol().equals("+")
        && (!Semantics.PLUS_JOINS_TEXT.in(dialect)
            || operator.operands().stream().anyMatch(StringFolder::isNumber));
  }

  private static boolean isNumber(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER;
  }

  private @Nullable Texts builtIn(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    List<Expr> rest = arguments.subList(1, arguments.size());
    Expr first = arguments.get(0);
    Span span = call.span();
    return switch (call.name().last().lower()) {
      case "concat" -> concatenate(arguments, null);
      case "concat_ws" -> rest.isEmpty() ? null : concatenate(rest, first);
      case "format" ->
          Semantics.FORMAT_TAKES_VALUE_FIRST.in(dialect) ? null : format(first, rest, span);
      case "formatmessage" -> format(first, rest, span);
      case "replace" -> rest.size() == 2 ? replace(first, rest.get(0), rest.get(1), span) : null;
      case "quotename" -> quoteName(first, rest, span);
      case "quote_ident" -> enclose("\"", fold(first), "\"", span);
      case "quote_literal", "quote_nullable", "quote" -> quoted(fold(first), span);
      case "char", "nchar", "chr" -> character(first, span);
      case "trim",
          "ltrim",
          "rtrim",
          "upper",
          "lower",
          "to_char",
          "sql_object_name",
          "simple_sql_name" ->
          rest.isEmpty() ? fold(first) : null;
      case "coalesce", "isnull", "nvl", "ifnull" ->
          fold(first).constant() == null ? either(arguments) : fold(first);
      case "array" -> either(arguments);
      case "iif", "iff", "if" -> rest.size() == 2 ? chosen(List.of(first), rest) : null;
      default -> null;
    };
  }

  private Texts either(List<Expr> choices) {
    return Texts.either(choices.stream().map(this::fold).toList());
  }

  /** The result of each test that may be the first to hold, and any last one for when none does. */
  private Texts chosen(List<Expr> tests, List<Expr> results) {
    List<Optional<Assumptions>> ways = conditions.ways(tests);
    return Texts.either(
        IntStream.range(0, results.size())
            .mapToObj(
                i -> ways.get(i).map(way -> fold(results.get(i)).assuming(way)).orElse(Texts.NULL))
            .toList());
  }

  private Texts concatenate(List<Expr> parts, @Nullable Expr separator) {
    Texts result = fold(parts.get(0)).orUnknown(parts.get(0).span());
    for (Expr part : parts.subList(1, parts.size())) {
      if (separator != null) {
        result = result.then(fold(separator), separator.span());
      }
      result = result.then(fold(part), part.span());
    }
    return result;
  }

  private Texts format(Expr template, List<Expr> values, Span span) {
    return fold(template)
        .replace(
            FORMAT_SLOT,
            () -> {
              AtomicInteger next = new AtomicInteger();
              return slot -> fill(slot, values, next, span);
            },
            span);
  }

  private Texts fill(MatchResult slot, List<Expr> values, AtomicInteger next, Span span) {
    String style = slot.group(2);
    if (style.equals("%")) {
      return Texts.made("%", span);
    }
    if (slot.group(1) != null) {
      next.set(Integer.parseInt(slot.group(1)) - 1);
    }
    int index = next.getAndIncrement();
    if (index < 0 || index >= values.size()) {
      return Texts.unknown(span);
    }
    Expr value = values.get(index);
    return switch (style) {
      case "I" -> enclose("\"", fold(value), "\"", value.span());
      case "L" -> quoted(fold(value), value.span());
      default -> fold(value);
    };
  }

  private @Nullable Texts replace(Expr text, Expr sought, Expr replacement, Span span) {
    List<SqlText> patterns = fold(sought).joined(span.text().source());
    if (patterns.size() != 1 || patterns.get(0).sql().isEmpty()) {
      return null;
    }
    Texts with = fold(replacement);
    Pattern pattern = Pattern.compile(patterns.get(0).sql(), Pattern.LITERAL);
    return fold(text)
        .replace(pattern, () -> match -> with.keptApart(replacement.span().start()), span);
  }

  private Texts quoteName(Expr name, List<Expr> quote, Span span) {
    boolean asString =
        !quote.isEmpty() && quote.get(0) instanceof Expr.Literal mark && mark.value().equals("'");
    return asString ? quoted(fold(name), span) : enclose("[", fold(name), "]", span);
  }

  private static Texts quoted(Texts value, Span span) {
    return enclose(
        "'", value.replace(QUOTE, () -> quote -> Texts.made("''", span), span), "'", span);
  }

  private static Texts enclose(String open, Texts value, String close, Span span) {
    return Texts.made(open, span).then(value, span).then(Texts.made(close, span), span);
  }

  private static @Nullable Texts character(Expr code, Span span) {
    return code instanceof Expr.Literal literal && literal.value().matches("\\d{1,3}")
        ? Texts.made(Character.toString(Integer.parseInt(literal.value())), span)
        : null;
  }
}
