package dev.lineage.flow.link;

import dev.lineage.base.Lists;
import dev.lineage.base.Span;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.resolve.Findings;
import dev.lineage.semantic.resolve.Flow;
import dev.lineage.semantic.resolve.Reach;
import dev.lineage.semantic.resolve.Value;
import dev.lineage.sql.dialect.Semantics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the workspace's calls pass to each parameter, followed back through the callers' own
 * parameters.
 */
public final class PassedArguments {
  /** A parameter, or one field of it. */
  private record Way(Origin parameter, List<String> names) {
    Flow flow() {
      Flow flow = Flow.from(parameter);
      for (String name : names) {
        flow = flow.stepping(name);
      }
      return flow;
    }
  }

  /** Routines that pass fields of their parameters round a cycle would name fields without end. */
  private static final int MOST_FIELDS = 200;

  private record Passing(Flow flow, Way to) {}

  private record Source(Origin origin, @Nullable Span site, boolean masked, Reach reach) {}

  private final Map<Origin, List<Value>> passed = new HashMap<>();
  private final Map<Way, Map<Source, Flow>> known = new HashMap<>();

  public PassedArguments(List<Effects> all) {
    for (Effects effects : all) {
      for (Findings.Call call :
          effects.step().mentions().functions().isEmpty()
                  && !effects.step().place().follows(Semantics.PACKAGE_NAMES)
              ? List.<Findings.Call>of()
              : effects.footprint().calls()) {
        call.arguments()
            .forEach(
                (parameter, value) ->
                    passed.computeIfAbsent(parameter, unused -> new ArrayList<>()).add(value));
      }
    }
  }

  /** A flow from a parameter, continued back to the columns and assets that reach it. */
  public synchronized List<Flow> of(Flow start) {
    List<Flow> found = new ArrayList<>();
    for (Reach.Part part : start.reach().parts()) {
      Way way = new Way(start.origin(), part.names());
      if (!known.containsKey(way)) {
        follow(way);
      }
      sources(way).stream().map(start.beyond(part)::after).forEach(found::add);
    }
    return Flow.distinct(found);
  }

  /** Each filter that stands for an argument's gives way to those that the calls pass. */
  public List<Findings.Influence> withPassed(List<Findings.Influence> filters) {
    if (!Lists.any(filters, Findings.Influence::isPassed)) {
      return filters;
    }
    Set<Findings.Influence> passedOn = new LinkedHashSet<>();
    List<Findings.Influence> all = new ArrayList<>(filters.size());
    for (Findings.Influence filter : filters) {
      if (filter.isPassed()) {
        of(filter.flow()).forEach(flow -> passedOn.add(filter.from(flow)));
      } else {
        all.add(filter);
      }
    }
    all.addAll(passedOn);
    return all;
  }

  private Collection<Flow> sources(Way way) {
    return Objects.requireNonNull(known.get(way)).values();
  }

  /** Answers for a parameter and all that reach it at once, so that no call is followed twice. */
  private void follow(Way start) {
    Map<Way, List<Passing>> onwards = new LinkedHashMap<>();
    Deque<Passing> news = new ArrayDeque<>();
    Map<Origin, Integer> fields = new HashMap<>();
    Deque<Way> pending = new ArrayDeque<>(List.of(start));
    known.put(start, new LinkedHashMap<>());
    while (!pending.isEmpty()) {
      Way way = pending.remove();
      for (Value argument : passed.getOrDefault(way.parameter(), List.of())) {
        for (Flow flow : argument.into(way.flow())) {
          if (!(flow.origin() instanceof Origin.Parameter)) {
            news.add(new Passing(flow, way));
            continue;
          }
          for (Reach.Part part : flow.reach().parts()) {
            boolean narrow =
                way.names().isEmpty()
                    || fields.merge(flow.origin(), 1, Integer::sum) <= MOST_FIELDS;
            Way next = new Way(flow.origin(), narrow ? part.names() : List.of());
            onwards
                .computeIfAbsent(next, unused -> new ArrayList<>())
                .add(new Passing(narrow ? flow.beyond(part) : flow.beyond(part).used(), way));
            if (known.putIfAbsent(next, new LinkedHashMap<>()) == null) {
              pending.add(next);
            }
          }
        }
      }
    }
    onwards.forEach((way, next) -> sources(way).forEach(source -> passOn(source, next, news)));
    while (!news.isEmpty()) {
      Passing arrival = news.remove();
      Flow flow = arrival.flow();
      if (Objects.requireNonNull(known.get(arrival.to()))
              .putIfAbsent(
                  new Source(flow.origin(), flow.site(), flow.masked(), flow.reach()), flow)
          == null) {
        passOn(flow, onwards.getOrDefault(arrival.to(), List.of()), news);
      }
    }
  }

  private static void passOn(Flow source, List<Passing> onwards, Deque<Passing> news) {
    onwards.forEach(next -> news.add(new Passing(next.flow().after(source), next.to())));
  }
}
