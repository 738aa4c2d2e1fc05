package dev.lineage.frontend.python.airflow;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyEffect;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.shell.CommandLines;
import dev.lineage.frontend.strings.HostString;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Shell code with a database's client in it, which a task runs.
 *
 * @param environment the entries of the task's {@code env} that the code names
 */
public record BashCommand(
    HostString code, Map<String, HostString> environment, Span use, AirflowTask task)
    implements PyEffect {

  /** Notes each form of a command, with each form of the {@code env} among some arguments. */
  static void run(PyValue command, PyCall arguments, AirflowTask task, PySite at) {
    at.forEach(
        task.rendered(command, false, at),
        one -> {
          if (one instanceof PyString code && CommandLines.namesClient(code.value())) {
            at.forEach(
                task.rendered(arguments.get(-1, "env"), false, at),
                env -> run(code.value(), named(env, code.value(), at), task, at));
          }
        });
  }

  private static Map<String, PyValue> named(PyValue env, HostString code, PySite at) {
    Map<String, PyValue> entries =
        new TreeMap<>(env instanceof PyDict dict ? dict.byName(at) : Map.of());
    entries
        .keySet()
        .removeIf(
            name ->
                PyString.namesSecret(name)
                    || !Pattern.compile("\\$\\{?" + Pattern.quote(name) + "\\b")
                        .matcher(code.text())
                        .find());
    return entries;
  }

  private static void run(HostString code, Map<String, PyValue> env, AirflowTask task, PySite at) {
    PySession session = at.session();
    AirflowTask owner = session.task() instanceof AirflowTask running ? running : task;
    at.eachOf(
        List.copyOf(env.values()),
        chosen -> {
          Map<String, HostString> environment = new TreeMap<>();
          Iterator<PyValue> next = chosen.iterator();
          env.keySet().forEach(name -> environment.put(name, at.text(next.next())));
          session.findings().add(new BashCommand(code, environment, at.span(), owner));
          if (session.branches().isLossy()) {
            session
                .findings()
                .add(
                    new Problem(
                        ProblemCode.DYNAMIC_SQL,
                        "this command has more forms than are read",
                        task.span()));
          }
          return task;
        });
  }
}
