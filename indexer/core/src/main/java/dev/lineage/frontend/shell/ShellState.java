package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a script holds on one way through its branches. */
final class ShellState {
  /** Whether the next command runs, or what is being left. */
  enum Jump {
    NONE,
    CONTINUE,
    BREAK,
    RETURN,
    EXIT
  }

  /** The name under which the positional parameters are kept, as an array. */
  static final String ARGUMENTS = "@";

  /** Before an associative array's name, this names the array of its keys. */
  static final String KEYS = "!";

  private static final int MOST_WAYS = 16;

  /** A plain variable is an array of one. */
  final Map<String, List<HostString>> variables = new TreeMap<>();

  /** The files that the script has written, by their names as it spells them. */
  final Map<String, HostString> files = new TreeMap<>();

  /** The variables that the running function has declared local. */
  Set<String> locals = new HashSet<>();

  /** Null where it is the terminal. */
  @Nullable HostString input;

  /** What has been printed; null where nothing takes it. */
  @Nullable HostString output;

  Jump jump = Jump.NONE;

  ShellState copy() {
    ShellState copy = new ShellState();
    copy.variables.putAll(variables);
    copy.files.putAll(files);
    copy.locals.addAll(locals);
    copy.input = input;
    copy.output = output;
    copy.jump = jump;
    return copy;
  }

  void set(String name, HostString value) {
    variables.remove(KEYS + name);
    variables.put(name, List.of(value));
  }

  void clearKeyed(String array) {
    variables.put(array, List.of());
    variables.put(KEYS + array, List.of());
  }

  /** Sets one item of an associative array. Any other array becomes unknown. */
  void put(String array, HostString key, HostString value, Span site) {
    List<HostString> keys = keys(array);
    if (keys == null || key.constant() == null) {
      set(array, HostString.unknown(array, site));
      return;
    }
    List<HostString> values = new ArrayList<>(variables.getOrDefault(array, List.of()));
    int known = keys.stream().map(HostString::text).toList().indexOf(key.text());
    if (known < 0) {
      variables.put(KEYS + array, Stream.concat(keys.stream(), Stream.of(key)).toList());
      values.add(value);
    } else {
      values.set(known, value);
    }
    variables.put(array, List.copyOf(values));
  }

  /** Null unless it is an associative array whose keys are known. */
  @Nullable List<HostString> keys(String array) {
    List<HostString> keys = variables.get(KEYS + array);
    return keys != null
            && keys.size() == variables.getOrDefault(array, List.of()).size()
            && keys.stream().allMatch(key -> key.constant() != null)
        ? keys
        : null;
  }

  void restore(String name, @Nullable List<HostString> value) {
    variables.compute(name, (same, current) -> value);
  }

  void print(HostString text) {
    output = output == null ? null : output.plus(text);
  }

  /**
   * Each way once. While there are too many, the shortest variable that differs becomes unknown.
   */
  static List<ShellState> merged(List<ShellState> ways, Span place) {
    List<ShellState> distinct = distinct(ways);
    while (distinct.size() > MOST_WAYS) {
      List<ShellState> all = distinct;
      Optional<String> flag =
          all.stream()
              .flatMap(way -> way.variables.keySet().stream())
              .distinct()
              .filter(name -> all.stream().map(way -> way.text(name)).distinct().count() > 1)
              .min(
                  Comparator.comparingInt(
                      name ->
                          all.stream().mapToInt(way -> way.text(name).length()).max().orElse(0)));
      if (flag.isPresent()) {
        all.forEach(way -> way.set(flag.get(), HostString.unknown(flag.get(), place)));
      } else {
        HostString unknown = HostString.unknown("output", place);
        for (ShellState way : all) {
          way.files.clear();
          way.output = way.output == null ? null : unknown;
        }
        return distinct(all);
      }
      distinct = distinct(all);
    }
    return distinct;
  }

  private static List<ShellState> distinct(List<ShellState> ways) {
    Set<String> seen = new HashSet<>();
    return ways.size() < 2
        ? ways
        : ways.stream()
            .filter(way -> seen.add(way.jump + " " + way.variables + way.files + way.output))
            .toList();
  }

  private String text(String name) {
    return String.valueOf(variables.get(name));
  }
}
