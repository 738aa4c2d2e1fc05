package dev.lineage.flow.interpret;

import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.model.WriteMode;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Body;
import dev.lineage.semantic.outline.Step;
import dev.lineage.semantic.resolve.Findings;
import dev.lineage.semantic.resolve.Flow;
import dev.lineage.semantic.resolve.Held;
import dev.lineage.semantic.resolve.ReadTrail;
import dev.lineage.semantic.resolve.Relation;
import dev.lineage.semantic.resolve.Resolver;
import dev.lineage.semantic.resolve.Scope;
import dev.lineage.semantic.resolve.Value;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call of a procedure: what it is passed, and what comes back by its summary. */
final class Invocation {
  private final Execution execution;
  private final Resolver resolver;
  private final Interpreter interpreter;
  private final Step step;
  private final Procedural variables;

  Invocation(Execution execution) {
    this.execution = execution;
    resolver = execution.resolver;
    interpreter = execution.interpreter;
    step = execution.step;
    variables = new Procedural(execution);
  }

  /** Gives each set of rows that the routine is known to return, by its query. */
  Map<Step, Held> call(Control.Call call, Scope scope) {
    Routine.Match match =
        execution
            .catalog
            .routines()
            .named(call.routine(), call.kind(), call.arguments().size(), step.place());
    Value returned = resolver.call(match, call.arguments(), scope, call.routine().span());
    List<Findings.Call> calls = resolver.findings().calls();
    if (call.routine().last().knownOnlyAtRunTime()) {
      resolver.report(
          ProblemCode.DYNAMIC_SQL,
          "the name of this routine is known only at run time, so the call is not traced",
          call.routine().span(),
          null);
    }
    Map<Step, Held> sets = new LinkedHashMap<>();
    if (Semantics.RETURN_IS_STATUS.in(interpreter.dialect)) {
      call.into()
          .forEach(status -> variables.assign(status, returned == null ? Value.NONE : returned));
    } else if (returned != null) {
      sets.put(step, new Held(returned, ReadTrail.NONE));
    }
    if (match.bodies().isEmpty()) {
      return sets;
    }
    interpreter.decisions.reportLost("what the routine writes", call.routine().span(), resolver);
    List<Obtained> obtained =
        call.arguments().stream().map(argument -> obtained(argument, scope)).toList();
    calls.add(withFilters(calls.remove(calls.size() - 1), call.arguments(), obtained));
    for (Body body : match.bodies()) {
      Map<Origin.Parameter, Value> passed = calls.get(calls.size() - 1).arguments();
      RoutineSummary summary = execution.summary(body, passed);
      if (summary != null) {
        summary
            .resultSets()
            .forEach((query, set) -> sets.put(query, rows(set.given(body, passed), match.basis())));
        summary.left().forEach((name, held) -> takeOver(name, held.given(body, passed), body));
      }

      for (int i = 0; i < call.arguments().size(); i++) {
        passTable(call.arguments().get(i), body, body.parameterFor(call.arguments().get(i), i));
      }
      for (int i = 0; summary != null && i < call.arguments().size(); i++) {
        Expr argument = call.arguments().get(i);
        Held output = summary.outputs().get(body.parameterFor(argument, i));
        Name variable = variableOf(argument);
        if (output != null && variable != null && isAskedBack(argument)) {
          Held given = output.given(body, passed);
          execution.apart(
              () -> {
                resolver.findings().carry(given.trail());
                for (int from = 0; from < obtained.size(); from++) {
                  if (isMadeFrom(
                      output, body, body.parameterFor(call.arguments().get(from), from))) {
                    resolver.findings().carry(obtained.get(from).reads());
                  }
                }
                variables.assign(variable, given.value());
                return given;
              });
        }
      }
    }
    return sets;
  }

  /** The sets of rows that a call returns, or else the dynamic SQL of this statement. */
  Collection<Held> setsFrom(Control from, Scope scope) {
    return from instanceof Control.Call call ? call(call, scope).values() : execution.dynamicRows;
  }

  /** Says that no rows are known, unless the statement already says why. */
  void reportNoRows(String message, Span span) {
    if (step.problems().isEmpty()) {
      resolver.report(ProblemCode.UNKNOWN_LAYOUT, message, span, null);
    }
  }

