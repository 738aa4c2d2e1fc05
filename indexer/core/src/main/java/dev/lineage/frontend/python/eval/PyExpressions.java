package dev.lineage.frontend.python.eval;

import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Evaluates expressions, and assigns to them. */
final class PyExpressions {
  private final PySession session;

  PyExpressions(PySession session) {
    this.session = session;
  }

  PyValue evaluate(SyntaxNode node, PyScope scope) {
    session.budget().step();
    int mark = session.strays().mark();
    PyValue value = compute(node, scope, new PySite(session, node.span()));
    session.strays().produced(value, mark);
    return value;
  }

  private PyValue compute(SyntaxNode node, PyScope scope, PySite at) {
    return switch (node.type()) {
      case "identifier" -> variable(node.text(), scope, at);
      case "string", "concatenated_string" -> PyLiterals.evaluate(node, scope, at);
      case "integer" -> number(node.text());
      case "float" -> new PyConstant(NumberUtils.toDouble(node.text()));
      case "true", "false" -> PyConstant.of(node.is("true"));
      case "none" -> PyConstant.NONE;
      case "attribute" ->
          narrowed(
              evaluate(node.field("object"), scope).attribute(node.field("attribute").text(), at),
              at);
      case "subscript" ->
          at.eachOf(
              List.of(
                  evaluate(node.field("value"), scope), evaluate(node.field("subscript"), scope)),
              pair -> pair.get(0).item(pair.get(1), at));
      case "slice" -> slice(node, scope);
      case "call" -> call(node, scope, at);
      case "await", "parenthesized_expression" -> evaluate(node.children().get(0), scope);
      case "list", "tuple", "set", "expression_list", "pattern_list" -> list(node, scope, at);
      case "dictionary" -> dictionary(node, scope, at);
      case "list_comprehension",
          "set_comprehension",
          "generator_expression",
          "dictionary_comprehension" ->
          comprehension(node, scope, at);
      case "binary_operator" ->
          PyOperators.binary(
              node.field("operator").type(),
              operand(node, "left", scope),
              operand(node, "right", scope),
              false,
              at);
      case "unary_operator" ->
          at.each(
              evaluate(node.field("argument"), scope),
              value -> value.unary(node.field("operator").type(), at));
      case "comparison_operator" -> comparison(node, scope, at);
      case "not_operator" -> PyOperators.not(evaluate(node.field("argument"), scope), at);
      case "boolean_operator" -> logical(node, scope, at);
      case "conditional_expression" ->
          choose(
              evaluate(node.children().get(1), scope),
              () -> evaluate(node.children().get(0), scope),
              () -> evaluate(node.children().get(2), scope));
      case "lambda" -> session.define(node, scope);
      case "assignment" -> assignment(node, scope, at);
      case "named_expression" ->
          store(node.field("name"), evaluate(node.field("value"), scope), scope);
      case "augmented_assignment" -> augmented(node, scope, at);
      case "yield" -> yielded(node, scope, at);
      default -> Opaque.named("value");
    };
  }

  private PyValue variable(String name, PyScope scope, PySite at) {
    PyValue value = scope.lookUp(name, at);
    return value != null ? narrowed(value, at) : PyBuiltins.named(name, scope, at);
  }

  /** Inside {@code if kind == "a"}, an unknown or a default is "a". */
  private PyValue narrowed(PyValue value, PySite at) {
    if (session.branches().way().outcomes().get(new PyTest.ValueOf(value)) instanceof List<?> found
        && found.get(0) instanceof String text) {
      return text.equals(value.constant()) ? value : at.string(text);
    }
    return value;
  }

  private static PyValue number(String written) {
    long value = NumberUtils.toLong(written.replace("_", ""), -1);
    return value < 0 ? Opaque.named("number") : PyConstant.of(value);
  }

  private PyValue slice(SyntaxNode node, PyScope scope) {
    List<PyValue> bounds = new ArrayList<>(List.of(PyConstant.NONE));
    for (SyntaxNode token : node.tokens()) {
      if (token.is(":")) {
        bounds.add(PyConstant.NONE);
      } else {
        bounds.set(bounds.size() - 1, evaluate(token, scope));
      }
    }
    return new PySlice(bounds.size() == 2 ? bounds.get(0) : Opaque.named("step"), bounds.get(1));
  }

