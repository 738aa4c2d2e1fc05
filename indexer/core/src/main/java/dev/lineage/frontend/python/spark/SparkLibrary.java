package dev.lineage.frontend.python.spark;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyFunction;
import dev.lineage.frontend.python.eval.PyLibrary;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.library.QueryRows;
import dev.lineage.frontend.python.library.ShownDialects;
import dev.lineage.frontend.python.library.SqlRun;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.model.AssetKind;
import dev.lineage.sql.ir.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises PySpark, Delta Lake and Databricks' pipelines among the calls to outside code. */
public final class SparkLibrary implements PyLibrary {
  private static final Pattern SESSION =
      Pattern.compile("(?i)spark|sql_?context|hive_?context|DatabricksSession|\\?ss\\.|\\?sqlc\\.");
  private static final Pattern PIPELINES =
      Pattern.compile("(?:dlt|pyspark\\.pipelines)\\.(\\w+)(?:\\(\\))?");
  private static final Pattern UDF =
      Pattern.compile("(?:^|\\.)(?:(?:pandas_)?udf|udf\\.register)(?:\\(\\))++$");

  /** The frames that are temporary views, by name in lower case. Each change makes a new map. */
  private Map<String, SparkFrame> views = Map.of();

  private int names;

  Map<String, SparkFrame> views() {
    return views;
  }

  void register(String view, SparkFrame frame) {
    Map<String, SparkFrame> more = new HashMap<>(views);
    more.put(view.toLowerCase(Locale.ROOT), frame);
    views = more;
  }

  /** An alias that no other frame has. */
  String freshAlias() {
    return "frame#" + ++names;
  }

  /** Whether something is reached through a Spark session, by its origin or by its name. */
  static boolean isSession(Opaque member) {
    return SESSION.matcher(member.path() + " ?" + member.label()).find() && !isOtherEngine(member);
  }

  /** Snowpark and others copy Spark's methods. */
  private static boolean isOtherEngine(Opaque member) {
    return member
        .path()
        .matches("(?:snowflake|duckdb|polars|pandas|ibis|sqlalchemy|daft|ray)\\..*");
  }

  @Override
  public @Nullable PyValue model(Opaque callee, PyCall call) {
    PySite at = call.at();
    String name = callee.name();
    Opaque owner = callee.owner();
    if (UDF.matcher(callee.path()).find()) {
      return call.get(0) instanceof PyFunction
          ? null
          : PyCallable.eachWay(made -> SparkFunctions.udf(callee.label(), made));
    }
    if (callee.path().equals("functools.reduce")) {
      return (PyCallable) SparkLibrary::reduce;
    }
    PyValue function = SparkFunctions.model(callee, call);
    if (function != null || owner == null || isOtherEngine(callee)) {
      return function;
    }
    if (owner.name().matches("Window(?:Spec)?") && SparkWindow.METHODS.contains(name)) {
      return SparkWindow.ALL_ROWS.attribute(name, at);
    } else if (owner.name().equals("DataFrame") && callee.path().startsWith("pyspark.sql.")) {
      return PyCallable.eachWay(made -> unbound(name, made));
    } else if (owner.name().equals("DeltaTable") && name.matches("forName|forPath")) {
      return PyCallable.eachWay(made -> DeltaTable.of(this, name.equals("forPath"), made));
    } else if (owner.name().matches("read(?:Stream)?") && FrameReader.knows(name)) {
      return new FrameReader(this, FrameOptions.NONE).attribute(name, at);
    } else if (owner.name().matches("write(?:Stream)?") && FrameWriter.knows(name)) {
      return new FrameWriter(frameOf(owner, at), FrameOptions.NONE).attribute(name, at);
    } else if (name.equals("writeTo") || (FrameWriter.isView(name) && !framesIn(owner).isEmpty())) {
      return frameOf(owner, at).attribute(name, at);
    } else if (callee.path().matches("(?:dlt|pyspark\\.pipelines)\\.read(?:_stream|Stream)?")) {
      return new FrameReader(this, FrameOptions.NONE).attribute("table", at);
    }
    return isSession(callee) ? ofSession(name, call) : null;
  }

