package dev.lineage.semantic.outline;

import dev.lineage.base.Fingerprint;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Operands;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * Decides the tests of IF and CASE where constants decide them, and tells the same test when it
 * comes again.
 */
final class Conditions {
  private final Function<Expr, Texts> folder;
  private final ToLongFunction<Name> versions;

  Conditions(Function<Expr, Texts> folder, ToLongFunction<Name> versions) {
    this.folder = folder;
    this.versions = versions;
  }

  /**
   * What is assumed on each way through a chain of tests, and last on the way past them all. A way
   * that cannot be taken is empty.
   */
  List<Optional<Assumptions>> ways(List<Expr> tests) {
    List<Optional<Assumptions>> ways = new ArrayList<>();
    Optional<Assumptions> past = Optional.of(Assumptions.NONE);
    for (Expr test : tests) {
      Optional<Boolean> outcome = outcome(test);
      long fingerprint = fingerprint(test);
      ways.add(
          past.filter(unused -> outcome.orElse(true))
              .map(before -> before.and(Assumptions.that(fingerprint, true))));
      past =
          past.filter(unused -> !outcome.orElse(false))
              .map(before -> before.and(Assumptions.that(fingerprint, false)));
    }
    ways.add(past);
    return ways;
  }

  long fingerprint(Expr test) {
    // A query may answer otherwise the next time that it is asked.
    boolean queries = Operands.any(test, Expr.Subquery.class::isInstance);
    long text =
        Fingerprint.of(
            StringUtils.deleteWhitespace(Operands.unwrapped(test).span().sql())
                .toLowerCase(Locale.ROOT));
    return Fingerprint.mix(text, queries ? test.span().start() : variables(test));
  }

  private long variables(Expr expr) {
    Name variable = StringFolder.variable(expr);
    return variable != null
        ? versions.applyAsLong(variable)
        : Operands.of(expr).stream().mapToLong(this::variables).reduce(0, Fingerprint::mix);
  }

  private Optional<Boolean> outcome(Expr test) {
    if (!(Operands.unwrapped(test) instanceof Expr.Operator operator)) {
      return Optional.empty();
    }
    List<Expr> operands = operator.operands();
    return switch (operator.symbol()) {
      case "=" -> equal(operands.get(0), operands.get(1));
      case "<>" -> equal(operands.get(0), operands.get(1)).map(same -> !same);
      case "AND", "OR" -> {
        boolean decisive = operator.symbol().equals("OR");
        List<Optional<Boolean>> parts = operands.stream().map(this::outcome).toList();
        yield parts.contains(Optional.of(decisive))
            ? Optional.of(decisive)
            : parts.contains(Optional.<Boolean>empty()) ? Optional.empty() : Optional.of(!decisive);
      }
      default -> Optional.empty();
    };
  }

  private Optional<Boolean> equal(Expr left, Expr right) {
    String one = folder.apply(left).constant();
    String other = one == null ? null : folder.apply(right).constant();
    return one == null || other == null ? Optional.empty() : equal(one, other);
  }

  /**
   * Texts that differ only in case or padding, or that may be numbers, compare as the engine
   * pleases.
   */
  static Optional<Boolean> equal(String one, String other) {
    boolean doubtful =
        one.strip().equalsIgnoreCase(other.strip())
            || (one + other).matches("[\\d.]*\\.[\\d.]*")
            || (one.length() > 1 && one.startsWith("0"))
            || (other.length() > 1 && other.startsWith("0"));
    return one.equals(other) ? Optional.of(true) : doubtful ? Optional.empty() : Optional.of(false);
  }
}
