package dev.lineage.semantic.outline;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Compound;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Operands;
import dev.lineage.sql.ir.Parts;
import dev.lineage.sql.ir.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What each variable may hold as text at one point of a script. An absent one is unknown. */
final class KnownStrings {
  private final Dialect dialect;
  private final Layered<Texts> values;

  /** For each variable, a number that changes whenever it is set. */
  private final Layered<Long> versions;

  /**
   * What is assumed on the way to this point, and on its last stretch. Null where it cannot be
   * reached.
   */
  private Assumptions assumed = Assumptions.NONE;

  private @Nullable Assumptions way = Assumptions.NONE;

  KnownStrings(Dialect dialect) {
    this(dialect, new Layered<>(), new Layered<>());
  }

  private KnownStrings(Dialect dialect, Layered<Texts> values, Layered<Long> versions) {
    this.dialect = dialect;
    this.values = values;
    this.versions = versions;
  }

  /** The state for one way onwards, whose changes stay its own. */
  KnownStrings branch() {
    KnownStrings branch = new KnownStrings(dialect, values.branch(), versions.branch());
    branch.assumed = assumed;
    return branch;
  }

  /**
   * The state at the start of each way through a chain of tests, and last on the way past them all.
   */
  List<KnownStrings> branches(List<Expr> tests) {
    List<KnownStrings> starts = new ArrayList<>();
    for (Optional<Assumptions> taken : folder().conditions.ways(tests)) {
      KnownStrings start = branch();
      start.way = taken.filter(assumed::allows).orElse(null);
      start.assumed = start.way == null ? assumed : assumed.and(start.way);
      starts.add(start);
    }
    return starts;
  }

  /** This state as one branch of an earlier one, for a jump out of the branches between them. */
  KnownStrings asBranchOf(KnownStrings start) {
    return new KnownStrings(
        dialect, values.squashedOnto(start.values), versions.squashedOnto(start.versions));
  }

  /** Marks a way that does not go on past its choice. */
  void end() {
    way = null;
  }

  /** Code that is not followed here may have changed these variables. */
  void doubt(Collection<Name> variables) {
    for (Name name : variables) {
      Texts known = values.get(key(name));
      if (known != null) {
        values.put(key(name), Texts.either(List.of(known, Texts.unknown(name.span()))));
        versions.put(key(name), -name.span().start() - 1L);
      }
    }
  }

  /** The variables from around a routine that it assigns. */
  static List<Name> setBy(Definition.Routine routine) {
    Map<String, Name> assigned = new LinkedHashMap<>();
    Set<String> own = new HashSet<>();
    routine.parameters().stream()
        .map(Definition.Parameter::name)
        .filter(Objects::nonNull)
        .forEach(name -> own.add(name.lower()));
    for (Statement statement : routine.body()) {
      deepAssignments(statement.action(), (name, value) -> assigned.putIfAbsent(key(name), name));
      for (Statement inner :
          statement.action() instanceof Control.Block block ? block.body() : List.<Statement>of()) {
        if (inner.action() instanceof Control.Declare declare) {
          declare.variables().forEach(variable -> own.add(variable.name().lower()));
        }
      }
    }
    assigned.keySet().removeAll(own);
    return List.copyOf(assigned.values());
  }

  /** Goes on from the end of one of several ways, each of which started from this state. */
  void join(List<KnownStrings> ends) {
    List<KnownStrings> ways =
        ends.stream().anyMatch(end -> end.way != null)
            ? ends.stream().filter(end -> end.way != null).toList()
            : ends;
    for (String name :
        ways.stream().flatMap(end -> end.values.changed().stream()).distinct().toList()) {
      List<Texts> each =
          ways.stream()
              .map(
                  end ->
                      end.orUnknown(name, ways)
                          .assuming(Objects.requireNonNullElse(end.way, Assumptions.NONE)))
              .toList();
      boolean unknown = ways.stream().allMatch(end -> end.values.get(name) == null);
      long version = ways.stream().mapToLong(end -> end.version(name)).reduce(0, Fingerprint::mix);
      values.put(
          name,
          unknown ? null : ways.size() == 1 ? ways.get(0).values.get(name) : Texts.either(each));
      versions.put(name, version);
    }
  }

  private long version(String variable) {
    return Objects.requireNonNullElse(versions.get(variable), 0L);
  }

  /** A variable that only other ways know is known here only at run time. */
  private Texts orUnknown(String name, List<KnownStrings> ways) {
    Texts own = values.get(name);
    return own != null
        ? own
        : ways.stream()
            .flatMap(
                end ->
                    Objects.requireNonNullElse(end.values.get(name), Texts.NULL)
                        .variants()
                        .stream())
            .findFirst()
            .map(
                elsewhere ->
                    Texts.made(Identifier.RUN_TIME + name + "}", elsewhere.pieces().get(0)))
            .orElse(Texts.NULL);
  }

