package dev.lineage.template;

import dev.lineage.template.Expression.Argument;
import dev.lineage.template.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Reads expressions, with Jinja's precedence. */
final class ExpressionParser {
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=", "in");
  private static final List<Set<String>> ARITHMETIC =
      List.of(Set.of("+", "-"), Set.of("~"), Set.of("*", "/", "//", "%"), Set.of("**"));
  private static final Set<String> AFTER_TEST = Set.of("else", "or", "and", "if", "is", "in");
  private static final Expression NONE = new Expression.Literal(None.NONE);

  private final Tokens tokens;

  ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  /** An expression, or several with commas and no brackets. */
  Expression tuple(boolean conditional) {
    Expression first = conditional ? expression() : or();
    if (!tokens.peek().is(",")) {
      return first;
    }
    List<Expression> items = new ArrayList<>(List.of(first));
    while (tokens.accept(",") && !tokens.at(Kind.CLOSE) && !tokens.peek().is(")")) {
      items.add(conditional ? expression() : or());
    }
    return new Expression.Sequence(items, true);
  }

  Expression expression() {
    return tokens.nested(
        () -> {
          Expression value = or();
          while (tokens.accept("if")) {
            Expression test = or();
            Expression otherwise =
                tokens.accept("else")
                    ? expression()
                    : new Expression.Literal(new Undefined("else"));
            value = new Expression.Conditional(test, value, otherwise);
          }
          return value;
        });
  }

  private Expression or() {
    Expression left = and();
    while (tokens.accept("or")) {
      left = new Expression.Logical(false, left, and());
    }
    return left;
  }

  private Expression and() {
    Expression left = not();
    while (tokens.accept("and")) {
      left = new Expression.Logical(true, left, not());
    }
    return left;
  }

  private Expression not() {
    return tokens.accept("not") ? new Expression.Not(tokens.nested(this::not)) : comparison();
  }

  private Expression comparison() {
    Expression left = arithmetic(0);
    Expression chain = null;
    while (atOneOf(COMPARISONS) || (tokens.peek().is("not") && tokens.peek(1).is("in"))) {
      boolean negated = tokens.accept("not");
      String operator = tokens.next().text();
      Expression right = arithmetic(0);
      Expression link = new Expression.Binary(operator, left, right);
      link = negated ? new Expression.Not(link) : link;
      chain = chain == null ? link : new Expression.Logical(true, chain, link);
      left = right;
    }
    return chain == null ? left : chain;
  }

  private Expression arithmetic(int level) {
    if (level == ARITHMETIC.size()) {
      return filters(unary());
    }
    Expression left = arithmetic(level + 1);
    while (atOneOf(ARITHMETIC.get(level))) {
      left = new Expression.Binary(tokens.next().text(), left, arithmetic(level + 1));
    }
    return left;
  }

  private boolean atOneOf(Set<String> words) {
    return !tokens.at(Kind.STRING) && words.contains(tokens.peek().text());
  }

  private Expression unary() {
    if (tokens.peek().is("-") || tokens.peek().is("+")) {
      return new Expression.Binary(
          tokens.next().text(), new Expression.Literal(0L), tokens.nested(this::unary));
    }
    return postfix();
  }

  /** A value with its attributes, subscripts and calls. */
  Expression postfix() {
    int start = tokens.peek().start();
    Expression value = primary();
    while (true) {
      if (tokens.accept(".")) {
        value =
            tokens.at(Kind.NUMBER)
                ? new Expression.Item(value, primary())
                : new Expression.Attribute(value, tokens.name());
      } else if (tokens.accept("[")) {
        value = subscript(value);
      } else if (tokens.peek().is("(")) {
        value = new Expression.Call(value, arguments(), start, tokens.previous().end());
      } else {
        return value;
      }
    }
  }

  Expression filters(Expression subject) {
    Expression value = subject;
    while (true) {
      if (tokens.accept("|")) {
        value = filter(value);
      } else if (tokens.accept("is")) {
        boolean negated = tokens.accept("not");
        Expression test = new Expression.Test(value, tokens.name(), testArguments());
        value = negated ? new Expression.Not(test) : test;
      } else {
        return value;
      }
    }
  }

  Expression filter(Expression subject) {
    String name = tokens.name();
    return new Expression.Filter(subject, name, tokens.peek().is("(") ? arguments() : List.of());
  }

  private List<Argument> testArguments() {
    Token next = tokens.peek();
    if (next.is("(")) {
      return arguments();
    }
    boolean bare =
        tokens.at(Kind.STRING)
            || tokens.at(Kind.NUMBER)
            || next.is("[")
            || next.is("{")
            || (tokens.at(Kind.NAME) && !AFTER_TEST.contains(next.text()));
    return bare ? List.of(new Argument("", postfix())) : List.of();
  }

  private Expression subscript(Expression target) {
    Expression from = bound();
    if (!tokens.accept(":")) {
      tokens.expect("]");
      return new Expression.Item(target, from);
    }
    Expression to = bound();
    Expression step = tokens.accept(":") ? bound() : NONE;
    tokens.expect("]");
    return new Expression.Slice(target, from, to, step);
  }

  private Expression bound() {
    return tokens.peek().is(":") || tokens.peek().is("]") ? NONE : expression();
  }

  List<Argument> arguments() {
    tokens.expect("(");
    return separated(
        ")",
        () -> {
          String name = "";
          if (tokens.peek().is("*") || tokens.peek().is("**")) {
            name = tokens.next().text();
          } else if (tokens.peek(1).is("=")) {
            name = tokens.name();
            tokens.next();
          }
          return new Argument(name, expression());
        });
  }

  /** Items between commas, up to and past a closing bracket. A trailing comma is allowed. */
  <T> List<T> separated(String closing, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!tokens.accept(closing)) {
      items.add(item.get());
      if (!tokens.accept(",") && !tokens.peek().is(closing)) {
        throw tokens.expected("',' or '" + closing + "'");
      }
    }
    return items;
  }

  private Expression primary() {
    if (tokens.at(Kind.NAME)) {
      String name = tokens.name();
      return switch (name) {
        case "true", "True" -> new Expression.Literal(true);
        case "false", "False" -> new Expression.Literal(false);
        case "none", "None" -> NONE;
        default -> new Expression.Variable(name);
      };
    } else if (tokens.at(Kind.STRING)) {
      StringBuilder joined = new StringBuilder();
      while (tokens.at(Kind.STRING)) {
        joined.append(tokens.next().text());
      }
      return new Expression.Literal(joined.toString());
    } else if (tokens.at(Kind.NUMBER)) {
      return new Expression.Literal(Values.number(tokens.next().text()));
    } else if (tokens.accept("(")) {
      Expression inner =
          tokens.peek().is(")") ? new Expression.Sequence(List.of(), true) : tuple(true);
      tokens.expect(")");
      return inner;
    } else if (tokens.accept("[")) {
      return new Expression.Sequence(separated("]", this::expression), false);
    } else if (tokens.accept("{")) {
      return new Expression.Dictionary(separated("}", this::entry));
    }
    throw tokens.expected("a value");
  }

  private Map.Entry<Expression, Expression> entry() {
    Expression key = expression();
    tokens.expect(":");
    return Map.entry(key, expression());
  }
}
