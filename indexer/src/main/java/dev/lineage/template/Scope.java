package dev.lineage.template;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of a file, a macro's call or one turn of a loop. */
final class Scope {
  private final Rendering rendering;
  private final Context context;
  private final @Nullable Scope parent;
  private final Map<String, Object> variables = new HashMap<>();

  Scope(Rendering rendering, Context context, @Nullable Scope parent) {
    this.rendering = rendering;
    this.context = context;
    this.parent = parent;
  }

  Rendering rendering() {
    return rendering;
  }

  Budget budget() {
    return rendering.budget();
  }

  Context context() {
    return context;
  }

  Scope child() {
    return new Scope(rendering, context, this);
  }

  Object lookup(String name) {
    for (Scope scope = this; scope != null; scope = scope.parent) {
      Object value = scope.variables.get(name);
      if (value != null) {
        return value;
      }
    }
    Object value = context.lookup(name);
    value = value == null ? Builtins.named(name) : value;
    return value == null ? context.missingName(name) : value;
  }

  void define(String name, Object value) {
    variables.put(name, value);
  }

  void assign(Expression target, Object value) {
    if (target instanceof Expression.Variable variable) {
      define(variable.name(), value);
    } else if (target instanceof Expression.Attribute field
        && evaluate(field.target()) instanceof Builtins.Namespace namespace) {
      namespace.set(field.name(), value);
    } else if (target instanceof Expression.Sequence names) {
      int count = names.items().size();
      List<Object> values =
          value instanceof Unknown ? Collections.nCopies(count, value) : Values.items(value);
      if (values.size() != count) {
        throw new TemplateException(values.size() + " values cannot fill " + count + " names");
      }
      for (int i = 0; i < count; i++) {
        assign(names.items().get(i), values.get(i));
      }
    } else {
      throw new TemplateException("only a name or a namespace's attribute can be set");
    }
  }

  Object evaluate(Expression expression) {
    budget().step(1);
    return expression.evaluate(this);
  }

  Part.Flow run(List<Part> parts, Output out) {
    for (Part part : parts) {
      budget().step(1);
      rendering.locate(part.start(), part.end());
      Part.Flow flow = part.run(this, out);
      if (flow != Part.Flow.NEXT) {
        return flow;
      }
    }
    return Part.Flow.NEXT;
  }

  Object capture(List<Part> parts) {
    StringBuilder text = new StringBuilder();
    run(parts, new Output.Captured(text));
    return budget().weigh(text.toString());
  }
}
