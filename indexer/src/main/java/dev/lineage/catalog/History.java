package dev.lineage.catalog;

import dev.lineage.graph.AssetKind;
import dev.lineage.graph.Method;
import dev.lineage.ir.Definition;
import dev.lineage.outline.Guard;
import dev.lineage.outline.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that give or change one asset's layout, replayed as far as their order is known.
 */
final class History {
  private static final int MOST_CITED = 5;

  /** A CREATE, ALTER or DROP. The layout of one that creates from a query is settled later. */
  private static final class Event {
    final Step step;
    final Order.Moment moment;
    final Change change;
    final boolean derived;
    volatile @Nullable Layout layout;

    Event(Step step, Order.Moment moment, Change change, @Nullable Layout layout) {
      this.step = step;
      this.moment = moment;
      this.change = change;
      this.derived = change.creates() && layout == null;
      this.layout = layout;
    }

    boolean topLevel() {
      return step.method() == Method.SQL || step.method() == Method.DBT;
    }
  }

  enum Change {
    CREATE,
    CREATE_IF_ABSENT,
    ALTER,
    DROP;

    boolean creates() {
      return this == CREATE || this == CREATE_IF_ABSENT;
    }
  }

  /** Where a thread has got to: its last CREATE that counts, and the layout since. */
  private record State(Event creation, Layout layout) {}

  private final Asset asset;
  private final List<Event> events = new ArrayList<>(0);
  private @Nullable Order order;
  private @Nullable Layout catalogued;
  private volatile @Nullable Layout overall;

  History(Asset asset) {
    this.asset = asset;
  }

  /** Events of one thread are added in their order. */
  void add(Step step, Order known, Change change, @Nullable Layout layout) {
    order = known;
    events.add(new Event(step, known.of(step), change, layout));
  }

  void catalogue(Layout layout) {
    catalogued = catalogued == null ? layout : catalogued;
  }

  synchronized void settle(Step declaration, Layout layout) {
    for (Event event : events) {
      if (event.derived && event.step.equals(declaration)) {
        event.layout = layout;
      }
    }
    overall = null;
  }

  boolean adds(String column) {
    return events.stream()
        .anyMatch(
            event ->
                event.change == Change.ALTER
                    && altered(Layout.UNKNOWN, event).entry(column) != null);
  }

  List<Step> awaited(@Nullable Step reader) {
    List<Event> earlier = before(reader);
    List<Event> seen =
        earlier.stream().anyMatch(event -> event.change.creates()) ? earlier : events;
    List<Step> awaited = new ArrayList<>(0);
    for (Event event : seen) {
      if (event.derived) {
        awaited.add(event.step);
      }
    }
    return awaited;
  }

  Layout layout(@Nullable Step reader) {
    List<Event> earlier = before(reader);
    if (earlier.stream().anyMatch(event -> event.change.creates())) {
      State state = replay(earlier, reader);
      Layout own = state == null ? Layout.UNKNOWN : state.layout();
      return catalogued == null
          ? own
          : own.complete() ? own.filledFrom(catalogued) : catalogued.filledFrom(own);
    }
    Layout known = overall;
    return known == null ? combine() : known;
  }

  private List<Event> before(@Nullable Step reader) {
    if (order == null || reader == null) {
      return List.of();
    }
    Order.Moment now = order.of(reader);
    List<Event> earlier = new ArrayList<>(0);
    for (Event event : events) {
      if (event.moment.precedes(now)) {
        earlier.add(event);
      }
    }
    return earlier;
  }

  private @Nullable State replay(List<Event> thread, @Nullable Step reader) {
    State state = null;
    boolean dropped = false;
    for (Event event : thread) {
      Layout layout = event.layout;
      if (event.change == Change.DROP) {
        dropped = true;
      } else if (event.change == Change.ALTER && state != null) {
        state = new State(state.creation(), altered(state.layout(), event));
      } else if (event.change.creates()) {
        layout = layout == null ? Layout.UNKNOWN : layout;
        state =
            state == null
                ? new State(event, layout)
                : recreated(state, event, layout, dropped, reader);
        dropped = false;
      }
    }
    return state;
  }

