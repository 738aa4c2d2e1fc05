package dev.lineage.frontend.python.airflow;

import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * {@code @task}, {@code @task_group} or {@code @dag}, before it has its function.
 *
 * @param options the arguments of the task, the group or the DAG
 */
record TaskDecorator(AirflowLibrary library, Kind kind, Map<String, PyValue> options)
    implements PyValue {
  enum Kind {
    TASK,
    /** {@code @task.sql}, whose function returns what to run. */
    SQL,
    /** {@code @task.bash}, whose function returns a command. */
    BASH,
    GROUP,
    DAG
  }

  @Override
  public PyValue call(PyCall call) {
    Map<String, PyValue> all = new LinkedHashMap<>(call.after(List.of(), options).named());
    PyValue first = call.find(0);
    if (first == null || first instanceof PyString) {
      Stream.ofNullable(first).forEach(id -> all.put(idName(), id));
      return new TaskDecorator(library, kind, all);
    }
    return new Decorated(new TaskDecorator(library, kind, all), first, Map.of());
  }

  @Override
  public PyValue attribute(String name, PySite at) {
    return this;
  }

  private String idName() {
    return kind == Kind.DAG ? "dag_id" : kind == Kind.GROUP ? "group_id" : "task_id";
  }

  /** A function whose call defines a task, a group or a DAG. */
  private record Decorated(TaskDecorator decorator, PyValue function, Map<String, PyValue> preset)
      implements PyValue {
    @Override
    public PyValue attribute(String name, PySite at) {
      return switch (name) {
        case "function", "__wrapped__" -> function;
        case "override" ->
            (PyCallable)
                call ->
                    new Decorated(
                        (TaskDecorator) decorator.call(call.with(List.of(), call.named())),
                        function,
                        preset);
        case "partial" ->
            (PyCallable)
                call -> new Decorated(decorator, function, call.after(List.of(), preset).named());
        case "expand", "expand_kwargs" -> (PyCallable) call -> define(call, true);
        default -> function.attribute(name, at);
      };
    }

    @Override
    public PyValue call(PyCall call) {
      return define(call, false);
    }

    private PyValue define(PyCall call, boolean mapped) {
      AirflowLibrary library = decorator.library;
      PySite at = call.at();
      PyCall options = call.with(List.of(), decorator.options);
      PyValue given = options.find(-1, decorator.idName());
      String wanted =
          AirflowLibrary.id(given == null ? function.attribute("__name__", at) : given, at);
      AirflowGroup outer = decorator.kind == Kind.DAG ? null : library.groupOf(options);
      String id = outer == null ? wanted : outer.unused(wanted);
      if (decorator.kind != Kind.GROUP && decorator.kind != Kind.DAG) {
        AirflowTask task = library.task(id, options);
        TaskOrder.link(new PyList(call.after(List.of(), preset).arguments()), task, at);
        at.session().later(task, at.span(), () -> calls(call, mapped, one -> run(task, one)));
        return task;
      }
      AirflowGroup group = new AirflowGroup(library, outer, id, options);
      List<PyValue> results = new ArrayList<>();
      library.open(group);
      try {
        calls(call, mapped, one -> results.add(function.call(one)));
      } finally {
        library.close(group);
      }
      boolean returns =
          decorator.kind == Kind.GROUP
              && results.size() == 1
              && !results.get(0).equals(PyConstant.NONE);
      return returns ? results.get(0) : group;
    }

    private void calls(PyCall call, boolean mapped, Consumer<PyCall> action) {
      if (mapped) {
        AirflowLibrary.expand(call, preset, action);
      } else {
        action.accept(call.after(List.of(), preset));
      }
    }

    private void run(AirflowTask task, PyCall call) {
      PyValue result = AirflowLibrary.runCallable(task, function, call);
      if (decorator.kind == Kind.SQL) {
        OperatorSql.run(task.rendered(result, true, call.at()), null, call.at());
      } else if (decorator.kind == Kind.BASH) {
        BashCommand.run(result, call.with(List.of(), decorator.options), task, call.at());
      }
    }
  }
}
