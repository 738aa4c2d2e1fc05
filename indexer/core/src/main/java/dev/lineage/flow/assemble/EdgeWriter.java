package dev.lineage.flow.assemble;

import dev.lineage.base.Evidence;
import dev.lineage.base.Fingerprint;
import dev.lineage.base.Span;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.flow.interpret.Filling;
import dev.lineage.flow.interpret.Footprint;
import dev.lineage.flow.interpret.Written;
import dev.lineage.model.AssetKind;
import dev.lineage.model.Corroboration;
import dev.lineage.model.Detail;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.Node;
import dev.lineage.model.OperationKind;
import dev.lineage.model.Role;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.outline.Step;
import dev.lineage.semantic.resolve.Findings;
import dev.lineage.semantic.resolve.Flow;
import dev.lineage.semantic.resolve.Value;
import dev.lineage.sql.ir.Dataset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns one statement's effects into edges, each with its evidence and a key that outlasts edits
 * elsewhere.
 */
final class EdgeWriter {
  private final FileAssembler file;
  private final String operation;
  private final @Nullable String statementBasis;
  private final long operationHash;

  private final Map<Span, Evidence> evidences;
  private final Function<Span, Evidence> quoting = this::evidence;
  private final HashCounts seen;
  private final Effects effects;

  /** Where the masked edges stand among the file's, since a raw one of the same evidence wins. */
  private final Map<Long, Integer> maskedEdges = new HashMap<>();

  EdgeWriter(FileAssembler file, String operation, Effects effects) {
    this.effects = effects;
    statementBasis = effects.step().basis();
    int expected = effects.footprint().uses().size() + effects.footprint().influences().size();
    seen = new HashCounts(2 * expected);
    evidences = new HashMap<>(expected + 8);
    this.file = file;
    this.operation = operation;
    operationHash = Fingerprint.of(operation);
  }

  /** A definition that a later one replaces keeps its WRITES alone. */
  void write(boolean superseded) {
    Footprint findings = effects.footprint();
    Step step = effects.step();
    Asset dataset =
        step.action() instanceof Dataset && !effects.writes().isEmpty()
            ? effects.writes().get(0).asset()
            : null;
    for (Findings.Read read : superseded ? List.<Findings.Read>of() : findings.reads()) {
      if (!read.asset().equals(dataset)) {
        once(EdgeType.READS, null, read.asset(), 0, read.basis(), Detail.NONE, read.span());
      }
    }
    for (Written write : effects.writes()) {
      Footprint own = write.footprint();
      Detail detail = WriteDetails.of(step, write, superseded);
      once(
          EdgeType.WRITES,
          null,
          write.asset(),
          Fingerprint.of(write.mode().name()),
          write.basis(),
          detail,
          write.span());
      if (!superseded) {
        flows(write, own, step.action() instanceof Dataset declared ? declared : null);
      }
    }
    if (!superseded) {
      usage(findings);
    }
    // What a test counts is no measure of the business.
    if (!superseded && effects.kind() != OperationKind.TEST) {
      metrics(findings);
    }
  }

  private void flows(Written write, Footprint findings, @Nullable Dataset dataset) {
    for (Findings.Read read : findings.reads()) {
      if (dataset == null || !read.asset().equals(write.asset())) {
        once(
            EdgeType.FEEDS,
            read.asset(),
            write.asset(),
            0,
            either(read.basis(), write.basis()),
            dataset != null && namesColumns(dataset, read) ? new Detail.ByColumn() : Detail.NONE,
            read.span());
      }
    }
    findings.carried().forEach(read -> feeds(read.asset(), write, read.basis(), read.span()));
    FieldEdges fields = new FieldEdges(file.fields, write, file.arguments::of);
    for (Filling filling : write.fillings()) {
      Value value = filling.value();
      Detail definition =
          new Detail.Definition(Fingerprint.hex(value.meaning()), filling.positional());
      for (Span site : value.sites().isEmpty() ? List.of(write.span()) : value.sites()) {
        each(EdgeType.DEFINES, null, filling.column(), 0, write.basis(), definition, site);
      }
      for (Flow flow :
          (value.takesParameters() ? value.given(file.arguments::of) : value).flows()) {
        Span site = Objects.requireNonNullElse(flow.site(), write.span());
        Detail mapping =
            Mappings.of(
                flow, flow.path(), fields.between(flow.origin(), filling.column()), quoting);
        each(
            EdgeType.MAPS_TO,
            flow.origin(),
            filling.column(),
            0,
            either(flow.basis(), write.basis()),
            mapping,
            site);
        feeds(flow.origin(), write, flow.basis(), site);
      }
    }
    fields.ways().forEach(way -> field(way, write));
    for (Findings.Influence influence : file.arguments.withPassed(findings.influences())) {
      if (influence.origin() instanceof Origin.Parameter) {
        file.arguments.of(influence.flow()).stream()
            .map(Flow::origin)
            .filter(Column.class::isInstance)
            .forEach(column -> influences(column, influence, write, fields));
      } else {
        influences(influence.origin(), influence, write, fields);
      }
    }
  }

