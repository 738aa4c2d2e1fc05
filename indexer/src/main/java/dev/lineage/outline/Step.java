package dev.lineage.outline;

import dev.lineage.graph.Method;
import dev.lineage.ir.Action;
import dev.lineage.ir.Mentions;
import dev.lineage.ir.Statement;
import dev.lineage.source.Problem;
import dev.lineage.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement in its place. Steps are compared by identity. */
public final class Step {
  private final Statement statement;
  private final Place place;
  private final int position;
  private final Method method;
  private final @Nullable Guard guard;
  private final Mentions mentions;
  private final List<Problem> problems = new ArrayList<>(0);

  Step(Statement statement, Place place, int position, Method method, @Nullable Guard guard) {
    this.statement = statement;
    this.place = place;
    this.position = position;
    this.method = method;
    this.guard = guard;
    this.mentions = Mentions.of(statement.action());
  }

  public Action action() {
    return statement.action();
  }

  public Span span() {
    return statement.span();
  }

  public long fingerprint() {
    return statement.fingerprint();
  }

  public Place place() {
    return place;
  }

  /** Its rank among all the steps of its file. */
  public int position() {
    return position;
  }

  public Method method() {
    return method;
  }

  public @Nullable Guard guard() {
    return guard;
  }

  public Mentions mentions() {
    return mentions;
  }

  /** What could not be known of its dynamic SQL. */
  public List<Problem> problems() {
    return Collections.unmodifiableList(problems);
  }

  void report(Problem problem) {
    problems.add(problem);
  }
}
