package dev.lineage.semantic.catalog;

import dev.lineage.model.RoutineKind;
import dev.lineage.model.Terms;
import dev.lineage.semantic.outline.Body;
import dev.lineage.semantic.outline.Outline;
import dev.lineage.semantic.outline.Place;
import dev.lineage.semantic.outline.Step;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workspace's routines, and which of them a call means. */
public final class RoutineCatalog {
  private static final Pattern BUILT_IN_NAMESPACE =
      Pattern.compile(
          "safe|net|ml|ai|keys|aead|hll_count|kll_quantiles|pg_catalog|information_schema|sys|sysfn|syslib|td_sysfnlib|snowflake|system|standard|(?:dbms|utl|sdo|apex|owa|ctx)_.*");

  /** A routine with the parts of its name that are known, for matching calls by their end. */
  private record Defined(Routine routine, String store, List<String> path, Body first) {}

  private final Map<String, List<Defined>> byName = new HashMap<>();
  private final Map<Body, Routine> byBody = new HashMap<>();
  private final Map<Body, List<Step>> callers = new HashMap<>();
  private final Map<String, List<Step>> specifications = new HashMap<>();
  private final Set<Body> superseded = new HashSet<>();

  RoutineCatalog(Order order) {
    Map<String, List<Body>> sameName = new LinkedHashMap<>();
    for (Outline outline : order.outlines()) {
      specifications.putAll(outline.specifications());
      outline
          .bodies()
          .forEach(
              body -> sameName.computeIfAbsent(key(body), unused -> new ArrayList<>()).add(body));
    }
    Map<String, Step> drops = drops(order);
    sameName.forEach(
        (key, bodies) -> {
          Map<String, List<Body>> overloads =
              bodies.stream()
                  .collect(
                      Collectors.groupingBy(
                          RoutineCatalog::signature, LinkedHashMap::new, Collectors.toList()));
          overloads.forEach(
              (types, same) ->
                  define(
                      overloads.size() == 1 ? key : key + "(" + Naming.escaped(types) + ")",
                      same,
                      order,
                      overloads.size() == 1 ? drops.get(key) : null));
        });
    for (Outline outline : byName.isEmpty() ? List.<Outline>of() : order.outlines()) {
      for (Step step : outline.steps()) {
        called(step)
            .forEach(body -> callers.computeIfAbsent(body, unused -> new ArrayList<>()).add(step));
      }
    }
  }

  /** By key, where the migrations last drop a routine, or define it in words that do not parse. */
  private static Map<String, Step> drops(Order order) {
    Map<String, Step> drops = new HashMap<>();
    for (Outline outline : order.outlines()) {
      for (Step step : outline.steps()) {
        Definition.DropRoutine drop =
            step.action() instanceof Definition.DropRoutine plain
                ? plain
                : UnreadDefinitions.routine(step);
        if (drop != null && order.of(step).inMigrations()) {
          drop.names()
              .forEach(
                  name ->
                      drops.put(
                          key(address(name, step.place(), drop.kind()).slots(), drop.kind()),
                          step));
        }
      }
    }
    return drops;
  }

  private void define(String key, List<Body> bodies, Order order, @Nullable Step dropped) {
    List<Body> migrated =
        bodies.stream().filter(body -> order.of(body.header()).inMigrations()).toList();
    boolean gone =
        dropped != null
            && !migrated.isEmpty()
            && order.of(migrated.get(migrated.size() - 1).header()).precedes(order.of(dropped));
    superseded.addAll(gone ? migrated : migrated.subList(0, Math.max(0, migrated.size() - 1)));
    // A log's copy of a definition has lost its strings, so the source's stands for both.
    if (bodies.stream().anyMatch(body -> body.header().logged() == null)) {
      bodies.stream().filter(body -> body.header().logged() != null).forEach(superseded::add);
    }
    List<Body> standing = bodies.stream().filter(body -> !superseded.contains(body)).toList();
    Body body = (standing.isEmpty() ? bodies : standing).get(0);
    List<String> slots = slots(body);
    List<String> path = slots.stream().skip(1).filter(part -> !part.isEmpty()).toList();
    Routine routine =
        new Routine(
            key,
            Naming.dotted(path),
            body.definition().name().last().text(),
            body.definition().kind(),
            standing,
            gone && dropped != null && dropped.action() instanceof Action.Failed ? dropped : null);
    byName
        .computeIfAbsent(path.get(path.size() - 1), unused -> new ArrayList<>())
        .add(new Defined(routine, slots.get(0), path, body));
    bodies.forEach(each -> byBody.put(each, routine));
  }

