package dev.lineage.neo4j.index;

import dev.lineage.base.Progress;
import dev.lineage.base.Workers;
import dev.lineage.neo4j.store.TransactionMemoryException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Cuts a run's work into batches that the server has memory for. */
final class Batcher {
  /**
   * Items in the order in which they must be written.
   *
   * @param endsGroup a group is parted only if it is too heavy for one batch
   */
  record Work<T>(String phase, List<T> items, ToIntFunction<T> weight, Predicate<T> endsGroup) {
    long groups(List<T> some) {
      return some.stream().filter(endsGroup).count();
    }

    long weigh(List<T> some) {
      return some.stream().mapToLong(weight::applyAsInt).sum();
    }

    /** The first items that reach a weight, less any part of a group that follows a whole one. */
    List<T> opening(List<T> some, long enough) {
      int size = 0;
      int whole = 0;
      long load = 0;
      do {
        T item = some.get(size++);
        load += weight.applyAsInt(item);
        whole = endsGroup.test(item) ? size : whole;
      } while (load < enough && size < some.size());
      return some.subList(0, whole > 0 ? whole : size);
    }
  }

  private final Progress progress;

  /** The weight at which a batch ends. It falls when the server has no memory for one. */
  private final AtomicLong heaviest = new AtomicLong(IndexCypher.BATCH);

  Batcher(Progress progress) {
    this.progress = progress;
  }

  <T> void inOrder(Work<T> work, Consumer<List<T>> commit) {
    inLanes(work, List.of(work.items()), commit);
  }

  /** For groups that need nothing of each other. Much work is written as two halves at once. */
  <T> void sideBySide(Work<T> work, Consumer<List<T>> commit) {
    List<T> items = work.items();
    long half = work.weigh(items) / 2;
    int middle = half < IndexCypher.BATCH ? 0 : work.opening(items, half).size();
    inLanes(
        work,
        middle > 0 && work.endsGroup().test(items.get(middle - 1))
            ? List.of(items.subList(0, middle), items.subList(middle, items.size()))
            : List.of(items),
        commit);
  }

  /** A failure stops every lane after its current batch, and is thrown when all have stopped. */
  private <T> void inLanes(Work<T> work, List<List<T>> lanes, Consumer<List<T>> commit) {
    if (work.items().isEmpty()) {
      return;
    }
    progress.begin(work.phase(), work.groups(work.items()));
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    Workers.map(
        lanes,
        lane -> {
          try {
            for (int done = 0; done < lane.size() && failure.get() == null; ) {
              done += commitNext(work, lane.subList(done, lane.size()), commit);
            }
          } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
          }
          return lane;
        });
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  /** Returns how many items it wrote: none, if the batches had to shrink. */
  private <T> int commitNext(Work<T> work, List<T> left, Consumer<List<T>> commit) {
    List<T> batch = work.opening(left, heaviest.get());
    try {
      commit.accept(batch);
    } catch (TransactionMemoryException tooLarge) {
      if (batch.size() == 1) {
        throw tooLarge;
      }
      long load = work.weigh(batch);
      heaviest.updateAndGet(limit -> Math.min(limit, load) / 4);
      return 0;
    }
    progress.step(work.groups(batch));
    return batch.size();
  }
}
