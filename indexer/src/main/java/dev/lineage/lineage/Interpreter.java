package dev.lineage.lineage;

import dev.lineage.catalog.Asset;
import dev.lineage.catalog.Origin;
import dev.lineage.dialect.Dialect;
import dev.lineage.graph.RoutineKind;
import dev.lineage.ir.Control;
import dev.lineage.ir.Definition;
import dev.lineage.ir.Identifier;
import dev.lineage.ir.Name;
import dev.lineage.outline.Body;
import dev.lineage.outline.Plan;
import dev.lineage.outline.Step;
import dev.lineage.resolve.Field;
import dev.lineage.resolve.Findings;
import dev.lineage.resolve.Held;
import dev.lineage.resolve.Relation;
import dev.lineage.resolve.Trail;
import dev.lineage.resolve.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the control flow of a script or a routine's body, with the values of its variables. */
final class Interpreter {
  /** Nested loops multiply their rounds, so a script gets this many for each of its statements. */
  private static final int ROUNDS_PER_STEP = 24;

  /** Procedures that pass on each other's result sets would otherwise multiply them. */
  private static final int MOST_RESULT_SETS = 256;

  final Tracing tracing;
  final @Nullable Body body;
  final Dialect dialect;
  final TriggerRows trigger;
  Memory memory;

  /** What the routine returns so far. */
  @Nullable Held returned;

  /** By statement, the rows that a procedure hands to its caller. */
  final Map<Step, List<Held>> resultSets = new LinkedHashMap<>();

  /** While dynamic SQL runs for a statement that takes its rows, what it has selected. */
  @Nullable List<Held> captured;

  private int budget;

  Interpreter(Tracing tracing, Unit unit) {
    this.tracing = tracing;
    body = unit.body();
    dialect = unit.place().dialect();
    memory = new Memory(dialect);
    trigger = new TriggerRows(tracing, body);
    budget = ROUNDS_PER_STEP * unit.steps().size();
  }

