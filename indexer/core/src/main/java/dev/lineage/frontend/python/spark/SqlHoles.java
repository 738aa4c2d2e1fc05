package dev.lineage.frontend.python.spark;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the holes of {@code spark.sql("... FROM {trips}", trips=frame)}. */
final class SqlHoles {
  private static final Pattern HOLE = Pattern.compile("\\{(\\w++)(?:[.\\[](\\w++)]?)?}");

  private SqlHoles() {}

  static PyValue filled(PyCall call) {
    return call.named().isEmpty()
        ? call.get(0, "sqlQuery")
        : PyCallable.eachWay(SqlHoles::fill).call(call);
  }

  private static PyValue fill(PyCall call) {
    PyValue sql = call.get(0, "sqlQuery", "query");
    if (!(sql instanceof PyString text)) {
      return sql;
    }
    call.session().strays().ran(sql);
    Set<String> views = new HashSet<>();
    return new PyString(
        text.value()
            .replace(
                HOLE,
                hole ->
                    filling(
                        hole,
                        call,
                        views,
                        call.at().at(text.value().site(hole.start(), hole.end())))));
  }

  /** Spark makes a temporary view of a frame, and a literal of a plain value. */
  private static @Nullable HostString filling(
      MatchResult hole, PyCall call, Set<String> views, PySite at) {
    String name = hole.group(1);
    PyValue value = call.named().get(name);
    if (value == null) {
      return null;
    }
    if (!(value instanceof SparkFrame frame)) {
      return value instanceof Opaque || value instanceof SparkColumn
          ? HostString.unknown(name, at.span())
          : HostString.made("?", at.span());
    }
    String view = "_pyspark_" + name;
    if (views.add(view)) {
      frame
          .attribute("createOrReplaceTempView", call.at())
          .call(PyCall.of(call.at(), call.at().string(view)));
    }
    return HostString.made(hole.group(2) == null ? view : view + "." + hole.group(2), at.span());
  }
}
