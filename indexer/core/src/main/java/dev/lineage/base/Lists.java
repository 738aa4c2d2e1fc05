package dev.lineage.base;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * For what runs once for each name or edge. An analysis ends before the optimizing compiler would
 * pay, and without that a stream over a short list costs several times its work.
 */
public final class Lists {
  private Lists() {}

  public static <T> boolean any(List<T> list, Predicate<? super T> test) {
    for (int i = 0; i < list.size(); i++) {
      if (test.test(list.get(i))) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean all(List<T> list, Predicate<? super T> test) {
    for (int i = 0; i < list.size(); i++) {
      if (!test.test(list.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The result is not to be changed. */
  public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> change) {
    int size = list.size();
    if (size < 2) {
      return size == 0 ? List.of() : List.of(change.apply(list.get(0)));
    }
    List<R> changed = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      changed.add(change.apply(list.get(i)));
    }
    return changed;
  }
}
