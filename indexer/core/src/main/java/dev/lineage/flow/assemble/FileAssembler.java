package dev.lineage.flow.assemble;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.flow.interpret.Footprint;
import dev.lineage.flow.interpret.Tracing;
import dev.lineage.flow.link.FieldLineage;
import dev.lineage.flow.link.PassedArguments;
import dev.lineage.frontend.Fragment;
import dev.lineage.model.AssetKind;
import dev.lineage.model.Coverage;
import dev.lineage.model.Detail;
import dev.lineage.model.Disabled;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.FileFacts;
import dev.lineage.model.Node;
import dev.lineage.model.OperationKind;
import dev.lineage.model.Outcome;
import dev.lineage.model.RoutineKind;
import dev.lineage.model.Status;
import dev.lineage.model.Terms;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Naming;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Body;
import dev.lineage.semantic.outline.Outline;
import dev.lineage.semantic.outline.Place;
import dev.lineage.semantic.outline.Step;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Dataset;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what one file says: an outcome for every statement, and the nodes and edges of those that
 * carry lineage.
 */
public final class FileAssembler {
  final String workspace;
  final Touched touched;
  final PassedArguments arguments;
  final FieldLineage fields;
  final List<Edge> edges = new ArrayList<>();
  final List<Node.Metric> metrics = new ArrayList<>();

  private final Tracing tracing;
  private final Outline outline;
  private final String path;
  private final Map<Step, Problem> conflicts;
  private final Diagnostics diagnostics;
  private final Salvage salvage;
  private final List<Node.Operation> operations = new ArrayList<>();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final Map<String, Integer> repeats = new HashMap<>();

  public FileAssembler(
      String workspace,
      Tracing tracing,
      Outline outline,
      Touched touched,
      PassedArguments arguments,
      FieldLineage fields,
      Map<Step, Problem> conflicts) {
    this.workspace = workspace;
    this.tracing = tracing;
    this.outline = outline;
    this.touched = touched;
    this.arguments = arguments;
    this.fields = fields;
    this.conflicts = conflicts;
    path = outline.top().source().path();
    salvage = new Salvage(tracing.catalog);
    diagnostics = new Diagnostics(workspace, path);
  }

  public FileFacts assemble() {
    for (Problem problem : outline.problems()) {
      diagnostics.add(problem, 0, null, null);
      if (problem.code().severity() == ProblemCode.Severity.ERROR) {
        outcome(Status.FAILED, "FILE", problem.message(), problem.span(), null);
      }
    }
    outline.steps().forEach(this::statement);
    List<Routine> routines = outline.bodies().stream().map(tracing.catalog.routines()::of).toList();
    routines.forEach(touched::add);
    Node.SourceFile file =
        new Node.SourceFile(
            Naming.key("file", List.of(workspace, path)),
            workspace,
            path,
            outline.language(),
            outline.top().dialect().id(),
            status());
    return new FileFacts(
        file,
        operations,
        metrics,
        diagnostics.nodes,
        routines.stream().map(Routine::key).distinct().toList(),
        edges,
        outcomes);
  }

  private Status status() {
    if (outcomes.isEmpty()
        && outline.problems().stream()
            .anyMatch(problem -> problem.code() == ProblemCode.UNREAD_SOURCE)) {
      return Status.UNREAD;
    }
    Coverage coverage = Coverage.of(outcomes.stream());
    if (coverage.parsed() + coverage.partial() == 0) {
      return coverage.failed() > 0 ? Status.FAILED : Status.SKIPPED;
    }
    return coverage.failed() + coverage.partial() > 0 ? Status.PARTIAL : Status.PARSED;
  }