  Texts fold(Expr expr) {
    return folder().fold(expr);
  }

  private StringFolder folder() {
    return new StringFolder(dialect, name -> possible(key(name)), name -> version(key(name)));
  }

  private @Nullable Texts possible(String variable) {
    Texts texts = values.get(variable);
    return texts == null || texts.variants().size() < 2 ? texts : texts.assuming(assumed);
  }

  /** What a variable is certain to hold, if anything. */
  @Nullable String constant(String variable) {
    Texts texts = possible(variable);
    return texts == null ? null : texts.constant();
  }

  /** Applies what a statement assigns. */
  void follow(Action action) {
    assignments(
        action,
        (name, value) -> {
          // A value that is all unknown is better called by its variable than by its expression.
          Texts texts = value == null ? null : fold(value);
          // An array holds all its elements. Any other variable holds one text at a time.
          if (texts != null && (action instanceof Control.Loop || !isArray(value))) {
            texts =
                texts.keptApart(Fingerprint.mix(Fingerprint.of(key(name)), name.span().start()));
          }
          values.put(key(name), texts == null || texts.isUnknown() ? null : texts);
          versions.put(key(name), name.span().start() + 1L);
        });
  }

  /** On a later turn a loop's variables hold anything, except the start of one that only grows. */
  void enter(Control.Loop loop) {
    Map<String, Span> growing = new LinkedHashMap<>();
    Set<String> replaced = new HashSet<>();
    deepAssignments(
        loop,
        (name, value) -> {
          versions.put(key(name), -name.span().start() - 1L);
          if (value != null && appendsTo(key(name), value)) {
            growing.put(key(name), name.span());
          } else {
            replaced.add(key(name));
          }
        });
    replaced.forEach(name -> values.put(name, null));
    growing.forEach(
        (name, span) ->
            Optional.ofNullable(values.get(name))
                .ifPresent(start -> values.put(name, start.then(Texts.unknown(span), span))));
  }

  private boolean appendsTo(String variable, Expr value) {
    List<Expr> operands = Operands.of(Operands.unwrapped(value));
    Name first = operands.isEmpty() ? null : StringFolder.variable(operands.get(0));
    Texts start = values.get(variable);
    return first != null
        && key(first).equals(variable)
        && StringFolder.isConcatenation(Operands.unwrapped(value))
        && start != null
        && start.variants().stream()
            .flatMap(variant -> variant.pieces().stream())
            .noneMatch(KnownStrings::isNumber);
  }

  private static boolean isArray(@Nullable Expr value) {
    return value != null
        && !Operands.any(value, Expr.Field.class::isInstance)
        && (Operands.any(
                value,
                part ->
                    part instanceof Expr.Call call && call.name().last().lower().equals("array"))
            || StringFolder.variable(value) != null);
  }

  private static boolean isNumber(Span piece) {
    return StringUtils.isNumeric(piece.sql());
  }

  private static void deepAssignments(Action action, BiConsumer<Name, @Nullable Expr> visitor) {
    assignments(action, visitor);
    if (action instanceof Control && action instanceof Compound compound) {
      compound.statements().forEach(statement -> deepAssignments(statement.action(), visitor));
    }
  }

  /** Visits each variable that a statement sets, with its value where that is an expression. */
  static void assignments(Action action, BiConsumer<Name, @Nullable Expr> visitor) {
    new Parts() {
      @Override
      protected void onAssignment(Name variable, @Nullable Expr value) {
        visitor.accept(variable, value);
      }
    }.open(action);
    List<Name> outputs = new ArrayList<>(0);
    if (action instanceof Control.Execute execute) {
      execute.arguments().stream()
          .filter(Expr.Named.class::isInstance)
          .forEach(argument -> handedOver(argument, outputs));
    } else if (action instanceof Control.Call call) {
      call.arguments().forEach(argument -> handedOver(argument, outputs));
    }
    outputs.forEach(name -> visitor.accept(name, null));
  }

  /** A variable that is passed on may come back changed, where the call marks it OUTPUT. */
  private static void handedOver(Expr argument, List<Name> unknown) {
    if ((argument instanceof Expr.Named named ? named.value() : argument)
            instanceof Expr.Variable variable
        && variable.output()) {
      unknown.add(variable.name());
    }
  }

  private static String key(Name name) {
    return name.dotted().toLowerCase(Locale.ROOT);
  }
}
