package dev.lineage.sql.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The expressions directly inside another. A subquery has none. */
public final class Operands {
  private static final Pattern ANY_TEXT =
      Pattern.compile("(?:text|character varying|bpchar)(?:\\[])?");

  private Operands() {}

  public static List<Expr> of(Expr expr) {
    List<Expr> operands = new ArrayList<>();
    new Parts() {
      @Override
      protected void onExpr(Expr operand) {
        operands.add(operand);
      }
    }.open(expr);
    return operands;
  }

  /** The first part of each name in an expression, outside its subqueries. */
  public static List<Identifier> leadingNames(Expr expr) {
    List<Identifier> names =
        new ArrayList<>(
            expr instanceof Expr.Column column ? column.name().parts().subList(0, 1) : List.of());
    of(expr).forEach(operand -> names.addAll(leadingNames(operand)));
    return names;
  }

  /** An expression without the brackets around it. */
  public static Expr unwrapped(Expr expr) {
    Expr inner = expr;
    while (inner instanceof Expr.Nested nested) {
      inner = nested.inner();
    }
    return inner;
  }

  /** The expression inside brackets and the casts to text that a server adds when it prints one. */
  public static Expr asText(Expr expr) {
    Expr inner = unwrapped(expr);
    while (inner instanceof Expr.Cast cast && ANY_TEXT.matcher(cast.type()).matches()) {
      inner = unwrapped(cast.value());
    }
    return inner;
  }

  /** Whether the expression, or any inside it, passes a test. */
  public static boolean any(Expr expr, Predicate<Expr> test) {
    return test.test(expr)
        || (!(expr instanceof Expr.Column || expr instanceof Expr.Literal)
            && new Search(test).inside(expr));
  }

  private static final class Search extends Parts {
    private final Predicate<Expr> test;
    private boolean found;

    Search(Predicate<Expr> test) {
      this.test = test;
    }

    boolean inside(Expr expr) {
      open(expr);
      return found;
    }

    @Override
    protected void onExpr(Expr operand) {
      found = found || test.test(operand) || inside(operand);
    }
  }
}