  private void statement(Step step) {
    Action action = step.action();
    Effects effects = Objects.requireNonNull(tracing.effects.get(step));
    if (action instanceof Action.Failed failed) {
      Asset target =
          failed.target() == null ? null : tracing.catalog.find(failed.target(), step).asset();
      Problem problem = failed.problem();
      failure(
          step,
          new Problem(
              problem.code(),
              problem.message(),
              problem.span(),
              target == null ? null : target.qualifiedName()),
          salvage.of(step, failed));
    } else if (action instanceof Action.Use use && use.kind() == Action.Use.Kind.CLONE) {
      schemaClone(step);

    } else if (action instanceof Definition.Routine routine) {
      routine(step, routine);
    } else if (action instanceof Definition.RunAfter after) {
      runsAfter(
          step,
          tracing.catalog.routines().named(after.task(), RoutineKind.TASK, 0, step.place()),
          after.after());
      outcome(Status.PARSED, "ALTER TASK", null, step.span(), null);
    } else if (effects.remark() != null) {
      Effects.Remark remark = effects.remark();
      outcome(
          remark.reason() == null ? Status.PARSED : Status.SKIPPED,
          remark.kind(),
          remark.reason(),
          step.span(),
          null,
          action instanceof Action.Skipped skipped ? skipped.disabled() : null);
    } else {
      resolved(effects);
    }
  }

  private void schemaClone(Step step) {
    Problem problem =
        new Problem(
            ProblemCode.UNSUPPORTED_SYNTAX,
            "the tables that a clone of a schema or database copies are not traced;"
                + " clone them one by one to link them to their sources",
            step.span());
    diagnostics.add(problem, step.fingerprint(), null, routineKey(step));
    outcome(Status.PARTIAL, "CLONE", problem.message(), step.span(), null);
  }

  private void failure(Step step, Problem problem, @Nullable Effects salvaged) {
    String key = null;
    if (salvaged != null) {
      Node.Operation operation = operation(salvaged, Status.FAILED, false);
      operations.add(operation);
      key = operation.key();
      new EdgeWriter(this, key, salvaged).write(false);
    }
    diagnostics.add(
        problem, step.fingerprint(), null, routineKey(step), step.span().nodeEvidence());
    outcome(Status.FAILED, "STATEMENT", problem.message(), step.span(), key);
  }

  private void routine(Step step, Definition.Routine routine) {
    String kind = "CREATE " + routine.kind().name();
    if (routine.language() != null) {
      String reason =
          "the body is in "
              + routine.language()
              + ", which is not read; what it reads and writes is missing";
      diagnostics.add(
          new Problem(ProblemCode.FOREIGN_LANGUAGE, reason, routine.name().span()),
          step.fingerprint(),
          null,
          tracing.catalog.routines().of(bodyOf(step)).key());
      outcome(Status.SKIPPED, kind, reason, step.span(), null);
      return;
    }
    if (!routine.after().isEmpty() && !tracing.catalog.routines().isSuperseded(bodyOf(step))) {
      runsAfter(
          step,
          new Routine.Match(List.of(tracing.catalog.routines().of(bodyOf(step))), null),
          routine.after());
    }
    boolean macro = routine.kind() == RoutineKind.MACRO && routine.body().isEmpty();
    outcome(
        macro ? Status.SKIPPED : Status.PARSED,
        kind,
        macro ? "a macro is traced where it is used" : null,
        step.span(),
        null);
  }

  private Body bodyOf(Step header) {
    return outline.bodies().stream()
        .filter(body -> body.header().equals(header))
        .findFirst()
        .orElseThrow();
  }

  private void runsAfter(Step step, Routine.Match tasks, List<Name> predecessors) {
    for (Routine task : tasks.routines()) {
      for (Name name : predecessors) {
        Routine.Match match =
            tracing.catalog.routines().named(name, RoutineKind.TASK, 0, step.place());
        for (Routine before : match.routines()) {
          touched.add(task);
          touched.add(before);
          String identity = task.key() + " " + before.key();
          if (repeats.merge(identity, 1, Integer::sum) == 1) {
            edges.add(
                new Edge(
                    EdgeType.RUNS_AFTER,
                    new Edge.Owner(workspace, null, Fingerprint.of(workspace + "/" + path)),
                    Fingerprint.of(identity),
                    task.key(),
                    before.key(),
                    match.basis(),
                    Detail.NONE,
                    name.span().edgeEvidence()));
          }
        }
      }
    }
  }

