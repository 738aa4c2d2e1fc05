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
import java.util.Optional;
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

  /** The names that a function's signature gives the columns that it returns, if it gives any. */
  final List<Identifier> returnedNames;

  /** What the routine returns so far. */
  @Nullable Held returned;

  /** By statement, the rows that a procedure hands to its caller. */
  final Map<Step, List<Held>> resultSets = new LinkedHashMap<>();

  /** While dynamic SQL runs for a statement that takes its rows, what it has selected. */
  @Nullable List<Held> captured;

  /** The variables that other routines of a package, or those nested in this one, can see. */
  final Map<String, Origin.Parameter> shared = new HashMap<>();

  /** What the output parameters hold wherever the routine ends, by their index. */
  private final Map<Integer, Held> outputs = new HashMap<>();

  private int budget;

  Interpreter(Tracing tracing, Unit unit) {
    this.tracing = tracing;
    body = unit.body();
    dialect = unit.place().dialect();
    memory = new Memory(dialect);
    trigger = new TriggerRows(tracing, body);
    budget = ROUNDS_PER_STEP * unit.steps().size();
    Name type = body == null ? null : body.definition().returnType();
    List<Identifier> fields =
        body == null || type == null
            ? List.of()
            : tracing.catalog.fieldsOf(type, body.header().place());
    returnedNames = body == null || !fields.isEmpty() ? fields : body.outputNames();
  }

  void run(Unit unit) {
    if (body == null) {
      run(unit.plans());
      return;
    }
    Body outer = body.members().isEmpty() ? null : body.header().place().body();
    if (outer != null) {
      declareParameters(outer);
    }
    tracing.catalog.routines().inherited(body).forEach(this::inherit);
    declareParameters(body);
    if (dialect == Dialect.POSTGRES) {
      body.definition()
          .returns()
          .forEach(column -> memory.put(column.name().lower(), Held.NOTHING));
    }
    trigger.declare(memory);
    run(unit.plans());
    tracing.summaries.put(body, summary(body));
  }

  private void declareParameters(Body routine) {
    List<Definition.Parameter> parameters = routine.definition().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Definition.Parameter parameter = parameters.get(i);
      Held passed =
          parameter.input()
              ? new Held(
                  Value.of(new Origin.Parameter(routine.header(), i), parameter.type()), Trail.NONE)
              : Held.NOTHING;
      memory.put("$" + (i + 1), passed);
      if (parameter.name() != null) {
        memory.put(parameter.name().lower(), passed);
        shared.remove(parameter.name().lower());
      }
    }
  }

  /**
   * A variable that is declared around a routine may also hold what any other routine there
   * assigns.
   */
  private void inherit(Step declaration) {
    new Execution(this, declaration, List.of()).run();
    List<Control.Declared> variables =
        declaration.action() instanceof Control.Declare declare ? declare.variables() : List.of();
    for (int i = 0; i < variables.size(); i++) {
      String name = variables.get(i).name().lower();
      Held initial = Objects.requireNonNullElse(memory.get(name), Held.NOTHING);
      if (initial.value().members() == null) {
        Origin.Parameter variable = new Origin.Parameter(declaration, i);
        memory.put(name, initial.or(new Held(Value.of(variable, ""), Trail.NONE), dialect));
      }
    }
  }

  private Summary summary(Body routine) {
    Definition.Routine definition = routine.definition();
    noteOutputs();
    Identifier variable = definition.returnVariable();
    if (variable != null && !routine.steps().isEmpty()) {
      Step last = routine.steps().get(routine.steps().size() - 1);
      Asset table = tracing.catalog.find(Name.of(variable), last).asset();
      if (table != null) {
        Relation rows = tracing.relation(table, table.layout(null)).through(null);

        returned =
            new Held(
                Value.of(rows), Trail.of(List.of(new Findings.Read(table, variable.span(), null))));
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

  /** Rows that are handed back, under the names in the function's signature. */
  Relation named(Relation rows) {
    return body == null
            || returnedNames.size() != rows.placed()
            || body.definition().kind() != RoutineKind.FUNCTION
        ? rows
        : rows.renamed(returnedNames, body.header().place().settings());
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
    if (step.action() instanceof Control.Return) {
      noteOutputs();
    }
    tracing.effects.put(step, new Execution(this, step, dynamicRows).run());
  }

  /** What a way that ends in RETURN assigns reaches the caller, and nothing after the choice. */
  private void oneOf(List<List<Plan>> ways) {
    memory.join(
        ways.stream()
            .map(way -> Map.entry(after(memory, way), Plan.returns(way)))
            .filter(end -> !end.getValue())
            .map(Map.Entry::getKey)
            .toList());
  }

  private void noteOutputs() {
    List<Definition.Parameter> parameters =
        body == null ? List.of() : body.definition().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      Identifier name = parameters.get(i).name();
      if (parameters.get(i).output() && name != null) {
        outputs.merge(
            i,
            Objects.requireNonNullElse(memory.get(name.lower()), Held.NOTHING),
            (one, other) -> one.or(other, dialect));
      }
    }
  }

  /** Runs plans on a branch of a memory, and gives that branch. */
  private Memory after(Memory start, List<Plan> plans) {
    Memory outer = memory;
    Memory branch = start.branch();
    memory = branch;
    run(plans);
    memory = outer;
    return branch;
  }

  /**
   * A value may reach a statement from later in the loop, so the body runs until nothing new does.
   */
  private void repeat(Plan.Repeat repeat) {
    boolean grew;
    do {
      grew = memory.join(List.of(after(memory, repeat.body()), memory.branch()));
    } while (grew && budget > 0);
  }

  private void block(Plan.Block block) {
    Map<String, Held> hidden = new HashMap<>();
    for (Plan plan : block.body()) {
      if (plan instanceof Plan.Run run && run.step().action() instanceof Control.Declare declare) {
        // T-SQL's variables last to the end of the batch.
        declare.variables().stream()
            .map(variable -> variable.name().lower())
            .filter(name -> !name.startsWith("@"))
            .forEach(
                name ->
                    Optional.ofNullable(memory.get(name))
                        .ifPresent(outer -> hidden.put(name, outer)));
      }
    }
    if (block.handlers().isEmpty()) {
      run(block.body());
    } else {
      // A handler may take over before or after any of the block's assignments.
      Memory finished = after(memory, block.body());
      Memory handled = memory.branch();
      handled.join(List.of(finished, memory.branch()));
      handled.join(block.handlers().stream().map(handler -> after(handled, handler)).toList());
      memory.join(List.of(finished, handled));
    }
    hidden.forEach(memory::put);
  }

  private void dynamic(Plan.Dynamic dynamic) {
    Memory outer = memory;
    List<Held> outerRows = captured;
    List<Held> rows = new ArrayList<>();
    memory = outer.branch();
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
