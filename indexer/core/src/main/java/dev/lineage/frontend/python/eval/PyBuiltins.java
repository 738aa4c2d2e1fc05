package dev.lineage.frontend.python.eval;

import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.strings.Way;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Python's built-in names. */
final class PyBuiltins {
  private static final Set<String> MODELLED =
      Set.of(
          "str",
          "int",
          "len",
          "range",
          "list",
          "tuple",
          "set",
          "frozenset",
          "iter",
          "sorted",
          "reversed",
          "enumerate",
          "zip",
          "dict",
          "map",
          "filter",
          "getattr",
          "setattr",
          "vars",
          "isinstance",
          "type",
          "repr");

  private PyBuiltins() {}

  /** The value of a name that the code does not define. */
  static PyValue named(String name, PyScope scope, PySite at) {
    return switch (name) {
      case "__file__" -> at.string(PySession.ROOT + scope.module().path());
      case "__name__" ->
          at.string(at.session().isRoot(scope.module()) ? "__main__" : scope.module().path());
      case "super" -> (PyCallable) call -> above(scope);
      case "locals" -> (PyCallable) call -> PyDict.of(scope.visible(at), true, at);
      case "globals" ->
          (PyCallable) call -> PyDict.of(scope.module().scope().visible(at), true, at);
      default ->
          MODELLED.contains(name)
              ? PyCallable.eachWay(call -> call(name, call, scope))
              : at.session().undefined(name);
    };
  }

  private static PyValue above(PyScope scope) {
    PyScope method = scope.method();
    return method != null && method.self instanceof PyInstance instance && method.owner != null
        ? instance.above(method.owner)
        : Opaque.named("super");
  }

  private static PyValue call(String name, PyCall call, PyScope scope) {
    PySite at = call.at();
    PyValue first = call.get(0);
    return switch (name) {
      case "str" -> {
        HostString text = first.text(at);
        yield first instanceof PyString || text == null ? first : new PyString(text);
      }
      case "repr" -> new PyString(PyFormats.formatted(first, true, "", at));
      case "int" ->
          first instanceof PyString text
                  && text.isCertain()
                  && NumberUtils.toLong(text.toString(), -1) >= 0
              ? PyConstant.of(Long.parseLong(text.toString()))
              : first;
      case "len" -> length(first, at);
      case "range" -> range(call);
      case "sorted", "reversed" -> PyList.of(first, at).ordered(name.equals("sorted"), call);
      case "enumerate" -> enumerate(call);
      case "zip" -> zip(call);
      case "dict" -> {
        PyDict dict = new PyDict();
        dict.attribute("update", at).call(call);
        yield dict;
      }
      case "map", "filter" -> apply(name, call);
      case "getattr" -> {
        String attribute = call.string(1);
        yield attribute == null ? Opaque.named("attribute") : first.attribute(attribute, at);
      }
      case "setattr" -> {
        String attribute = call.string(1);
        if (attribute != null) {
          first.setAttribute(attribute, call.get(2), at);
        }
        yield PyConstant.NONE;
      }
      case "vars" ->
          call.positional().isEmpty()
              ? PyDict.of(scope.visible(at), true, at)
              : first.attribute("__dict__", at);
      case "type" ->
          first instanceof PyInstance ? first.attribute("__class__", at) : Opaque.named("type");
      case "isinstance" -> isInstance(first, call);
      default -> call.positional().isEmpty() ? new PyList(List.of()) : PyList.of(first, at);
    };
  }

  private static PyValue length(PyValue value, PySite at) {
    if (value instanceof PyString text && text.isCertain()) {
      return PyConstant.of(text.value().length());
    }
    List<PyValue> items = PyList.of(value, at).exactly(at);
    return items == null ? Opaque.named("length") : PyConstant.of(items.size());
  }

  private static PyValue range(PyCall call) {
    List<Long> bounds = new ArrayList<>();
    for (PyValue bound : call.positional()) {
      if (!(bound.constant() instanceof Long number)) {
        return Opaque.named("number");
      }
      bounds.add(number);
    }
    long step = bounds.size() > 2 ? bounds.get(2) : 1;
    if (bounds.isEmpty() || step == 0) {
      return Opaque.named("number");
    }
    long end = bounds.get(bounds.size() == 1 ? 0 : 1);
    List<PyValue> numbers = new ArrayList<>();
    for (long i = bounds.size() == 1 ? 0 : bounds.get(0); step > 0 ? i < end : i > end; i += step) {
      if (numbers.size() == PyBudget.LONGEST_RANGE) {
        return Opaque.named("number");
      }
      numbers.add(PyConstant.of(i));
    }
    return new PyList(numbers);
  }

  private static PyValue enumerate(PyCall call) {
    PySite at = call.at();
    PyList items = PyList.of(call.get(0), at);
    boolean counted = items.exactly(at) != null;
    long start = call.get(1, "start").constant() instanceof Long given ? given : 0;
    PyList pairs = new PyList(List.of());
    at.forEachItem(
        items,
        item -> {
          PyValue index =
              counted ? PyConstant.of(start + pairs.entries().size()) : Opaque.named("index");
          pairs.add(new PyList(List.of(index, item)), at);
        });
    return pairs.opened(!PyList.isClosed(items, at));
  }

  private static PyValue zip(PyCall call) {
    List<@Nullable List<PyValue>> columns = new ArrayList<>();
    int length = Integer.MAX_VALUE;
    for (PyValue collection : call.positional()) {
      List<PyValue> items = PyList.of(collection, call.at()).exactly(call.at());
      columns.add(items);
      length = items == null ? length : Math.min(length, items.size());
    }
    if (length == Integer.MAX_VALUE) {
      return Opaque.named("items");
    }
    List<PyValue> rows = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      List<PyValue> row = new ArrayList<>();
      for (List<PyValue> column : columns) {
        row.add(column == null ? Opaque.named("item") : column.get(i));
      }
      rows.add(new PyList(row));
    }
    return new PyList(rows);
  }

  private static PyValue apply(String name, PyCall call) {
    PySite at = call.at();
    PyList results = new PyList(List.of());
    PyBranches branches = at.session().branches();
    at.forEachItem(
        call.get(1),
        item -> {
          PyValue result =
              call.get(0).equals(PyConstant.NONE) ? item : call.get(0).call(PyCall.of(at, item));
          PyValue kept = name.equals("map") ? PyConstant.TRUE : branches.test(result);
          if (!kept.equals(PyConstant.FALSE)) {
            branches.on(
                kept instanceof PyTest test ? test.yes() : Way.ANY,
                () -> results.add(name.equals("map") ? result : item, at));
          }
        });
    return results.opened(!PyList.isClosed(call.get(1), at));
  }

  /** Helpers ask this to tell one statement from a list of them. */
  private static PyValue isInstance(PyValue value, PyCall call) {
    SyntaxNode node = call.node();
    List<SyntaxNode> arguments = node == null ? List.of() : node.field("arguments").children();
    List<String> own =
        value instanceof PyString
            ? List.of("str", "basestring")
            : value instanceof PyDict
                ? List.of("dict")
                : value instanceof PyList ? List.of("list", "tuple", "set") : null;
    if (own == null || arguments.size() != 2) {
      return PyTest.fresh();
    }
    List<String> asked = List.of(StringUtils.split(arguments.get(1).text(), "(),| "));
    if (asked.stream().anyMatch(own::contains)) {
      return PyConstant.TRUE;
    }
    return MODELLED.containsAll(asked) ? PyConstant.FALSE : PyTest.fresh();
  }
}