  private static List<String> slots(Body body) {
    Place place = body.header().place();
    List<String> slots =
        new ArrayList<>(address(body.outermost(), place, body.definition().kind()).slots());
    body.members().forEach(member -> slots.add(Naming.table(member, place.settings())));
    return slots;
  }

  /** A macro belongs to its package, whatever database is current. */
  private static Address address(Name name, Place place, RoutineKind kind) {
    Address address = Address.of(name, place);
    return kind == RoutineKind.MACRO && name.size() == 2
        ? new Address(address.store(), "", address.schema(), address.name(), false)
        : address;
  }

  private static String key(Body body) {
    String key = key(slots(body), body.definition().kind());
    Definition.Trigger trigger = body.definition().trigger();
    // PostgreSQL's triggers are named within their table.
    boolean ofTable =
        trigger != null && Semantics.TRIGGERS_RUN_FUNCTIONS.in(body.header().place().dialect());
    return trigger != null && ofTable
        ? key + "/" + Naming.escaped(trigger.table().dotted().toLowerCase(Locale.ROOT))
        : key;
  }

  /** A task, trigger, pipe or macro may have the name of a procedure. */
  private static String key(List<String> slots, RoutineKind kind) {
    return Naming.key("routine", slots) + (isCallable(kind) ? "" : "#" + Terms.of(kind));
  }

  private static boolean isCallable(RoutineKind kind) {
    return kind == RoutineKind.PROCEDURE || kind == RoutineKind.FUNCTION;
  }

  private static String signature(Body body) {
    return !body.header().place().follows(Semantics.ROUTINES_OVERLOAD)
        ? ""
        : body.definition().parameters().stream()
            .filter(Definition.Parameter::input)
            .map(
                parameter ->
                    parameter.type().toLowerCase(Locale.ROOT).replaceAll("\\s*\\(.*\\)", ""))
            .collect(Collectors.joining(","));
  }

  public Routine of(Body body) {
    return Objects.requireNonNull(byBody.get(body));
  }

  /**
   * The declarations outside a routine that it can see: its package's specification, and those
   * around it.
   */
  public List<Step> inherited(Body body) {
    List<Step> specified =
        body.members().isEmpty()
            ? List.of()
            : specifications.getOrDefault(body.outermost().last().lower(), List.of());
    return Stream.concat(specified.stream(), body.inherited().stream()).toList();
  }

  public boolean isSuperseded(Body body) {
    return superseded.contains(body);
  }

  /** The statements that may run a definition. */
  public List<Step> callers(Body body) {
    return callers.getOrDefault(body, List.of());
  }

  /** Every definition that a statement may run. */
  public List<Body> called(Step step) {
    List<Body> bodies = new ArrayList<>(0);
    for (Name name : byName.isEmpty() ? List.<Name>of() : step.mentions().functions()) {
      fitting(name, step.place(), null)
          .forEach(defined -> bodies.addAll(defined.routine().bodies()));
    }
    // Oracle calls a function that has no arguments by its bare name.
    for (Name name :
        byName.isEmpty() || !step.place().follows(Semantics.PACKAGE_NAMES)
            ? List.<Name>of()
            : step.mentions().names()) {
      fitting(name, step.place(), RoutineKind.FUNCTION)
          .forEach(defined -> bodies.addAll(defined.routine().bodies()));
    }
    return bodies;
  }

  /**
   * A function in an expression. One that is not defined here counts as built in, unless it is
   * qualified.
   */
  public Routine.Match function(Name name, int arguments, Place place) {
    if (name.size() == 1 && (byName.isEmpty() || place.follows(Semantics.FUNCTIONS_NEED_SCHEMA))) {
      return Routine.Match.NONE;
    }
    return function(name, arguments, place, false);
  }

  /** Snowflake reads a procedure's rows as it does a table function's. */
  public Routine.Match tableFunction(Name name, int arguments, Place place) {
    return function(name, arguments, place, Semantics.PROCEDURES_IN_FROM.in(place.dialect()));
  }

  private Routine.Match function(Name name, int arguments, Place place, boolean orProcedure) {
    List<Defined> found = new ArrayList<>(fitting(name, place, RoutineKind.FUNCTION));
    found.removeIf(defined -> !orProcedure && defined.routine().kind() == RoutineKind.PROCEDURE);
    if (!found.isEmpty()) {
      return match(found, name, arguments, place);
    }
    boolean builtIn =
        name.size() == 1
            || BUILT_IN_NAMESPACE.matcher(name.parts().get(name.size() - 2).lower()).matches();
    return builtIn ? Routine.Match.NONE : undeclared(name, RoutineKind.FUNCTION, place);
  }