  private PyValue call(SyntaxNode node, PyScope scope, PySite at) {
    PyValue callee = evaluate(node.field("function"), scope);
    SyntaxNode list = node.field("arguments");
    List<PyValue> positional = new ArrayList<>();
    Map<String, PyValue> named = new LinkedHashMap<>();
    boolean open = false;
    boolean lostCount = false;
    for (SyntaxNode argument : list.is("argument_list") ? list.children() : List.of(list)) {
      if (argument.is("keyword_argument")) {
        String name = argument.field("name").text();
        PyValue value = PyScope.kept(name, evaluate(argument.field("value"), scope));
        session.strays().named(name, value);
        named.put(name, value);
      } else if (argument.is("dictionary_splat")) {
        PyDict all = new PyDict();
        all.update(evaluate(argument.children().get(0), scope), at);
        named.putAll(all.byName(at));
        open |= all.isOpen();
      } else if (argument.is("list_splat")) {
        List<PyValue> items =
            PyList.of(evaluate(argument.children().get(0), scope), at).exactly(at);
        lostCount |= items == null;
        positional.addAll(items == null || lostCount ? List.of() : items);
      } else {
        PyValue value = evaluate(argument, scope);
        positional.addAll(lostCount ? List.of() : List.of(value));
      }
    }
    at.session().callsFrom(scope);
    return callee.call(new PyCall(at, node, positional, named, open || lostCount));
  }

  private PyValue list(SyntaxNode node, PyScope scope, PySite at) {
    if (node.children().stream().noneMatch(item -> item.is("list_splat"))) {
      return new PyList(node.children().stream().map(item -> evaluate(item, scope)).toList());
    }
    PyList list = new PyList(List.of());
    for (SyntaxNode item : node.children()) {
      if (item.is("list_splat")) {
        list.extend(evaluate(item.children().get(0), scope), at);
      } else {
        list.add(evaluate(item, scope), at);
      }
    }
    return list;
  }

  private PyValue dictionary(SyntaxNode node, PyScope scope, PySite at) {
    PyDict dict = new PyDict();
    node.children().forEach(entry -> enter(dict, entry, scope, at));
    return dict;
  }

  private void enter(PyDict dict, SyntaxNode entry, PyScope scope, PySite at) {
    if (entry.is("pair")) {
      PyValue key = evaluate(entry.field("key"), scope);
      PyValue value = evaluate(entry.field("value"), scope);
      if (key.constant() instanceof String name) {
        session.strays().named(name, value);
      }
      at.forEach(key, one -> dict.setItem(one, value, at));
    } else {
      dict.update(evaluate(entry.children().get(0), scope), at);
    }
  }

  private PyValue comprehension(SyntaxNode node, PyScope outer, PySite at) {
    PyScope scope = outer.child();
    SyntaxNode body = node.field("body");
    List<SyntaxNode> clauses = node.children().subList(1, node.children().size());
    if (node.is("dictionary_comprehension")) {
      PyDict dict = new PyDict();
      generate(clauses, scope, at, () -> enter(dict, body, scope, at));
      return dict;
    }
    PyList list = new PyList(List.of());
    generate(clauses, scope, at, () -> list.add(evaluate(body, scope), at));
    return list;
  }

  private void generate(List<SyntaxNode> clauses, PyScope scope, PySite at, Runnable body) {
    if (clauses.isEmpty()) {
      body.run();
      return;
    }
    SyntaxNode clause = clauses.get(0);
    Runnable rest = () -> generate(clauses.subList(1, clauses.size()), scope, at, body);
    if (clause.is("for_in_clause")) {
      loop(clause, scope, rest);
    } else {
      choose(
          evaluate(clause.children().get(0), scope),
          () -> {
            rest.run();
            return PyConstant.NONE;
          },
          () -> PyConstant.NONE);
    }
  }

  /** Runs the body of a {@code for} once for each known item, and once for all unknown ones. */
  void loop(SyntaxNode header, PyScope scope, Runnable body) {
    PyValue collection = evaluate(header.field("right"), scope);
    PySite at = new PySite(session, header.span());
    session.looping(
        !PyList.isClosed(collection, at),
        () ->
            at.forEachItem(
                collection,
                item -> {
                  store(header.field("left"), item, scope);
                  body.run();
                }));
  }

  private PyOperators.Operand operand(SyntaxNode node, String field, PyScope scope) {
    return new PyOperators.Operand(evaluate(node.field(field), scope), node.field(field));
  }

  private PyValue comparison(SyntaxNode node, PyScope scope, PySite at) {
    List<PyValue> operands = node.children().stream().map(one -> evaluate(one, scope)).toList();
    operands.forEach(session.strays()::shown);
    return operands.size() == 2
        ? PyOperators.compare(node.field("operators").type(), operands.get(0), operands.get(1), at)
        : PyTest.fresh();
  }

