package dev.lineage.flow.assemble;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.flow.interpret.Footprint;
import dev.lineage.model.AssetKind;
import dev.lineage.semantic.catalog.Routine;
import dev.lineage.semantic.resolve.Findings;
import java.util.List;

/**
 * A statement that only calls a routine with no body would seem to be traced, and shows nothing.
 */
final class UnknownRoutines {
  private UnknownRoutines() {}

  static List<Problem> in(Effects effects) {
    Footprint footprint = effects.footprint();
    if (footprint.calls().isEmpty()
        || !footprint.reads().isEmpty()
        || effects.writes().stream().anyMatch(write -> write.asset().kind() != AssetKind.RESULT)) {
      return List.of();
    }
    return footprint.calls().stream()
        .filter(call -> !call.match().routines().isEmpty() && call.match().bodies().isEmpty())
        .map(UnknownRoutines::problem)
        .toList();
  }

  private static Problem problem(Findings.Call call) {
    Routine routine = call.match().routines().get(0);
    return new Problem(
        ProblemCode.UNKNOWN_ROUTINE,
        routine.qualifiedName()
            + " is not defined in the workspace, so what it reads and writes is missing; add its"
            + " definition, or pull it from the database",
        call.span(),
        routine.qualifiedName());
  }
}
