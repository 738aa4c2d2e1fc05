package dev.lineage.outline;

import dev.lineage.dialect.Dialect;
import dev.lineage.ir.Action;
import dev.lineage.ir.Control;
import dev.lineage.ir.Expr;
import dev.lineage.ir.Identifier;
import dev.lineage.ir.Name;
import dev.lineage.ir.Operands;
import dev.lineage.ir.Query;
import dev.lineage.ir.Statement;
import dev.lineage.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What each variable may hold as text at one point of a script. An absent one is unknown. */
final class KnownStrings {
  private final Dialect dialect;
  private final Map<String, Texts> values = new HashMap<>();

  KnownStrings(Dialect dialect) {
    this.dialect = dialect;
  }

  KnownStrings copy() {
    KnownStrings copy = new KnownStrings(dialect);
    copy.values.putAll(values);
    return copy;
  }

  /** The state after one of several ways. */
  static KnownStrings merge(List<KnownStrings> ways) {
    if (ways.size() == 1) {
      return ways.get(0);
    }
    KnownStrings merged = new KnownStrings(ways.get(0).dialect);
    ways.forEach(way -> merged.values.putAll(way.values));
    merged.values.replaceAll(
        (name, some) ->
            ways.stream().allMatch(way -> some.equals(way.values.get(name)))
                ? some
                : Texts.either(ways.stream().map(way -> way.orUnknown(name, some)).toList()));
    return merged;
  }

  private Texts orUnknown(String name, Texts elsewhere) {
    Texts own = values.get(name);
    if (own != null || elsewhere.variants().isEmpty()) {
      return Objects.requireNonNullElse(own, elsewhere);
    }
    return Texts.made(Identifier.RUN_TIME + name + "}", elsewhere.variants().get(0).get(0));
  }

  Texts fold(Expr expr) {
    return new StringFolder(dialect, name -> values.get(key(name))).fold(expr);
  }

  /** Applies what a statement assigns. */
  void follow(Action action) {
    assignments(
        action,
        (name, value) -> {
          if (value == null) {
            values.remove(key(name));
          } else {
            values.put(key(name), fold(value));
          }
        });
  }

  /** On a later turn a loop's variables hold anything, except the start of one that only grows. */
  void enter(Control.Loop loop) {
    Map<String, Span> growing = new LinkedHashMap<>();
    Set<String> replaced = new HashSet<>();
    deepAssignments(
        loop,
        (name, value) -> {
          if (value != null && appendsTo(key(name), value)) {
            growing.put(key(name), name.span());
          } else {
            replaced.add(key(name));
          }
        });
    values.keySet().removeAll(replaced);
    growing.forEach(
        (name, span) ->
            values.computeIfPresent(name, (same, start) -> start.then(Texts.unknown(span), span)));
  }

  private boolean appendsTo(String variable, Expr value) {
    List<Expr> operands = Operands.of(Operands.unwrapped(value));
    Name first = operands.isEmpty() ? null : StringFolder.variable(operands.get(0));
    Texts start = values.get(variable);
    return first != null
        && key(first).equals(variable)
        && StringFolder.isConcatenation(Operands.unwrapped(value))
        && start != null
        && start.variants().stream().flatMap(List::stream).noneMatch(KnownStrings::isNumber);
  }

  private static boolean isNumber(Span piece) {
    return StringUtils.isNumeric(piece.sql());
  }

  private static void deepAssignments(Action action, BiConsumer<Name, @Nullable Expr> visitor) {
    assignments(action, visitor);
    List<Statement> inner = new ArrayList<>();
    if (action instanceof Control.Loop loop) {
      inner.addAll(loop.body());
    } else if (action instanceof Control.Choice choice) {
      choice.branches().forEach(branch -> inner.addAll(branch.body()));
    } else if (action instanceof Control.Block block) {
      inner.addAll(block.body());
      block.handlers().forEach(handler -> inner.addAll(handler.body()));
    }
    inner.forEach(statement -> deepAssignments(statement.action(), visitor));
  }

  /** Visits each variable that a statement sets, with its value where that is an expression. */
  private static void assignments(Action action, BiConsumer<Name, @Nullable Expr> visitor) {
    List<Name> unknown = new ArrayList<>();
    if (action instanceof Control.Declare declare) {
      for (Control.Declared variable : declare.variables()) {
        Span span = variable.name().span();
        Expr none = new Expr.Literal(Expr.Literal.Kind.NULL, "NULL", span);
        visitor.accept(
            Name.of(variable.name()), Objects.requireNonNullElse(variable.value(), none));
      }
    } else if (action instanceof Control.Assign assign) {
      for (Action.Assignment assignment : assign.assignments()) {
        boolean single = assignment.columns().size() == 1;
        assignment
            .columns()
            .forEach(name -> visitor.accept(name, single ? assignment.value() : null));
      }
    } else if (action instanceof Action.Select select) {
      List<Query.Item> items =
          select.query() instanceof Query.Select plain ? plain.items() : List.of();
      for (int i = 0; i < select.into().size(); i++) {
        boolean paired = items.size() == select.into().size();
        visitor.accept(select.into().get(i), paired ? items.get(i).value() : null);
      }
    } else if (action instanceof Control.Fetch fetch) {
      unknown.addAll(fetch.into());
    } else if (action instanceof Control.Loop loop) {
      unknown.addAll(loop.variables());
    } else if (action instanceof Control.Execute execute) {
      unknown.addAll(execute.into());
    } else if (action instanceof Control.Call call) {
      unknown.addAll(call.into());
    } else if (action instanceof Action.Dml dml) {
      dml.returning().forEach(returning -> unknown.addAll(returning.variables()));
    }
    unknown.forEach(name -> visitor.accept(name, null));
  }

  private static String key(Name name) {
    return name.dotted().toLowerCase(Locale.ROOT);
  }
}
