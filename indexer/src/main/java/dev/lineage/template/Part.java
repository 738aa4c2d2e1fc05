package dev.lineage.template;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Literal text or a tag, with its place in the file. */
sealed interface Part {
  /** What a loop does next. */
  enum Flow {
    NEXT,
    BREAK,
    CONTINUE
  }

  int start();

  int end();

  Flow run(Scope scope, Output out);

  /** Text that is copied. */
  record Text(String file, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      out.copy(file, start, end);
      return Flow.NEXT;
    }
  }

  /** A tag that prints a value. */
  record Print(Expression value, String file, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      Object result = scope.evaluate(value);
      if (result instanceof Unknown unknown
          && file.substring(start + 2, end - 2).strip().equals(unknown.cause())) {
        // A name that has no value stays the placeholder that it is, with its range.
        out.copy(file, start, end);
      } else {
        out.generate(Values.text(result), start, end);
      }
      return Flow.NEXT;
    }
  }

  /** {@code do}. */
  record Do(Expression value, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      scope.evaluate(value);
      return Flow.NEXT;
    }
  }

  /** {@code set}. */
  record Assign(Expression target, Expression value, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      scope.assign(target, scope.evaluate(value));
      return Flow.NEXT;
    }
  }

  /** {@code if}. An {@code elif} is another one in its {@code otherwise}. */
  record If(
      Expression test, List<Part> then, List<Part> otherwise, int start, int end, int blockEnd)
      implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      return scope.run(
          scope.rendering().choose(() -> scope.evaluate(test), end, blockEnd) ? then : otherwise,
          out);
    }
  }

  /** {@code for}. */
  record For(
      Expression target,
      Expression items,
      @Nullable Expression test,
      List<Part> body,
      List<Part> otherwise,
      int start,
      int end)
      implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      List<Object> kept = new ArrayList<>();
      for (Object item : Values.shownItems(scope.evaluate(items))) {
        scope.budget().step(1);
        if (item instanceof Unknown unknown) {
          scope.rendering().guess(unknown);
        }
        if (test == null || Values.truth(with(scope, item).evaluate(test))) {
          kept.add(item);
        }
      }
      for (int i = 0; i < kept.size(); i++) {
        Scope inner = with(scope, kept.get(i));
        inner.define("loop", new Loop(kept, i));
        if (inner.run(body, out) == Flow.BREAK) {
          break;
        }
      }
      return kept.isEmpty() ? scope.child().run(otherwise, out) : Flow.NEXT;
    }

    private Scope with(Scope scope, Object item) {
      Scope inner = scope.child();
      inner.assign(target, item);
      return inner;
    }
  }

  /** {@code break} or {@code continue}. */
  record Jump(Flow flow, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      return flow;
    }
  }

  /** A macro's definition. */
  record Define(Macro macro, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      scope.define(macro.name(), (Invocable) arguments -> macro.run(scope, arguments));
      return Flow.NEXT;
    }
  }

  /** A block with a scope of its own, such as {@code with} or dbt's {@code snapshot}. */
  record Section(String kind, String name, List<Part> body, int start, int end) implements Part {
    @Override
    public Flow run(Scope scope, Output out) {
      return scope.child().run(body, out);
    }
  }
}