  private void influences(
      Origin origin, Findings.Influence influence, Written write, FieldEdges fields) {
    Detail detail =
        usage(
            influence.role(),
            influence.comparison(),
            Fingerprint.hex(influence.meaning()),
            fields.tested(origin, influence));
    each(
        EdgeType.INFLUENCES,
        origin,
        write.asset(),
        influence.role().fingerprint(),
        either(influence.basis(), write.basis()),
        detail,
        influence.span());
    feeds(origin, write, influence.basis(), influence.span());
  }

  private static boolean namesColumns(Dataset dataset, Findings.Read read) {
    return dataset.asset() == AssetKind.EXPOSURE
        && dataset.parents().stream().noneMatch(parent -> parent.span().equals(read.span()));
  }

  private void field(FieldEdges.Way way, Written write) {
    FieldEdges.Ends ends = way.ends();
    file.touched.add(way.flow().origin());
    long identity =
        Fingerprint.mix(
            Fingerprint.mix(Fingerprint.of(ends.from()), ends.to()),
            EdgeType.FIELD_MAPS_TO.fingerprint());
    add(
        EdgeType.FIELD_MAPS_TO,
        Fingerprint.mix(identity, seen.add(identity)),
        ends.from(),
        ends.to(),
        either(way.flow().basis(), write.basis()),
        Mappings.of(way.flow(), null, way.fields(), quoting),
        evidence(ends.site()));
  }

  /** FEEDS follows values that arrive through variables, parameters and routines, too. */
  private void feeds(Origin origin, Written write, @Nullable String basis, Span span) {
    Asset source = origin instanceof Column column ? column.asset() : (Asset) origin;
    if (!source.equals(write.asset())) {
      once(
          EdgeType.FEEDS,
          source,
          write.asset(),
          0,
          either(basis, write.basis()),
          Detail.NONE,
          span);
    }
  }

  private void usage(Footprint findings) {
    for (Findings.Use use : findings.uses()) {
      Findings.Comparison comparison = use.comparison();
      long variant = use.role().fingerprint();
      variant =
          comparison == null
              ? variant
              : Fingerprint.mix(
                  Fingerprint.mix(variant, comparison.operator()), comparison.value());
      once(
          EdgeType.USES,
          null,
          use.column(),
          variant,
          use.basis(),
          usage(use.role(), comparison, null, List.of()),
          use.span());
    }
    for (Findings.Join join : findings.joins()) {
      once(
          EdgeType.JOINS,
          join.left(),
          join.right(),
          Fingerprint.of(join.type()),
          join.basis(),
          new Detail.Join(join.type()),
          join.span());
    }
    for (Findings.Call call : findings.calls()) {
      for (Routine routine : call.match().routines()) {
        file.touched.add(routine);
        long identity =
            Fingerprint.mix(Fingerprint.of(routine.key()), EdgeType.CALLS.fingerprint());
        if (seen.isFirst(identity)) {
          add(
              EdgeType.CALLS,
              identity,
              operation,
              routine.key(),
              call.match().basis(),
              Detail.NONE,
              evidence(call.span()));
        }
      }
    }
  }

  private void metrics(Footprint findings) {
    // One that HAVING or ORDER BY repeats is the output's metric again.
    for (Findings.Metric metric : findings.metrics()) {
      if (metric.alias() != null) {
        metric(metric);
      }
    }
    for (Findings.Metric metric : findings.metrics()) {
      if (metric.alias() == null && !seen.has(metric.meaning())) {
        metric(metric);
      }
    }
  }