  private static State recreated(
      State state, Event event, Layout layout, boolean dropped, @Nullable Step reader) {
    boolean outranked = state.creation().topLevel() && !event.topLevel();
    if (!dropped && (outranked || event.change == Change.CREATE_IF_ABSENT)) {
      return state;
    }
    Guard guard = event.step.guard();
    boolean certain =
        Guard.encloses(guard, state.creation().step.guard())
            || (reader != null && Guard.encloses(guard, reader.guard()));
    return new State(
        event,
        certain || layout.hasSameColumns(state.layout())
            ? layout
            : layout.opened(null).filledFrom(state.layout()));
  }

  private Layout altered(Layout layout, Event event) {
    return event.step.action() instanceof Definition.Alter alter
        ? layout.altered(asset, alter, event.step.place().settings())
        : layout;
  }

  /** The layout for a reader that no order helps: what all threads and the catalogs agree on. */
  private synchronized Layout combine() {
    Map<Object, List<Event>> threads = new LinkedHashMap<>();
    events.forEach(
        event ->
            threads.computeIfAbsent(event.moment.thread(), unused -> new ArrayList<>()).add(event));
    List<State> ends = new ArrayList<>();
    List<Event> alterations = new ArrayList<>();
    for (List<Event> thread : threads.values()) {
      State end = replay(thread, null);
      if (end == null) {
        alterations.addAll(thread);
      } else {
        ends.add(end);
      }
    }
    if (ends.stream().anyMatch(end -> end.creation().topLevel())) {
      ends.removeIf(end -> !end.creation().topLevel());
    }
    List<Layout> layouts = new ArrayList<>();
    for (State end : ends) {
      Layout layout = end.layout();
      for (Event alteration : alterations) {
        layout = altered(layout, alteration);
      }
      layouts.add(layout);
    }
    if (catalogued != null) {
      layouts.add(catalogued);
    }
    Layout agreed = layouts.size() == 1 ? layouts.get(0) : agreed(layouts, ends);
    overall = agreed;
    return agreed;
  }

  private Layout agreed(List<Layout> layouts, List<State> ends) {
    List<Layout> complete = layouts.stream().filter(Layout::complete).toList();
    Layout merged = complete.isEmpty() ? Layout.UNKNOWN : complete.get(0);
    if (complete.stream().anyMatch(other -> !other.hasSameColumns(complete.get(0)))) {
      Stream<String> places =
          ends.stream().map(end -> end.creation().step.span().edgeEvidence().place());
      List<String> cited =
          Stream.concat(places, Stream.ofNullable(catalogued).map(Layout::basis)).toList();
      String more =
          cited.size() > MOST_CITED ? " and " + (cited.size() - MOST_CITED) + " more" : "";
      merged =
          merged.opened(
              String.join(", ", cited.subList(0, Math.min(MOST_CITED, cited.size()))) + more);
    }
    for (Layout layout : layouts) {
      merged = merged.filledFrom(layout);
    }
    return merged;
  }

  /** The last CREATE of each thread. */
  List<Step> declarations() {
    Map<Object, Step> last = new LinkedHashMap<>();
    events.stream()
        .filter(event -> event.change.creates())
        .forEach(event -> last.put(event.moment.thread(), event.step));
    return List.copyOf(last.values());
  }

  /** The definitions that a later migration replaces or, for a view, drops. */
  List<Step> superseded(Predicate<Step> readsItself) {
    List<Step> superseded = new ArrayList<>(0);
    List<Step> current = new ArrayList<>();
    boolean dropped = false;
    for (Event event : events) {
      if (!event.moment.inMigrations() || event.change == Change.ALTER) {
        continue;
      }
      boolean ends =
          event.change == Change.DROP
              ? asset.kind != AssetKind.TABLE && event.step.action() instanceof Definition.Drop
              : (event.change == Change.CREATE || dropped) && !readsItself.test(event.step);
      if (ends && event.step.guard() == null) {
        superseded.addAll(current);
        current.clear();
      }
      if (event.step.action() instanceof Definition.Create) {
        current.add(event.step);
      }
      dropped = event.change == Change.DROP && event.step.action() instanceof Definition.Drop;
    }
    return superseded;
  }
}
