package dev.lineage.lineage;

import dev.lineage.catalog.Origin;
import dev.lineage.resolve.Findings;
import dev.lineage.resolve.Flow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the workspace's calls pass to each parameter, followed back through the callers' own
 * parameters.
 */
final class Arguments {
  private final Map<Origin.Parameter, List<Flow>> passed = new HashMap<>();
  private final Map<Origin.Parameter, List<Flow>> traced = new ConcurrentHashMap<>();

  Arguments(List<Effects> all) {
    for (Effects effects : all) {
      for (Findings.Call call :
          effects.step().mentions().functions().isEmpty()
              ? List.<Findings.Call>of()
              : effects.findings().whole().calls()) {
        call.arguments()
            .forEach(
                (parameter, value) ->
                    passed
                        .computeIfAbsent(parameter, unused -> new ArrayList<>())
                        .addAll(value.flows()));
      }
    }
  }

  /** The flows from columns and assets that reach a parameter. */
  List<Flow> of(Origin.Parameter parameter) {
    return traced.computeIfAbsent(parameter, this::trace);
  }

  private List<Flow> trace(Origin.Parameter start) {
    List<Flow> found = new ArrayList<>();
    Set<Origin> seen = new HashSet<>(Set.of(start));
    Deque<Flow> pending = new ArrayDeque<>(passed.getOrDefault(start, List.of()));
    while (!pending.isEmpty()) {
      Flow flow = pending.remove();
      if (!(flow.origin() instanceof Origin.Parameter parameter)) {
        found.add(flow);
      } else if (seen.add(parameter)) {
        passed
            .getOrDefault(parameter, List.of())
            .forEach(argument -> pending.add(flow.after(argument)));
      }
    }
    return Flow.distinct(found);
  }
}
