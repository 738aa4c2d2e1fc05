package dev.lineage.template;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An expression inside a tag. */
sealed interface Expression {
  Object evaluate(Scope scope);

  /** A constant. */
  record Literal(Object value) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return value;
    }
  }

  /** A name. */
  record Variable(String name) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return scope.lookup(name);
    }
  }

  /** A list or a tuple. */
  record Sequence(List<Expression> items, boolean tuple) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      List<Object> values = tuple ? new Tuple() : new ArrayList<>();
      items.forEach(item -> values.add(scope.evaluate(item)));
      return values;
    }
  }

  /** A dictionary. */
  record Dictionary(List<Map.Entry<Expression, Expression>> entries) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      Map<Object, Object> values = new LinkedHashMap<>();
      for (Map.Entry<Expression, Expression> entry : entries) {
        values.put(Values.key(scope.evaluate(entry.getKey())), scope.evaluate(entry.getValue()));
      }
      return values;
    }
  }

  /** {@code target.name}. */
  record Attribute(Expression target, String name) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return Access.attribute(scope.evaluate(target), name);
    }
  }

  /** {@code target[key]}. */
  record Item(Expression target, Expression key) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return Access.item(scope.evaluate(target), scope.evaluate(key));
    }
  }

  /** {@code target[from:to:step]}. */
  record Slice(Expression target, Expression from, Expression to, Expression step)
      implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      Object whole = scope.budget().weigh(scope.evaluate(target));
      return Access.slice(whole, scope.evaluate(from), scope.evaluate(to), scope.evaluate(step));
    }
  }

  /** An argument. Its name is empty if it is positional, and {@code *} or {@code **} if spread. */
  record Argument(String name, Expression value) {}

  /** A call. */
  record Call(Expression callee, List<Argument> arguments, int start, int end)
      implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      Object function = function(scope);
      Arguments values = Arguments.evaluate(arguments, scope);
      scope.rendering().locate(start, end);
      return scope.budget().weigh(Values.call(function, values));
    }

    private Object function(Scope scope) {
      if (callee instanceof Attribute method) {
        Object owner = scope.budget().weigh(scope.evaluate(method.target()));
        return owner instanceof Undefined missing && method.target() instanceof Variable
            ? scope.context().missingFunction(missing.name() + "." + method.name())
            : Access.method(owner, method.name());
      }
      Object function = scope.evaluate(callee);
      return function instanceof Undefined missing && callee instanceof Variable
          ? scope.context().missingFunction(missing.name())
          : function;
    }
  }

  /** {@code subject | name(arguments)}. */
  record Filter(Expression subject, String name, List<Argument> arguments) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return Filters.apply(name, scope.evaluate(subject), Arguments.evaluate(arguments, scope));
    }
  }

  /** {@code subject is name(arguments)}. */
  record Test(Expression subject, String name, List<Argument> arguments) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return Predicates.test(name, scope.evaluate(subject), Arguments.evaluate(arguments, scope));
    }
  }

  /** Arithmetic, concatenation or a comparison. */
  record Binary(String operator, Expression left, Expression right) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      Object first = scope.evaluate(left);
      return Operators.apply(operator, first, scope.evaluate(right), scope.rendering());
    }
  }

  /** {@code and} or {@code or}, which give one of their operands. */
  record Logical(boolean and, Expression left, Expression right) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      Object first = scope.evaluate(left);
      return Values.truth(first) == and ? scope.evaluate(right) : first;
    }
  }

  /** {@code not}. */
  record Not(Expression operand) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return !scope.rendering().decide(scope.evaluate(operand));
    }
  }

  /** {@code then if test else otherwise}. */
  record Conditional(Expression test, Expression then, Expression otherwise) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return scope.evaluate(scope.rendering().decide(scope.evaluate(test)) ? then : otherwise);
    }
  }

  /** The text of a {@code set} or {@code filter} block. */
  record Capture(List<Part> body) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return scope.child().capture(body);
    }
  }

  /** The body of a {@code call} block, which the macro sees as {@code caller}. */
  record Closure(Macro macro) implements Expression {
    @Override
    public Object evaluate(Scope scope) {
      return (Invocable) arguments -> macro.run(scope, arguments);
    }
  }
}
