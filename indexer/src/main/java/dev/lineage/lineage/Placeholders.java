package dev.lineage.lineage;

import dev.lineage.dialect.Dialect;
import dev.lineage.ir.Action;
import dev.lineage.ir.Expr;
import dev.lineage.outline.Plan;
import dev.lineage.outline.Step;
import dev.lineage.resolve.Held;
import java.util.Comparator;
import java.util.List;

/** Ties the parameters of dynamic SQL to the arguments of the statement that runs it. */
final class Placeholders {
  private final Interpreter interpreter;
  private final Plan.Dynamic dynamic;

  Placeholders(Interpreter interpreter, Plan.Dynamic dynamic) {
    this.interpreter = interpreter;
    this.dynamic = dynamic;
  }

  void bind() {
    List<Expr> arguments = dynamic.execute().arguments();
    List<Held> values =
        arguments.stream()
            .map(
                argument ->
                    new Execution(interpreter, dynamic.step(), List.of()).evaluate(argument))
            .toList();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Expr.Named named) {
        interpreter.memory.put(named.name().lower(), values.get(i));
        interpreter.memory.put("@" + named.name().lower(), values.get(i));
      } else {
        interpreter.memory.put("$" + (i + 1), values.get(i));
        interpreter.memory.put(String.valueOf(i + 1), values.get(i));
      }
    }
    if (arguments.stream().noneMatch(Expr.Named.class::isInstance)) {
      dynamic.variants().forEach(variant -> inOrder(variant, values));
    }
  }

  /** Each {@code ?}, and each of Oracle's {@code :name}, takes the next argument. */
  private void inOrder(List<Plan> variant, List<Held> values) {
    List<String> names =
        Plan.steps(variant).stream()
            .flatMap(step -> step.mentions().variables().stream())
            .filter(
                variable ->
                    variable.span().sql().equals("?") || interpreter.dialect == Dialect.ORACLE)
            .sorted(Comparator.comparingInt(variable -> variable.span().start()))
            .map(Expr.Variable::id)
            .toList();
    List<String> taking =
        names.size() == values.size() ? names : names.stream().distinct().toList();
    for (int i = 0; i < values.size() && taking.size() == values.size(); i++) {
      interpreter.memory.put(taking.get(i), values.get(i));
    }
  }

  /** A named argument that is a variable gets what the dynamic SQL left in its parameter. */
  void handBack(Memory outer) {
    for (Expr argument : dynamic.execute().arguments()) {
      if (argument instanceof Expr.Named named && named.value() instanceof Expr.Variable variable) {
        outer.put(variable.id(), interpreter.memory.get(named.name().lower()));
      }
    }
    // MySQL's user variables are the session's own.
    for (Step step :
        interpreter.dialect == Dialect.MYSQL
            ? dynamic.variants().stream().flatMap(variant -> Plan.steps(variant).stream()).toList()
            : List.<Step>of()) {
      if (step.action() instanceof Action.Select select) {
        select
            .into()
            .forEach(
                name ->
                    outer.put(name.last().lower(), interpreter.memory.get(name.last().lower())));
      }
    }
  }
}
