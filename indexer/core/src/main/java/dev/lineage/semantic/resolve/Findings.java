package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Problem;
import dev.lineage.base.Span;
import dev.lineage.model.FlowKind;
import dev.lineage.model.Node;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a part of a statement reads, uses and computes. A CTE's count only once something includes
 * them.
 */
public final class Findings {

  /**
   * An asset that is read.
   *
   * @param reader the statement that read a temporary, once its value has left that statement
   */
  public record Read(Asset asset, Span span, @Nullable String basis, @Nullable Step reader) {
    public Read(Asset asset, Span span, @Nullable String basis) {
      this(asset, span, basis, null);
    }

    public Origin origin() {
      return reader == null ? asset : new Origin.Earlier(asset, reader);
    }
  }

  /** A comparison with a value, both as written. */
  public record Comparison(String operator, String value) {}

  /** A direct reference to a column. */
  public record Use(
      Column column,
      Role role,
      Span span,
      @Nullable Comparison comparison,
      @Nullable String basis) {}

  /** Something that decides which rows there are. */
  public record Influence(
      Origin origin,
      @Nullable String field,
      Reach reach,
      Role role,
      Span span,
      @Nullable Comparison comparison,
      long meaning,
      @Nullable String basis) {
    /** Whether it stands for whatever filtered a procedure's argument. */
    public boolean isPassed() {
      return origin instanceof Origin.Parameter parameter && parameter.takesFilters();
    }

    /** The same, by way of a flow into its origin. */
    public Influence from(Flow source) {
      return new Influence(
          source.origin(),
          source.parameterField(),
          source.reach(),
          role,
          isPassed() ? Objects.requireNonNullElse(source.site(), span) : span,
          source.kind() == FlowKind.IDENTITY ? comparison : null,
          meaning,
          basis == null ? source.basis() : basis);
    }

    /** The flow from its origin, or from those fields of it that are tested. */
    public Flow flow() {
      return Flow.from(origin).reading(field, reach);
    }
  }

  /** An equality between two relations' columns. */
  public record Join(Column left, Column right, String type, Span span, @Nullable String basis) {}

  /** An aggregate or a ratio. */
  public record Metric(
      Node.Metric.Kind kind,
      @Nullable String function,
      @Nullable String argument,
      @Nullable String alias,
      long meaning,
      Span span,
      List<Flow> flows) {}

  /** A call, with what it passes to each parameter of the definitions that it runs. */
  public record Call(Routine.Match match, Span span, Map<Origin.Parameter, Value> arguments) {}

  final List<Read> reads = new ArrayList<>();
  final List<Use> uses = new ArrayList<>();
  final List<Influence> influences = new ArrayList<>();
  final List<Join> joins = new ArrayList<>();
  final List<Metric> metrics = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final List<Problem> problems = new ArrayList<>();

  /** What was read by other statements, whose values arrive through variables and functions. */
  final List<Read> carried = new ArrayList<>();

  /** For each SELECT with a window function, the fingerprint of the rows that it runs over. */
  final List<Long> windows = new ArrayList<>(0);

  private final List<Findings> included = new ArrayList<>();
  private long rows;
  private @Nullable Long finishedRows;

  public List<Read> reads() {
    return reads;
  }

  public List<Read> carried() {
    return carried;
  }

  public List<Use> uses() {
    return uses;
  }

  public List<Influence> influences() {
    return influences;
  }

  public List<Join> joins() {
    return joins;
  }

  public List<Metric> metrics() {
    return metrics;
  }

  public List<Call> calls() {
    return calls;
  }

  public List<Long> windows() {
    return windows;
  }

  public List<Problem> problems() {
    return problems;
  }

  /** The fingerprint of all that decides the rows, in any order. */
  public long rows() {
    return rows;
  }

  /** How far the findings have come. */
  record Mark(long rows, int parts) {}

  Mark mark() {
    return new Mark(rows, included.size());
  }

  /** The fingerprint of what decides the rows of all that was resolved after a mark. */
  long rowsSince(Mark mark) {
    long since = rows - mark.rows();
    for (Findings part : included.subList(mark.parts(), included.size())) {
      if (part.finishedRows == null) {
        part.finishedRows = part.rowsSince(new Mark(0, 0));
      }
      since += part.finishedRows;
    }
    return since;
  }

  /** Resolves something that only adds columns, so that the tables it reads decide no rows. */
  public <T> T besideRows(Supplier<T> resolution) {
    Mark start = mark();
    T result = resolution.get();
    rows -= rowsSince(start);
    return result;
  }

  public void decidesRows(String how, long meaning) {
    rows += Fingerprint.mix(meaning, how);
  }

  public void include(Findings part) {
    included.add(part);
  }

  public boolean includesNothing() {
    return included.isEmpty();
  }

  public void carry(ReadTrail trail) {
    carried.addAll(trail.reads());
    influences.addAll(trail.influences());
  }

  public void influence(
      Value value, Role role, Span span, @Nullable Comparison comparison, long meaning) {
    for (int i = 0; i < value.flows().size(); i++) {
      Flow flow = value.flows().get(i);
      if (!(flow.origin().plain() instanceof Asset)) {
        influences.add(
            new Influence(
                flow.origin(),
                flow.parameterField(),
                flow.reach(),
                role,
                span,
                comparison,
                meaning,
                flow.basis()));
      }
    }
  }

  /** These findings together with all that they include, each part once. */
  public Findings whole() {
    if (included.isEmpty()) {
      return this;
    }
    Findings whole = new Findings();
    addTo(whole, new HashSet<>());
    return whole;
  }

  private void addTo(Findings whole, Set<Findings> seen) {
    if (!seen.add(this)) {
      return;
    }
    included.forEach(part -> part.addTo(whole, seen));
    whole.reads.addAll(reads);
    whole.uses.addAll(uses);
    whole.influences.addAll(influences);
    whole.joins.addAll(joins);
    whole.metrics.addAll(metrics);
    whole.calls.addAll(calls);
    whole.problems.addAll(problems);
    whole.carried.addAll(carried);
    whole.windows.addAll(windows);
    whole.rows += rows;
  }
}
