package dev.lineage.catalog;

import dev.lineage.outline.Outline;
import dev.lineage.outline.Place;
import dev.lineage.outline.Step;
import dev.lineage.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What is known of the order in which statements run: within a file or body, and across migrations.
 */
public final class Order {
  private static final Pattern VERSIONED =
      Pattern.compile("(?:.*/)?[Vv](\\d+(?:[._]\\d+)*)__[^/]*");
  private static final Pattern REPEATABLE = Pattern.compile("(?:.*/)?[Rr]__[^/]*");
  static final Object MIGRATIONS = new Object();

  private final List<Outline> outlines;
  private final Map<SourceText, Integer> migrations = new HashMap<>();

  Order(List<Outline> files) {
    List<Outline> versioned = new ArrayList<>();
    List<Outline> repeatable = new ArrayList<>();
    List<Outline> others = new ArrayList<>();
    for (Outline outline : files) {
      String path = path(outline);
      boolean candidate = path.contains("__");
      (candidate && VERSIONED.matcher(path).matches()
              ? versioned
              : candidate && REPEATABLE.matcher(path).matches() ? repeatable : others)
          .add(outline);
    }
    versioned.sort(Comparator.comparing(Order::version, Arrays::compare));
    outlines = new ArrayList<>(versioned);
    outlines.addAll(versioned.isEmpty() ? List.of() : repeatable);
    outlines.forEach(outline -> migrations.put(outline.top().source(), migrations.size()));
    outlines.addAll(versioned.isEmpty() ? repeatable : List.of());
    outlines.addAll(others);
  }

  /** Whether a file is a versioned migration, which runs only once. */
  public static boolean isVersioned(String path) {
    return VERSIONED.matcher(path).matches();
  }

  /** Migrations in the order of their versions, then the other files. */
  List<Outline> outlines() {
    return outlines;
  }

  Moment of(Step step) {
    Place place = step.place();
    Integer migration = migrations.get(place.source());
    Object thread =
        place.body() != null ? place.body() : migration != null ? MIGRATIONS : place.source();
    return new Moment(
        thread, ((long) (migration == null ? 0 : migration) << Integer.SIZE) + step.position());
  }

  /** A statement's rank in its thread: a run of statements whose order is known. */
  record Moment(Object thread, long rank) {
    boolean precedes(Moment other) {
      return thread.equals(other.thread) && rank < other.rank;
    }

    boolean inMigrations() {
      return thread.equals(MIGRATIONS);
    }
  }

  private static String path(Outline outline) {
    return outline.top().source().path();
  }

  private static java.math.BigInteger[] version(Outline outline) {
    String digits = VERSIONED.matcher(path(outline)).replaceFirst("$1");
    return Arrays.stream(digits.split("[._]", -1))
        .map(java.math.BigInteger::new)
        .toArray(java.math.BigInteger[]::new);
  }
}