  /** What a CALL or an AFTER names, whether it is defined here or not. */
  public Routine.Match named(Name name, RoutineKind kind, int arguments, Place place) {
    List<Defined> found = fitting(name, place, kind);
    return found.isEmpty() ? undeclared(name, kind, place) : match(found, name, arguments, place);
  }

  private static Routine.Match undeclared(Name name, RoutineKind kind, Place place) {
    if (name.parts().stream().anyMatch(Identifier::knownOnlyAtRunTime)) {
      return Routine.Match.NONE;
    }
    Address address = address(name, place, kind);
    // Its calls may disagree on spelling, and the node must not depend on which is seen first.
    Routine routine =
        new Routine(
            key(address.slots(), kind),
            address.qualifiedName(),
            address.name(),
            kind,
            List.of(),
            null);
    return new Routine.Match(List.of(routine), null);
  }

  private List<Defined> fitting(Name name, Place place, @Nullable RoutineKind kind) {
    List<Defined> named = byName.get(Naming.table(name.last(), place.settings()));
    if (named == null) {
      return List.of();
    }
    List<String> written =
        name.parts().stream()
            .map(part -> Naming.table(part, place.settings()))
            .filter(part -> !part.isEmpty())
            .toList();
    Address address = Address.of(name, place);
    List<Defined> fits =
        named.stream()
            .filter(
                defined ->
                    defined.store().equals(address.store()) && endsAlike(defined.path(), written))
            .filter(defined -> kind == null || suits(defined, kind))
            .filter(
                defined ->
                    defined.first().members().size() < written.size() || isSibling(defined, place))
            .toList();
    List<String> completed =
        address.slots().stream().skip(1).filter(part -> !part.isEmpty()).toList();
    List<Predicate<Defined>> preferences =
        List.of(
            defined -> isSibling(defined, place),
            defined -> defined.path().equals(completed),
            defined -> defined.path().contains(place.dialect().profile().defaultSchema()));
    for (Predicate<Defined> preferred :
        kind == null ? List.<Predicate<Defined>>of() : preferences) {
      if (fits.stream().anyMatch(preferred)) {
        return fits.stream().filter(preferred).toList();
      }
    }
    return fits;
  }

  private static boolean suits(Defined defined, RoutineKind wanted) {
    RoutineKind kind = defined.routine().kind();
    boolean sqlMacro =
        kind == RoutineKind.MACRO
            && defined.first().header().place().follows(Semantics.MACROS_ARE_CALLED);
    return kind == wanted || (isCallable(wanted) && (isCallable(kind) || sqlMacro));
  }

  private static boolean isSibling(Defined defined, Place place) {
    Body body = place.body();
    return !defined.first().members().isEmpty()
        && defined.first().header().place().source().equals(place.source())
        && (body == null
            || body.outermost().last().lower().equals(defined.first().outermost().last().lower()));
  }

  private static boolean endsAlike(List<String> one, List<String> other) {
    int shared = Math.min(one.size(), other.size());
    return one.subList(one.size() - shared, one.size())
        .equals(other.subList(other.size() - shared, other.size()));
  }

  private static Routine.Match match(List<Defined> found, Name name, int arguments, Place place) {
    List<Defined> exact = found.stream().filter(defined -> inputs(defined) == arguments).toList();
    List<Defined> wider =
        found.stream()
            .filter(defined -> defined.first().definition().parameters().size() >= arguments)
            .toList();
    List<Defined> chosen = !exact.isEmpty() ? exact : !wider.isEmpty() ? wider : found;
    Defined first = chosen.get(0);
    String basis =
        chosen.size() > 1
            ? "one of " + chosen.size() + " routines that fit the call"
            : first.first().members().isEmpty()
                    && !address(name, place, first.routine().kind())
                        .qualifiedName()
                        .equals(first.routine().qualifiedName())
                ? "the name " + name.dotted() + " fits " + first.routine().qualifiedName()
                : null;
    return new Routine.Match(chosen.stream().map(Defined::routine).toList(), basis);
  }

  private static long inputs(Defined defined) {
    return defined.first().definition().parameters().stream()
        .filter(Definition.Parameter::input)
        .count();
  }
}