  private void metric(Findings.Metric metric) {
    long identity =
        Fingerprint.mix(
            metric.meaning(),
            Objects.requireNonNullElse(metric.alias(), "").toLowerCase(Locale.ROOT));
    seen.add(metric.meaning());
    if (!seen.isFirst(identity)) {
      return;
    }
    String key = "metric://" + Fingerprint.hex(operationHash) + Fingerprint.hex(identity);
    Evidence evidence = evidence(metric.span());
    file.metrics.add(
        new Node.Metric(
            key,
            metric.kind(),
            metric.function(),
            metric.argument(),
            metric.alias(),
            Fingerprint.hex(metric.meaning()),
            Corroboration.UNCHECKED,
            file.workspace,
            evidence));
    add(EdgeType.COMPUTES, identity, operation, key, null, Detail.NONE, evidence);
    for (Flow flow : metric.flows()) {
      if (flow.origin().plain() instanceof Column column
          && seen.isFirst(Fingerprint.mix(identity, column.hash()))) {
        add(
            EdgeType.USES,
            Fingerprint.mix(identity, column.hash()),
            key,
            end(column),
            flow.basis(),
            usage(Role.SELECT, null, null, List.of()),
            evidence);
      }
    }
  }

  private static Detail usage(
      Role role,
      Findings.@Nullable Comparison comparison,
      @Nullable String fingerprint,
      List<String> fields) {
    return new Detail.Usage(
        role,
        comparison == null ? null : comparison.operator(),
        comparison == null ? null : comparison.value(),
        fingerprint,
        fields);
  }

  private static @Nullable String either(@Nullable String basis, @Nullable String other) {
    return basis == null ? other : basis;
  }

  /** One edge, however often the statement says it. A missing end is the operation. */
  private void once(
      EdgeType type,
      @Nullable Origin from,
      Origin to,
      long variant,
      @Nullable String basis,
      Detail detail,
      Span span) {
    long identity = identity(type, from, to, variant);
    if (seen.isFirst(identity)) {
      add(type, identity, end(from), end(to), basis, detail, evidence(span));
    }
  }

  /** One edge for each piece of evidence. */
  private void each(
      EdgeType type,
      @Nullable Origin from,
      Origin to,
      long variant,
      @Nullable String basis,
      Detail detail,
      Span span) {
    long identity = identity(type, from, to, variant);
    Evidence evidence = evidence(span);
    Evidence.Bytes bytes = evidence.bytes();
    long place =
        bytes == null
            ? Fingerprint.mix(evidence.startLine(), evidence.sql())
            : Fingerprint.mix(bytes.start(), bytes.end());
    long piece = Fingerprint.mix(identity, place);
    boolean masked = detail instanceof Detail.Mapping mapping && mapping.masking();
    if (seen.isFirst(piece)) {
      if (masked) {
        maskedEdges.put(piece, file.edges.size());
      }
      add(
          type,
          Fingerprint.mix(identity, seen.add(identity)),
          end(from),
          end(to),
          basis,
          detail,
          evidence);
    } else if (!masked && maskedEdges.containsKey(piece)) {
      int index = maskedEdges.remove(piece);
      Edge first = file.edges.get(index);
      file.edges.set(
          index,
          new Edge(
              type,
              operationHash,
              first.identity(),
              first.from(),
              first.to(),
              file.workspace,
              operation,
              either(basis, statementBasis),
              detail,
              evidence));
    }
  }

  private long identity(EdgeType type, @Nullable Origin from, Origin to, long variant) {
    return Fingerprint.mix(
        Fingerprint.mix(Fingerprint.mix(variant, type.fingerprint()), hash(from)), hash(to));
  }

  private long hash(@Nullable Origin origin) {
    return origin instanceof Column column
        ? column.hash()
        : origin instanceof Asset asset ? asset.hash() : operationHash;
  }

  private String end(@Nullable Origin origin) {
    if (origin instanceof Column column) {
      file.touched.add(column);
      return column.key();
    } else if (origin instanceof Asset asset) {
      file.touched.add(asset);
      return asset.key();
    }
    return operation;
  }

  private Evidence evidence(Span span) {
    return evidences.computeIfAbsent(span, Span::edgeEvidence);
  }

  private void add(
      EdgeType type,
      long identity,
      String from,
      String to,
      @Nullable String basis,
      Detail detail,
      Evidence evidence) {
    file.edges.add(
        new Edge(
            type,
            operationHash,
            identity,
            from,
            to,
            file.workspace,
            operation,
            either(basis, statementBasis),
            detail,
            evidence));
  }
}