  private PyValue logical(SyntaxNode node, PyScope scope, PySite at) {
    PyValue left = evaluate(node.field("left"), scope);
    Supplier<PyValue> right = () -> evaluate(node.field("right"), scope);
    if (node.field("operator").is("and")) {
      return choose(left, right, () -> left instanceof PyString ? left : PyConstant.FALSE);
    }
    if (left instanceof Opaque given && session.branches().test(left) instanceof PyTest) {
      PyValue fallback = right.get();
      return fallback instanceof PyString || fallback instanceof PyList
          ? at.setting(given.label(), fallback)
          : choose(left, () -> left, () -> fallback);
    }
    return choose(left, () -> left instanceof PyTest ? PyConstant.TRUE : left, right);
  }

  private PyValue choose(PyValue condition, Supplier<PyValue> yes, Supplier<PyValue> no) {
    PyBranches branches = session.branches();
    PyValue outcome = branches.test(condition);
    if (!(outcome instanceof PyTest test)) {
      return outcome.equals(PyConstant.TRUE) ? yes.get() : no.get();
    }
    List<PyChoice.Option> options = new ArrayList<>();
    branches.on(test.yes(), () -> options.add(new PyChoice.Option(test.yes(), yes.get())));
    branches.on(test.no(), () -> options.add(new PyChoice.Option(test.no(), no.get())));
    return branches.of(options, false);
  }

  private PyValue assignment(SyntaxNode node, PyScope scope, PySite at) {
    SyntaxNode left = node.field("left");
    SyntaxNode right = node.optional("right");
    if (right == null) {
      return PyConstant.NONE;
    }
    boolean appends =
        right.is("binary_operator")
            && right.field("operator").is("+")
            && right.field("left").text().equals(left.text());
    PyValue value =
        appends
            ? PyOperators.binary(
                "+", operand(right, "left", scope), operand(right, "right", scope), true, at)
            : evaluate(right, scope);
    return store(left, value, scope);
  }

  private PyValue augmented(SyntaxNode node, PyScope scope, PySite at) {
    String operator = StringUtils.chop(node.field("operator").type());
    PyOperators.Operand left = operand(node, "left", scope);
    PyOperators.Operand right = operand(node, "right", scope);
    if (left.value() instanceof PyList list && operator.equals("+")) {
      list.extend(right.value(), at);
      return list;
    }
    // How often an unknown loop counts is not known.
    PyValue value =
        left.value() instanceof PyConstant && session.isInUnknownLoop()
            ? Opaque.named(left.node().is("identifier") ? left.node().text() : "number")
            : PyOperators.binary(operator, left, right, true, at);
    return store(left.node(), value, scope);
  }

  private PyValue yielded(SyntaxNode node, PyScope scope, PySite at) {
    PyValue value =
        node.children().isEmpty() ? PyConstant.NONE : evaluate(node.children().get(0), scope);
    PyList all = scope.yielded == null ? new PyList(List.of()) : scope.yielded;
    scope.yielded = all;
    if (node.tokens().stream().anyMatch(token -> token.is("from"))) {
      all.extend(value, at);
    } else {
      all.add(value, at);
    }
    return Opaque.named("sent");
  }

  /** Assigns a value to a name, an attribute, an item, or a pattern of these. */
  PyValue store(SyntaxNode target, PyValue value, PyScope scope) {
    PySite at = new PySite(session, target.span());
    switch (target.type()) {
      case "identifier" -> scope.assign(target.text(), held(value, target.text()), at);
      case "attribute" -> {
        String name = target.field("attribute").text();
        PyValue held = held(value, name);
        at.forEach(
            evaluate(target.field("object"), scope), owner -> owner.setAttribute(name, held, at));
      }
      case "subscript" ->
          at.eachOf(
              List.of(
                  evaluate(target.field("value"), scope),
                  evaluate(target.field("subscript"), scope)),
              pair -> {
                pair.get(0).setItem(pair.get(1), value, at);
                return value;
              });
      case "as_pattern_target", "parenthesized_expression" ->
          target.children().forEach(inner -> store(inner, value, scope));
      case "list_splat_pattern", "list_splat" ->
          store(target.children().get(0), Opaque.named("rest"), scope);
      default -> unpack(target.children(), value, scope, at);
    }
    return value;
  }

  private PyValue held(PyValue value, String name) {
    session.strays().named(name, value);
    return value instanceof Opaque opaque ? opaque.heldBy(name) : value;
  }

  private void unpack(List<SyntaxNode> targets, PyValue value, PyScope scope, PySite at) {
    List<PyValue> parts = new ArrayList<>();
    boolean fromEnd = false;
    for (int i = 0; i < targets.size(); i++) {
      fromEnd |= targets.get(i).type().startsWith("list_splat");
      PyConstant index = PyConstant.of(fromEnd ? i - targets.size() : i);
      parts.add(at.each(value, whole -> whole.item(index, at)));
    }
    for (int i = 0; i < targets.size(); i++) {
      store(targets.get(i), parts.get(i), scope);
    }
  }
}