  private void resolved(Effects effects) {
    Step step = effects.step();
    Footprint findings = effects.footprint();
    boolean superseded = tracing.catalog.isSuperseded(step);
    List<Problem> found = new ArrayList<>(step.problems());
    found.addAll(findings.problems());
    found.addAll(Stream.ofNullable(conflicts.get(step)).toList());
    found.addAll(Stream.ofNullable(fields.problem(step)).toList());
    found.addAll(UnknownRoutines.in(effects));
    List<Problem> problems = superseded ? List.of() : Diagnostics.distinct(found);
    String kind = effects.kind().name();
    Problem worst =
        problems.stream()
            .min(Comparator.comparing(problem -> problem.code().severity()))
            .orElse(null);
    boolean idle =
        effects.writes().isEmpty()
            && findings.reads().isEmpty()
            && findings.calls().stream().allMatch(call -> call.match().routines().isEmpty())
            && findings.uses().isEmpty();
    if (worst != null
        && worst.code().severity() == ProblemCode.Severity.ERROR
        && effects.writes().isEmpty()) {
      failure(step, worst, null);
    } else if (idle && worst == null) {
      boolean carries = !findings.carried().isEmpty() || effects.kind() == OperationKind.EXECUTE;
      outcome(
          carries ? Status.PARSED : Status.SKIPPED,
          kind,
          carries ? null : "it reads and writes no table",
          step.span(),
          null);
    } else {
      Problem cause =
          worst == null || worst.code().severity() == ProblemCode.Severity.INFO ? null : worst;
      Node.Operation operation =
          operation(effects, cause == null ? Status.PARSED : Status.PARTIAL, superseded);
      operations.add(operation);
      new EdgeWriter(this, operation.key(), effects).write(superseded);
      problems.forEach(
          problem ->
              diagnostics.add(problem, step.fingerprint(), operation.key(), operation.routine()));
      outcome(
          operation.status(),
          kind,
          cause == null ? null : cause.message(),
          step.span(),
          operation.key());
    }
  }

  /**
   * A definition is known by what it defines. Any other statement is known by its tokens too, as
   * several may write one table. So is a failed one, which must not replace what is stored of it.
   */
  private Node.Operation operation(Effects effects, Status status, boolean superseded) {
    Step step = effects.step();
    Place place = step.place();
    Body body = place.body();
    String target =
        effects.writes().isEmpty() ? null : effects.writes().get(0).asset().qualifiedName();
    boolean defines =
        target != null
            && status != Status.FAILED
            && (effects.kind() == OperationKind.CREATE || step.action() instanceof Dataset);
    boolean named = target != null && effects.writes().get(0).asset().kind() != AssetKind.RESULT;
    String fingerprint = Fingerprint.hex(step.fingerprint());
    String key =
        Naming.key(
            "operation",
            List.of(
                workspace,
                path,
                body == null ? "" : tracing.catalog.routines().of(body).qualifiedName(),
                Terms.of(effects.kind()),
                named ? Objects.requireNonNull(target) : "",
                defines ? "" : fingerprint));
    int repeat = repeats.merge(key, 1, Integer::sum);
    Fragment.Logged logged = step.logged();
    return new Node.Operation(
        repeat == 1 ? key : key + "/" + repeat,
        effects.kind(),
        target,
        step.method(),
        status,
        place.dialect().id(),
        workspace,
        place.job(),
        place.session(),
        routineKey(step),
        step.guard() == null ? null : step.guard().condition(),
        superseded,
        fingerprint,
        step.span().nodeEvidence(),
        // To define a routine is not to run its body.
        logged == null || body != null ? null : logged.runs(),
        null);
  }

  private @Nullable String routineKey(Step step) {
    Body body = step.place().body();
    return body == null ? null : tracing.catalog.routines().of(body).key();
  }

  private void outcome(
      Status status, String kind, @Nullable String reason, Span span, @Nullable String operation) {
    outcome(status, kind, reason, span, operation, null);
  }

  private void outcome(
      Status status,
      String kind,
      @Nullable String reason,
      Span span,
      @Nullable String operation,
      @Nullable Disabled disabled) {
    SourceText source = span.text().source();
    int start = span.sourceStart();
    outcomes.add(
        new Outcome(
            status,
            kind,
            reason,
            source.fileLine(start).line(),
            source.fileLine(Math.max(start, span.sourceEnd() - 1)).line(),
            operation,
            disabled));
  }
}
