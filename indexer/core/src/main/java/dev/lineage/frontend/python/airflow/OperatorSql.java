package dev.lineage.frontend.python.airflow;

import dev.lineage.base.Span;
import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.eval.SqlShapes;
import dev.lineage.frontend.python.library.BigQueryJobs;
import dev.lineage.frontend.python.library.QueryRows;
import dev.lineage.frontend.python.library.ShownDialects;
import dev.lineage.frontend.python.library.SqlRun;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL that an operator's arguments make it run, and the tables that they send rows to. */
final class OperatorSql {
  private static final List<String> ALWAYS_SQL =
      List.of(
          "preoperator",
          "mysql_preoperator",
          "sql",
          "hql",
          "bql",
          "sql_query",
          "select_query",
          "source_sql");
  private static final List<String> PERHAPS_SQL =
      List.of("query", "statement", "statements", "query_string");
  private static final Pattern OTHER_LANGUAGE =
      Pattern.compile(
          "Neo4j|Mongo|Influx|Salesforce|Cassandra|GoogleAds|Arango|Gremlin|Elasticsearch|OpenSearch");

  private final String operator;
  private final AirflowTask task;
  private final PyCall call;
  private final PySite at;

  OperatorSql(String operator, AirflowTask task, PyCall call) {
    this.operator = operator;
    this.task = task;
    this.call = call;
    Span whole = call.at().span();
    at = call.at().at(AirflowTask.opening(whole));
  }

  /** Runs a statement, or each of a list, and gives the rows of the last. */
  static PyValue run(PyValue sql, @Nullable Dialect dialect, PySite at) {
    if (PyChoice.valuesOf(sql).stream().noneMatch(PyList.class::isInstance)) {
      return single(sql, dialect, at);
    }
    PyValue[] last = {Opaque.named("rows")};
    at.forEach(
        sql,
        one ->
            at.forEachItem(
                one instanceof PyList ? one : new PyList(List.of(one)),
                item -> last[0] = single(item, dialect, at)));
    return last[0];
  }

  private static PyValue single(PyValue sql, @Nullable Dialect dialect, PySite at) {
    if (sql instanceof AbsentFile file) {
      at.session().findings().add(file.problem());
      return Opaque.named("rows");
    }
    return SqlRun.of(sql, dialect, at);
  }

  void run() {
    PyValue command = call.find(-1, "bash_command");
    if (command != null) {
      BashCommand.run(command, call, task, at);
    }
    if (OTHER_LANGUAGE.matcher(operator).find()) {
      call.arguments().forEach(at.session().strays()::ran);
      return;
    }
    Dialect dialect =
        ShownDialects.named(operator.replaceFirst("^(?:Sql|SQL|Generic|S3|GCS)To.*", ""));
    PyValue rows = null;
    for (String name : Stream.concat(ALWAYS_SQL.stream(), PERHAPS_SQL.stream()).toList()) {
      PyValue sql = argument(name);
      if (sql != null && (ALWAYS_SQL.contains(name) || dialect != null || opensAsSql(sql))) {
        rows = run(sql, dialect, at);
      }
    }
    if (operator.contains("BigQuery")) {
      bigQuery(rows);
    } else if (rows != null) {
      PyValue table =
          argument("destination_table", "dest_table", "hive_table", "mysql_table", "mssql_table");
      if (table != null) {
        QueryRows.write(rows, new SqlRun.Target(at.text(table), SqlRun.Mode.APPEND), dialect, at);
      }
    } else if (operator.startsWith("S3ToRedshift")) {
      load(
          "COPY ",
          SqlRun.dotted(at, argument("schema"), required("table")),
          " FROM 's3://",
          "s3_bucket",
          required("s3_key"),
          "'",
          ShownDialects.named(operator));
    }
  }

  private void bigQuery(@Nullable PyValue rows) {
    PyValue configuration = argument("configuration");
    if (configuration != null) {
      BigQueryJobs.run(configuration, at);
    }
    PyValue resource = argument("table_resource");
    PyValue view =
        resource == null
            ? argument("view", "materialized_view")
            : BigQueryJobs.entry(resource, "view", at);
    PyValue query = view == null ? null : BigQueryJobs.entry(view, "query", at);
    if (query != null) {
      PyValue reference =
          resource == null ? null : BigQueryJobs.entry(resource, "tableReference", at);
      HostString name =
          reference != null
              ? BigQueryJobs.table(reference, at)
              : SqlRun.dotted(
                  at, argument("project_id"), argument("dataset_id"), required("table_id"));
      QueryRows.write(
          SqlRun.of(query, BigQueryJobs.DIALECT, at),
          new SqlRun.Target(name, SqlRun.Mode.VIEW),
          BigQueryJobs.DIALECT,
          at);
    }
    PyValue table = argument("destination_dataset_table", "destination_project_dataset_table");
    PyValue sources = argument("source_project_dataset_tables");
    PyValue objects = argument("source_objects");
    if (table == null) {
      return;
    }
    PyValue disposition = argument("write_disposition");
    if (rows != null) {
      BigQueryJobs.write(rows, table, disposition, at);
    } else if (sources != null) {
      at.forEachItem(
          listed(sources),
          source -> BigQueryJobs.write(BigQueryJobs.rowsOf(source, at), table, disposition, at));
    } else if (objects != null) {
      at.forEachItem(
          listed(objects),
          object ->
              load(
                  "LOAD DATA INTO `",
                  BigQueryJobs.table(table, at),
                  "` FROM FILES (uris = ['gs://",
                  "bucket",
                  object,
                  "'])",
                  BigQueryJobs.DIALECT));
    }
  }

  /** Runs the statement that a transfer from a bucket amounts to. */
  private void load(
      String opening,
      HostString table,
      String from,
      String bucket,
      PyValue object,
      String closing,
      @Nullable Dialect dialect) {
    Span site = at.span();
    HostString sql =
        HostString.concat(
            List.of(
                HostString.made(opening, site),
                table.insertedAt(site),
                HostString.made(from, site),
                at.text(required(bucket)).insertedAt(site),
                HostString.made("/", site),
                at.text(object).insertedAt(site),
                HostString.made(closing, site)));
    SqlRun.of(new PyString(sql), dialect, at);
  }

  private static PyValue listed(PyValue value) {
    return value instanceof PyList ? value : new PyList(List.of(value));
  }

  private boolean opensAsSql(PyValue value) {
    return PyChoice.valuesOf(value).stream()
        .anyMatch(one -> SqlShapes.opening(at.text(one).text()) >= 0);
  }

  private @Nullable PyValue argument(String... names) {
    PyValue value = call.find(-1, names);
    return value == null || value.equals(PyConstant.NONE) ? null : task.rendered(value, true, at);
  }

  private PyValue required(String name) {
    return Objects.requireNonNullElse(argument(name), Opaque.named(name));
  }
}
