package dev.lineage.query;

import dev.lineage.query.Step.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One breadth-first search of a subgraph, over the edges that pass a test. */
final class Search {
  private final Subgraph graph;
  private final Walk.Options options;
  private final Predicate<Flow> trusted;
  private final Map<Place, Integer> hops = new LinkedHashMap<>();
  private final Map<Place, Step> firstSteps = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private final Set<Place> cutShort = new HashSet<>();

  Search(Subgraph graph, Item start, Walk.Options options, Predicate<Flow> trusted) {
    this.graph = graph;
    this.options = options;
    this.trusted = trusted;
    for (Item column : start.isColumn() ? List.of(start) : graph.columns(start)) {
      hops.put(new Place(column, Effect.VALUE), 0);
    }
    if (!start.isColumn() || options.direction() == Direction.UPSTREAM) {
      hops.put(new Place(graph.item(start.asset()), Effect.ROWS), 0);
    }
    Deque<Place> queue = new ArrayDeque<>(hops.keySet());
    while (!queue.isEmpty()) {
      visit(queue.remove(), queue);
    }
  }

  private void visit(Place place, Deque<Place> queue) {
    int distance = hops(place);
    for (Step step : options.hideTemporary() ? folded(place) : direct(place)) {
      if (!hops.containsKey(step.to())) {
        if (options.depth() > 0 && distance == options.depth()) {
          cutShort.add(place);
          continue;
        }
        hops.put(step.to(), distance + 1);
        firstSteps.put(step.to(), step);
        queue.add(step.to());
      }
      if (options.depth() == 0 || distance < options.depth()) {
        steps.add(step);
      }
    }
  }

  private List<Step> direct(Place place) {
    boolean down = options.direction() == Direction.DOWNSTREAM;
    Item item = place.item();
    boolean byValue = place.effect() == Effect.VALUE;
    List<Step> next = new ArrayList<>();
    for (Flow flow : graph.onward(item.key())) {
      Effect effect = byValue && flow.carriesValue() ? Effect.VALUE : Effect.ROWS;
      // Upstream, what decides a column's rows is found from its asset.
      if ((down || effect == place.effect()) && trusted.test(flow)) {
        next.add(step(place, flow, down ? flow.target() : flow.source(), effect));
      }
    }
    if (down && byValue && item.isColumn()) {
      // An exposure names no columns, so it may show any column of what it reads.
      for (Flow flow : graph.onward(item.asset())) {
        if (graph.item(flow.target()).isExposure() && trusted.test(flow)) {
          next.add(step(place, flow, flow.target(), Effect.VALUE));
        }
      }
    }
    return next;
  }

  private Step step(Place from, Flow flow, String to, Effect effect) {
    return new Step(from, new Place(graph.item(to), effect), List.of(flow), List.of());
  }

  /** The steps to what lasts, directly or through any number of temporaries. */
  private List<Step> folded(Place place) {
    List<Step> lasting = new ArrayList<>();
    Set<Place> passed = new HashSet<>(Set.of(place));
    Deque<Step> queue = new ArrayDeque<>(direct(place));
    while (!queue.isEmpty()) {
      Step step = queue.remove();
      if (!step.to().item().temporary()) {
        lasting.add(step);
      } else if (passed.add(step.to())) {
        direct(step.to()).forEach(next -> queue.add(step.then(next)));
      }
    }
    return lasting;
  }

  /** Every place, nearest first. Those where the search began are among them. */
  Set<Place> places() {
    return hops.keySet();
  }

  int hops(Place place) {
    return Objects.requireNonNull(hops.get(place));
  }

  /** The step by which a place was first reached; null where the search began. */
  @Nullable Step firstStep(Place place) {
    return firstSteps.get(place);
  }

  List<Step> steps() {
    return steps;
  }

  /** The places at the depth limit that lead to something beyond it. */
  Set<Place> cutShort() {
    return cutShort;
  }
}