  private @Nullable PyValue ofSession(String name, PyCall call) {
    return switch (name) {
      case "sql" ->
          (PyCallable)
              made ->
                  made.at()
                      .each(
                          SqlRun.of(SqlHoles.filled(made), ShownDialects.named("spark"), made.at()),
                          rows ->
                              rows instanceof QueryRows known
                                  ? FrameReader.ofSql(this, known, made)
                                  : rows);
      case "table" -> new FrameReader(this, FrameOptions.NONE).attribute(name, call.at());
      case "setCurrentDatabase", "setCurrentCatalog" ->
          PyCallable.eachWay(made -> use(name.endsWith("Catalog") ? "USE CATALOG " : "USE ", made));
      case "createDataFrame" -> PyCallable.eachWay(made -> FrameReader.ofData(this, made));
      case "range" ->
          (PyCallable) made -> FrameReader.constant(this, List.of("id"), SparkCalls.site(made));
      default -> null;
    };
  }

  private static PyValue use(String opening, PyCall call) {
    PySite at = call.at();
    HostString name = at.text(call.get(0, "dbName", "catalogName")).insertedAt(at.span());
    SqlRun.of(
        new PyString(HostString.made(opening, at.span()).plus(name)),
        ShownDialects.named("spark"),
        at);
    return PyConstant.NONE;
  }

  /** {@code DataFrame.union(a, b)} */
  private static PyValue unbound(String method, PyCall call) {
    return call.get(0)
        .attribute(method, call.at())
        .call(call.with(call.positional().stream().skip(1).toList(), call.named()));
  }

  /** It is how a list of frames is made into one. */
  private static PyValue reduce(PyCall call) {
    PySite at = call.at();
    List<PyValue> result = new ArrayList<>(Stream.ofNullable(call.find(2)).toList());
    at.forEachItem(
        call.get(1),
        item -> {
          if (result.isEmpty()) {
            result.add(item);
          } else {
            PyValue before = result.get(0);
            PyValue next = call.get(0).call(PyCall.of(at, before, item));
            result.set(0, at.session().branches().assigned(before, next));
          }
        });
    return result.isEmpty()
        ? Opaque.named("result")
        : Objects.requireNonNullElse(at.session().branches().seen(result.get(0)), result.get(0));
  }

  @Override
  public @Nullable PyValue decorated(Opaque decorator, PyValue definition, PySite at) {
    if (!(definition instanceof PyFunction function)) {
      return null;
    }
    if (UDF.matcher(decorator.path() + "()").find()) {
      return PyCallable.eachWay(call -> SparkFunctions.udf(function.name(), call));
    }
    Matcher pipeline = PIPELINES.matcher(decorator.path());
    if (!pipeline.matches()
        || !pipeline.group(1).matches("table|materialized_view|view|temporary_view|append_flow")) {
      return null;
    }
    PyCall options = Objects.requireNonNullElse(decorator.madeBy(), PyCall.of(at));
    String kind = pipeline.group(1);
    PyValue name =
        Objects.requireNonNullElse(options.find(0, "target", "name"), at.string(function.name()));
    at.eachOf(
        List.of(function.call(PyCall.of(at)), name),
        pair -> {
          FrameWriter.Mode mode =
              kind.equals("append_flow") ? FrameWriter.Mode.APPEND : FrameWriter.Mode.REPLACE;
          boolean view = kind.equals("view") || kind.equals("temporary_view");
          HostString table = at.text(pair.get(1));
          frameOf(pair.get(0), at)
              .write(
                  view
                      ? FrameWriter.created(
                          table, AssetKind.VIEW, Definition.Lifetime.PERSISTENT, at.span())
                      : FrameWriter.table(table, mode, at.span()),
                  at.at(function.node().span()));
          return PyConstant.NONE;
        });
    return definition;
  }

  /** A value as a frame. One that comes from code which is not read keeps only its tables. */
  SparkFrame frameOf(PyValue value, PySite at) {
    return value instanceof SparkFrame frame
        ? frame
        : SparkFrame.untraced(this, "what builds this DataFrame", framesIn(value), at);
  }

  /** The frames that were passed to the calls which gave a value. */
  static List<SparkFrame> framesIn(PyValue value) {
    return SparkCalls.ingredients(value, SparkFrame.class);
  }
}