  /** Which set comes first depends on the branches that run, so all that fit are laid together. */
  Relation returnedRows(Query.Returned returned, Scope scope) {
    Collection<Held> sets = setsFrom(returned.from(), scope);
    List<Identifier> names = returned.names();
    List<Relation> fitting = new ArrayList<>();
    for (Held set : sets) {
      Relation rows = Controls.rowsOf(set);
      if (names.isEmpty() || rows.placed() == names.size()) {
        resolver.findings().carry(set.trail());
        fitting.add(rows.renamed(names, execution.settings));
      }
    }
    if (fitting.isEmpty()) {
      reportNoRows(
          sets.isEmpty()
              ? "these rows come from code that is not in the workspace, or that returns none; add its definition"
              : "this code is not known to return "
                  + names.size()
                  + " columns, so they are not traced",
          returned.span());
    }
    return fitting.isEmpty() ? Relation.UNKNOWN : Relation.byName(fitting, interpreter.dialect);
  }

  /** The same call, which also passes what was filtered to get each argument. */
  private Findings.Call withFilters(
      Findings.Call call, List<Expr> arguments, List<Obtained> obtained) {
    Map<Origin.Parameter, Value> passed = new LinkedHashMap<>(call.arguments());
    for (int i = 0; i < arguments.size(); i++) {
      Value filters = obtained.get(i).filters();
      for (Body body : filters.flows().isEmpty() ? List.<Body>of() : call.match().bodies()) {
        int index = body.parameterFor(arguments.get(i), i);
        call.arguments().keySet().stream()
            .filter(one -> one.declaration().equals(body.header()) && one.index() == index)
            .forEach(parameter -> passed.put(parameter.filters(), filters));
      }
    }
    return new Findings.Call(call.match(), call.span(), passed);
  }

  private static boolean isMadeFrom(Held output, Body body, int index) {
    return output.value().flows().stream()
        .anyMatch(
            flow ->
                flow.origin() instanceof Origin.Parameter parameter
                    && parameter.declaration().equals(body.header())
                    && parameter.index() == index);
  }

  /**
   * How an argument was got.
   *
   * @param reads come back with whatever is made from it
   * @param filters are passed along with it
   */
  private record Obtained(ReadTrail reads, Value filters) {}

  private Obtained obtained(Expr argument, Scope scope) {
    Findings findings = new Findings();
    resolver.into(findings, () -> resolver.value(argument, scope));
    List<Flow> flows = new ArrayList<>();
    for (Findings.Influence filter : findings.whole().influences()) {
      Value tested = Value.NONE.alsoFrom(List.of(filter.flow().assuming(filter.basis())));
      flows.addAll((filter.isPassed() ? tested : tested.namedAt(filter.span())).flows());
    }
    return new Obtained(ReadTrail.of(ReadTrail.of(findings).reads()), Value.NONE.alsoFrom(flows));
  }

  private static Held rows(Held set, @Nullable String basis) {
    return new Held(
        Value.of(Controls.rowsOf(set).map(value -> value.assuming(basis))), set.trail());
  }

  /** A routine may have assigned a variable of the block that declares it, or of the session. */
  private void takeOver(String name, Held left, Body callee) {
    Origin.Parameter variable = interpreter.shared.get(name);
    if (name.startsWith("@")
        || (variable != null && callee.inherited().contains(variable.declaration()))) {
      Value value =
          left.value().given(flow -> flow.origin().equals(variable) ? List.of() : List.of(flow));
      interpreter.memory.put(name, interpreter.memory.or(name, new Held(value, left.trail())));
    }
  }

  /** A table variable fills the table-valued parameter that the procedure reads. */
  private void passTable(Expr argument, Body body, int index) {
    Identifier parameter = index < 0 ? null : body.definition().parameters().get(index).name();
    Name variable = variableOf(argument);
    if (parameter == null || variable == null || !parameter.text().startsWith("@")) {
      return;
    }
    body.steps().stream()
        .filter(
            reader ->
                reader.mentions().tables().stream()
                    .anyMatch(table -> table.last().lower().equals(parameter.lower())))
        .findFirst()
        .ifPresent(
            reader ->
                execution.apart(
                    () ->
                        new Definitions(execution, Scope.ROOT)
                            .copy(
                                variable,
                                execution.catalog.find(Name.of(parameter), reader),
                                WriteMode.INSERT,
                                argument.span())));
  }

  private boolean isAskedBack(Expr argument) {
    return !resolver.follows(Semantics.OUTPUT_ON_REQUEST)
        || ((argument instanceof Expr.Named named ? named.value() : argument)
                instanceof Expr.Variable variable
            && variable.output());
  }

  private static @Nullable Name variableOf(Expr argument) {
    return argument instanceof Expr.Named named
        ? variableOf(named.value())
        : argument instanceof Expr.Variable variable
            ? variable.target()
            : argument instanceof Expr.Column column ? column.name() : null;
  }
}
