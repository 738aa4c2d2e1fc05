package dev.lineage.frontend.python.eval;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.strings.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A place in the code, as it is being evaluated. */
public record PySite(PySession session, Span span) {
  public PySite at(Span other) {
    return new PySite(session, other);
  }

  /** Applies a function to a value, or to each option of a choice on that option's way. */
  public PyValue each(PyValue value, UnaryOperator<PyValue> function) {
    return value instanceof PyChoice
        ? eachOf(List.of(value), values -> function.apply(values.get(0)))
        : function.apply(value);
  }

  public void forEach(PyValue value, Consumer<PyValue> action) {
    each(
        value,
        one -> {
          action.accept(one);
          return one;
        });
  }

  /** Applies a function to each combination of options that one run could meet. */
  public PyValue eachOf(List<PyValue> values, Function<List<PyValue>, PyValue> function) {
    return session.branches().combine(values, function);
  }

  /**
   * Visits the items of a collection, each on its way. One unknown item stands for unknown ones.
   */
  public void forEachItem(PyValue collection, Consumer<PyValue> action) {
    forEach(
        collection,
        one -> {
          for (PyChoice.Option item : itemsOf(one)) {
            session.budget().step();
            session.branches().on(item.way(), () -> action.accept(item.value()));
          }
        });
  }

  /** Applies a function to each list of items that a collection may have, with no choice in it. */
  public PyValue eachList(PyValue collection, Function<List<PyValue>, PyValue> function) {
    return each(
        collection,
        one -> {
          List<PyValue> slots = new ArrayList<>();
          for (PyChoice.Option item : itemsOf(one)) {
            slots.add(session.branches().either(item.way(), item.value(), PyConstant.ABSENT));
          }
          return eachOf(
              slots,
              chosen ->
                  function.apply(
                      chosen.stream().filter(item -> !item.equals(PyConstant.ABSENT)).toList()));
        });
  }

  /**
   * A value as text, with an unknown part in its place if it has none and no variable gives one.
   */
  public HostString text(PyValue value) {
    HostString text = value.text(this);
    if (text != null) {
      return text;
    }
    String label = value instanceof Opaque opaque ? opaque.label() : "value";
    String given = session.variable(label);
    return given == null ? HostString.unknown(label, span) : HostString.made(given, span);
  }

  public PyString string(String text) {
    return new PyString(HostString.made(text, span));
  }

  /**
   * A value that comes from outside the code: what {@code variables} gives, else its default as an
   * assumption, else unknown.
   */
  public PyValue setting(String name, @Nullable PyValue fallback) {
    String given = session.variable(name);
    if (given != null && !PyString.namesSecret(name)) {
      return string(given);
    }
    if (fallback == null || PyString.namesSecret(name)) {
      return Opaque.named(name);
    }
    return each(fallback, value -> assumed(name, value));
  }

  private PyValue assumed(String name, PyValue value) {
    if (value instanceof PyList list && !list.entries().isEmpty()) {
      PyList copy = new PyList(List.of());
      forEachItem(list, item -> copy.add(each(item, one -> assumed(name, one)), this));
      return copy;
    }
    HostString text =
        value instanceof PyString || value.constant() instanceof Long ? value.text(this) : null;
    return text == null || text.length() == 0
        ? Opaque.named(name)
        : new PyString(text.assumed("the default of " + name));
  }

  private List<PyChoice.Option> itemsOf(PyValue collection) {
    List<PyChoice.Option> items = collection.items(this);
    if (items != null) {
      return List.copyOf(items);
    }
    return List.of(
        new PyChoice.Option(
            Way.ANY,
            collection instanceof Opaque opaque ? opaque.element() : Opaque.named("item")));
  }
}
