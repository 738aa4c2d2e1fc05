package dev.lineage.semantic.outline;

import dev.lineage.base.Problem;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.Task;
import dev.lineage.model.RoutineKind;
import dev.lineage.semantic.outline.Outliner.Connection;
import dev.lineage.sql.ir.Definition;
import dev.lineage.workspace.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts each of a script's fragments on its connection, and makes each task a routine. */
final class ScriptLayout {
  private final Script script;
  private final Place top;
  private final Outliner outliner;
  private final List<Problem> problems;

  ScriptLayout(Script script, Runners runners) {
    this.script = script;
    top = Place.top(script.source(), script.settings());
    outliner = new Outliner(top, runners);
    problems = new ArrayList<>(script.problems());
  }

  Outline outline() {
    List<Plan> plans = fragments(script.fragments(), null);
    for (Task task : script.tasks()) {
      Body body = declare(task);
      plans.add(new Plan.Run(body.header()));
      body.fill(fragments(task.fragments(), body));
    }
    return outliner.outline(top, script.language(), plans, problems);
  }

  private Body declare(Task task) {
    Definition.Routine routine =
        new Definition.Routine(
            RoutineKind.TASK,
            task.name(),
            List.of(),
            List.of(),
            null,
            null,
            null,
            null,
            task.after(),
            List.of());
    return outliner.declare(
        routine,
        task.span(),
        Place.top(script.source(), script.settings().withDefaults(null, null)));
  }

  /** Equal settings stand for one connection, whose USE and variables last. */
  private List<Plan> fragments(List<Fragment> fragments, @Nullable Body task) {
    Map<Settings, Connection> connections = new HashMap<>();
    List<Plan> plans = new ArrayList<>();
    for (Fragment next : fragments) {
      Outliner.Walked walked =
          outliner.walk(next, connection(next, connections.get(next.settings()), task));
      plans.addAll(walked.plans());
      next.problems().forEach(problem -> report(problem, walked.steps()));
      connections.put(next.settings(), walked.after());
    }
    return plans;
  }

  private Connection connection(Fragment fragment, @Nullable Connection open, @Nullable Body task) {
    Place place =
        open == null ? Place.ofTask(script.source(), fragment.settings(), task) : open.place();
    if (fragment.logged() != null) {
      place = Place.top(script.source(), fragment.settings()).using(fragment.logged().use());
    }
    return new Connection(place, open == null ? new KnownStrings(place.dialect()) : open.strings());
  }

  /** A statement that names no table gets no operation, so its problem is the file's. */
  private void report(Problem problem, List<Step> among) {
    int at = problem.span().sourceStart();
    among.stream()
        .filter(step -> step.span().sourceStart() <= at)
        .reduce((earlier, later) -> later)
        .filter(
            step ->
                !step.mentions().tables().isEmpty() || step.action() instanceof Definition.Create)
        .ifPresentOrElse(step -> step.report(problem), () -> problems.add(problem));
  }
}
