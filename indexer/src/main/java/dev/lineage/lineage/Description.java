package dev.lineage.lineage;

import dev.lineage.catalog.Column;
import dev.lineage.graph.FlowKind;
import dev.lineage.graph.Notes;
import dev.lineage.resolve.Flow;
import dev.lineage.source.Problem;
import dev.lineage.source.ProblemCode;
import dev.lineage.typing.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a query gives.
 *
 * @param problems what could not be resolved
 * @param qualifiedSql the query with every column tied to its table, stars expanded and outputs
 *     aliased
 */
public record Description(List<Output> columns, List<Problem> problems, String qualifiedSql) {

  /**
   * One output column.
   *
   * @param sources the qualified names of what it comes from
   * @param notes what a plain copy inherits
   * @param copy whether it is its sources unchanged
   */
  public record Output(
      String name, @Nullable String type, List<String> sources, Notes notes, boolean copy) {}

  static Description of(Effects query, List<Effects> workspace, String qualifiedSql) {
    Map<Column, List<Flow>> definitions = new HashMap<>();
    workspace.forEach(
        effects ->
            effects
                .writes()
                .forEach(
                    write ->
                        write.fillings.forEach(
                            filling ->
                                definitions
                                    .computeIfAbsent(filling.column(), unused -> new ArrayList<>())
                                    .addAll(filling.value().flows()))));
    List<Output> outputs = new ArrayList<>();
    for (Write write : query.writes()) {
      for (Write.Filling filling : write.fillings) {
        List<Flow> flows = filling.value().flows();
        List<String> sources =
            flows.stream().map(flow -> flow.origin().toString()).distinct().toList();
        String type = filling.value().type();
        boolean copy =
            !flows.isEmpty() && flows.stream().allMatch(flow -> flow.kind() == FlowKind.IDENTITY);
        outputs.add(
            new Output(
                filling.column().name(),
                Types.NULL.equals(type) ? null : type,
                sources,
                inherited(flows, definitions, new HashSet<>()),
                copy));
      }
    }
    List<Problem> problems =
        Diagnostics.distinct(query.findings().whole().problems()).stream()
            .filter(problem -> problem.code().severity() != ProblemCode.Severity.INFO)
            .toList();
    return new Description(outputs, problems, qualifiedSql);
  }

  /** The notes of the one column that these flows copy, over those that it inherits in turn. */
  private static Notes inherited(
      List<Flow> flows, Map<Column, List<Flow>> definitions, Set<Column> seen) {
    boolean single =
        flows.stream().map(Flow::origin).distinct().count() == 1
            && flows.stream().allMatch(flow -> flow.kind() == FlowKind.IDENTITY);
    if (!single || !(flows.get(0).origin() instanceof Column column) || !seen.add(column)) {
      return Notes.NONE;
    }
    Notes own = column.node(column.asset().layout(null).entry(column.id()), null).notes();
    return inherited(definitions.getOrDefault(column, List.of()), definitions, seen).with(own);
  }
}
