package dev.lineage.semantic.resolve;

import dev.lineage.base.Lists;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Operands;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A server prints a view's {@code code IN ('a')} as {@code code::text = ANY (ARRAY['a'::text])}.
 * This gives such a test back as it was written, so that it still joins or compares its column.
 */
final class PrintedTests {
  private static final Map<String, String> LISTS = Map.of("= ANY", "IN", "<> ALL", "NOT IN");

  /** A cast to text can change an order, so only these look through one. */
  private static final Set<String> BY_EQUALITY =
      Set.of(
          "=",
          "<>",
          "IN",
          "NOT IN",
          "LIKE",
          "NOT LIKE",
          "ILIKE",
          "NOT ILIKE",
          "IS NOT DISTINCT FROM");

  private PrintedTests() {}

  static Expr.Operator asWritten(Expr.Operator test) {
    String symbol = test.symbol();
    List<Expr> operands = test.operands();
    String listed = LISTS.get(symbol);
    if (listed != null
        && operands.size() == 2
        && Operands.asText(operands.get(1)) instanceof Expr.Call array
        && array.name().dotted().equals("ARRAY")
        && array.arguments().stream().noneMatch(Expr.Subquery.class::isInstance)) {
      symbol = listed;
      operands = Stream.concat(Stream.of(operands.get(0)), array.arguments().stream()).toList();
    }
    return BY_EQUALITY.contains(symbol)
            && (listed != null
                || Lists.any(operands, operand -> Operands.unwrapped(operand) instanceof Expr.Cast))
        ? new Expr.Operator(symbol, Lists.map(operands, PrintedTests::bare), test.span())
        : test;
  }

  private static Expr bare(Expr operand) {
    Expr inner =
        Operands.unwrapped(operand) instanceof Expr.Cast ? Operands.asText(operand) : operand;
    return inner instanceof Expr.Column
            || (inner instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.STRING)
        ? inner
        : operand;
  }
}