  void run(Unit unit) {
    if (body == null) {
      run(unit.plans());
      return;
    }
    body.inherited().forEach(declaration -> new Execution(this, declaration, List.of()).run());
    List<Definition.Parameter> parameters = body.definition().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Definition.Parameter parameter = parameters.get(i);
      Held passed =
          parameter.input()
              ? new Held(Value.of(new Origin.Parameter(body, i), parameter.type()), Trail.NONE)
              : Held.NOTHING;
      memory.put("$" + (i + 1), passed);
      if (parameter.name() != null) {
        memory.put(parameter.name().lower(), passed);
      }
    }
    if (dialect == Dialect.POSTGRES) {
      body.definition()
          .returns()
          .forEach(column -> memory.put(column.name().lower(), Held.NOTHING));
    }
    trigger.declare(memory);
    run(unit.plans());
    tracing.summaries.put(body, summary(body));
  }

  private Summary summary(Body routine) {
    Definition.Routine definition = routine.definition();
    Map<Integer, Held> outputs = new HashMap<>();
    for (int i = 0; i < definition.parameters().size(); i++) {
      Definition.Parameter parameter = definition.parameters().get(i);
      if (parameter.output() && parameter.name() != null) {
        outputs.put(
            i, Objects.requireNonNullElse(memory.get(parameter.name().lower()), Held.NOTHING));
      }
    }
    Identifier variable = definition.returnVariable();
    if (variable != null && !routine.steps().isEmpty()) {
      Step last = routine.steps().get(routine.steps().size() - 1);
      Asset table = tracing.catalog.find(Name.of(variable), last).asset();
      if (table != null) {
        Relation rows = tracing.relation(table, table.layout(null)).through(null);

        returned =
            new Held(
                Value.of(rows),
                new Trail(Set.of(new Findings.Read(table, variable.span(), null)), Set.of()));
      }
    } else if (returned == null
        && definition.kind() == RoutineKind.FUNCTION
        && !outputs.isEmpty()) {
      returned = outputRow(routine);
    }
    return new Summary(
        returned,
        resultSets.values().stream().flatMap(List::stream).limit(MOST_RESULT_SETS).toList(),
        outputs);
  }

  /** The row that a function's OUT parameters or RETURNS TABLE columns hold at present. */
  Held outputRow(Body routine) {
    List<Field> fields = new ArrayList<>();
    Trail trail = Trail.NONE;
    for (Identifier name : routine.outputNames()) {
      Held held = Objects.requireNonNullElse(memory.get(name.lower()), Held.NOTHING);
      fields.add(Field.of(name, held.value(), routine.header().place().settings()));
      trail = trail.plus(held.trail());
    }
    return new Held(Value.of(Relation.of(fields, List.of())), trail);
  }

  void giveBack(Held held) {
    Relation earlier = returned == null ? null : returned.value().members();
    Relation rows = held.value().members();
    // The queries that one function returns agree by position, not by name.
    boolean aligned =
        earlier != null
            && rows != null
            && rows.complete()
            && earlier.fields().size() == rows.placed();
    Held named =
        aligned
            ? new Held(
                held.value()
                    .withMembers(
                        Objects.requireNonNull(rows).namedLike(Objects.requireNonNull(earlier))),
                held.trail())
            : held;
    returned = returned == null ? held : returned.or(named, dialect);
  }

  private void run(List<Plan> plans) {
    for (Plan plan : plans) {
      if (plan instanceof Plan.Run run) {
        run(run.step(), List.of());
      } else if (plan instanceof Plan.Choice choice) {
        oneOf(choice.ways());
      } else if (plan instanceof Plan.Repeat repeat) {
        repeat(repeat);
      } else if (plan instanceof Plan.Block block) {
        block(block);
      } else {
        dynamic((Plan.Dynamic) plan);
      }
    }
  }

  private void run(Step step, List<Held> dynamicRows) {
    budget--;
    tracing.effects.put(step, new Execution(this, step, dynamicRows).run());
  }

  private void oneOf(List<List<Plan>> ways) {
    Memory before = memory;
    Memory after = null;
    for (List<Plan> way : ways) {
      memory = before.copy();
      run(way);
      if (after == null) {
        after = memory;
      } else {
        after.absorb(memory);
      }
    }
    memory = after == null ? before : after;
  }

  /**
   * A value may reach a statement from later in the loop, so the body runs until nothing new does.
   */
  private void repeat(Plan.Repeat repeat) {
    Memory entry = memory.copy();
    boolean grew;
    do {
      memory = entry.copy();
      run(repeat.body());
      grew = entry.absorb(memory);
    } while (grew && budget > 0);
    memory = entry;
  }

  private void block(Plan.Block block) {
    Memory before = memory.copy();
    run(block.body());
    if (!block.handlers().isEmpty()) {
      Memory finished = memory.copy();
      memory.absorb(before);
      oneOf(block.handlers());
      memory.absorb(finished);
    }
    for (Plan plan : block.body()) {
      if (plan instanceof Plan.Run run && run.step().action() instanceof Control.Declare declare) {
        // T-SQL's variables last to the end of the batch, and a package's are not the block's own.
        declare.variables().stream()
            .map(variable -> variable.name().lower())
            .filter(name -> !name.startsWith("@") && before.get(name) != null)
            .forEach(name -> memory.put(name, before.get(name)));
      }
    }
  }

  private void dynamic(Plan.Dynamic dynamic) {
    Memory outer = memory;
    List<Held> outerRows = captured;
    List<Held> rows = new ArrayList<>();
    memory = outer.copy();
    Placeholders placeholders = new Placeholders(this, dynamic);
    placeholders.bind();
    captured = dynamic.takesRows() ? rows : outerRows;
    oneOf(dynamic.variants());
    captured = outerRows;
    placeholders.handBack(outer);
    memory = outer;
    run(dynamic.step(), rows);
  }
}
