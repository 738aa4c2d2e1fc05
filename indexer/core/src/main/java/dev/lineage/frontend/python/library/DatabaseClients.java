package dev.lineage.frontend.python.library;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyLibrary;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.eval.SqlShapes;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The calls that run SQL: DB-API, SQLAlchemy, pandas, the vendors' clients and Airflow's hooks. */
public final class DatabaseClients implements PyLibrary {
  /** Methods that take SQL first, if they are a database's. */
  private static final Set<String> EXECUTING =
      Set.of(
          "execute",
          "executemany",
          "executescript",
          "exec_driver_sql",
          "execute_string",
          "execute_async",
          "execute_sql",
          "copy_expert",
          "get_records",
          "get_first",
          "get_pandas_df",
          "get_df",
          "get_pandas_df_by_chunks",
          "run_cli",
          "query_and_wait");

  /** Methods that other things have too, and count where their text or their client shows SQL. */
  private static final Set<String> QUERYING =
      Set.of(
          "sql",
          "query",
          "run",
          "fetch",
          "fetchrow",
          "fetchval",
          "fetch_all",
          "fetch_one",
          "prepare",
          "cursor",
          "scalar",
          "scalars",
          "run_query",
          "copy",
          "copy_from_query",
          "from_query",
          "raw",
          "execute_statement",
          "start_query_execution",
          "query_df",
          "sql_query",
          "RunSQL");

  private static final Set<String> READING =
      Set.of(
          "read_sql",
          "read_sql_query",
          "read_sql_table",
          "read_gbq",
          "read_database",
          "read_database_uri",
          "read_postgis");

  private static final String[] SQL_NAMES = {
    "sql",
    "query",
    "operation",
    "statement",
    "command",
    "sql_text",
    "sqlQuery",
    "hql",
    "Sql",
    "QueryString",
    "query_or_table",
    "table_name"
  };

  private static final Pattern DATABASE =
      Pattern.compile(
          "(?i)(?<![a-z])(?:cur|curs|curr|crsr|con|conn|cnx|cnxn|db|dbh|tx|hook|engine|pyodbc)(?![a-z])|cursor|connect|sqlalchemy|alembic|Hook\\(");
  private static final Pattern OTHER_LANGUAGE =
      Pattern.compile(
          "(?i)neo4j|redis(?!h)|mongo|cassandra|influx|salesforce|graphql|gql|sparql|rdflib|subprocess|googleapiclient|ssh|http");
  private static final Pattern TABLE_NAME = Pattern.compile("[\\w.$\\uFFFC-]+");

  private final FrameScans frames = new FrameScans();

  @Override
  public @Nullable PyValue model(Opaque callee, PyCall call) {
    String name = callee.name();
    Opaque receiver = callee.owner();
    PyValue writer = receiver == null ? null : QueryRows.writer(receiver, name);
    if (writer != null && !callee.path().matches("(?:pandas_gbq|awswrangler)\\..*")) {
      return writer;
    }
    if (READING.contains(name)) {
      return (PyCallable) made -> read(callee, made);
    }
    PyValue special = special(callee, call);
    if (special != null) {
      return special;
    }
    PyValue sql = call.find(0, SQL_NAMES);
    if (sql != null && receiver != null && runs(callee, sql, call.at())) {
      return (PyCallable) made -> run(sql, callee, made);
    }
    UntracedWrites.reportMethod(name, call);
    QueryRows derived =
        callee.path().startsWith("pandas.") ? QueryRows.derivedFrom(call.arguments()) : null;
    return derived == null ? null : (PyCallable) made -> derived;
  }

  private static @Nullable PyCallable special(Opaque callee, PyCall call) {
    String path = callee.path();
    PySite at = call.at();
    if (path.startsWith("psycopg") && path.matches("psycopg2?\\.(?:sql|extensions)\\.\\w+")) {
      return composed(callee.name());
    }
    return switch (callee.name()) {
      case "text", "DDL", "mogrify" ->
          path.matches("(?:sqlalchemy|sqlmodel)\\..*|text|.*\\.mogrify|.*db\\.text")
              ? made -> made.get(0, "text", "statement")
              : null;
      case "execute_values", "execute_batch" ->
          made -> {
            UntracedWrites.reportParameters(made.get(1, "sql"), made);
            return SqlRun.of(made.get(1, "sql"), ShownDialects.of(callee), at);
          };
      case "register" ->
          path.startsWith("duckdb.")
              ? load(
                  1,
                  "python_object",
                  ShownDialects.of(callee),
                  made ->
                      new SqlRun.Target(
                          at.text(made.get(0, "view_name")), SqlRun.Mode.TEMPORARY_VIEW))
              : null;
      case "write_pandas" ->
          load(
              1,
              "df",
              ShownDialects.of(callee),
              made ->
                  new SqlRun.Target(
                      SqlRun.dotted(
                          at,
                          made.find(3, "database"),
                          made.find(4, "schema"),
                          made.get(2, "table_name")),
                      PyConstant.TRUE.equals(made.find(-1, "overwrite"))
                          ? SqlRun.Mode.REPLACE
                          : SqlRun.Mode.APPEND));
      case "insert_df" ->
          load(
              1,
              "df",
              ShownDialects.of(callee),
              made ->
                  new SqlRun.Target(
                      SqlRun.dotted(at, made.find(2, "database"), made.get(0, "table")),
                      SqlRun.Mode.APPEND));
      case "create_ctas_table" ->
          PyCallable.eachWay(
              made -> {
                QueryRows.write(
                    SqlRun.of(made.get(0, "sql"), ShownDialects.of(callee), at),
                    new SqlRun.Target(
                        SqlRun.dotted(
                            at,
                            made.find(-1, "ctas_database", "database"),
                            made.get(2, "ctas_table")),
                        SqlRun.Mode.REPLACE),
                    null,
                    at);
                return Opaque.named("job");
              });
      case "copy_table" ->
          path.contains("bigquery") ? PyCallable.eachWay(DatabaseClients::copyTable) : null;
      case "load_table_from_dataframe", "to_gbq" ->
          load(
              0,
              "dataframe",
              ShownDialects.of(callee),
              made ->
                  new SqlRun.Target(
                      BigQueryJobs.table(made.get(1, "destination", "destination_table"), at),
                      SqlRun.Mode.APPEND));
      case "insert_job" ->
          made -> {
            BigQueryJobs.run(made.get(0, "configuration"), at);
            return Opaque.named("job");
          };
      default -> null;
    };
  }

  private static PyValue copyTable(PyCall call) {
    PySite at = call.at();
    PyValue sources = call.get(0, "sources");
    at.forEachItem(
        sources instanceof PyList ? sources : new PyList(List.of(sources)),
        source ->
            BigQueryJobs.write(
                BigQueryJobs.rowsOf(source, at),
                call.get(1, "destination"),
                BigQueryJobs.entry(call.get(-1, "job_config"), "write_disposition", at),
                at));
    return Opaque.named("job");
  }

  private static PyCallable load(
      int position,
      String name,
      @Nullable Dialect dialect,
      Function<PyCall, SqlRun.Target> target) {
    return PyCallable.eachWay(
        call -> {
          QueryRows.write(call.get(position, name), target.apply(call), dialect, call.at());
          return Opaque.named("job");
        });
  }

  /** The parts of {@code psycopg.sql}, each as the text that it gives. */
  private static @Nullable PyCallable composed(String kind) {
    return switch (kind) {
      case "SQL", "AsIs" ->
          call ->
              call.at()
                  .each(
                      call.get(0),
                      text -> text instanceof PyString ? text : new PyString(call.at().text(text)));
      case "Literal", "Placeholder" -> call -> call.at().string("?");
      case "Composed" -> call -> call.at().string("").attribute("join", call.at()).call(call);
      case "Identifier" -> PyCallable.eachWay(DatabaseClients::identifier);
      default -> null;
    };
  }

  private static PyValue identifier(PyCall call) {
    PySite at = call.at();
    List<HostString> pieces = new ArrayList<>();
    for (PyValue part :
        call.positional().isEmpty() ? List.of(Opaque.named("name")) : call.positional()) {
      HostString name = at.text(part);
      HostString quote = HostString.made(name.constant() == null ? "" : "\"", at.span());
      pieces.addAll(
          List.of(HostString.made(pieces.isEmpty() ? "" : ".", at.span()), quote, name, quote));
    }
    return new PyString(HostString.concat(pieces));
  }

  private static boolean runs(Opaque callee, PyValue sql, PySite at) {
    String name = callee.name();
    boolean executing = EXECUTING.contains(name);
    if ((!executing && !QUERYING.contains(name)) || OTHER_LANGUAGE.matcher(callee.path()).find()) {
      return false;
    }
    List<PyValue> texts =
        PyChoice.valuesOf(
            sql instanceof PyList list && !list.entries().isEmpty()
                ? list.entries().get(0).value()
                : sql);
    String client = StringUtils.substringBeforeLast(callee.path(), ".") + " " + callee.label();
    boolean shown = ShownDialects.of(callee) != null;
    boolean sure =
        executing
            ? shown || DATABASE.matcher(client).find()
            : (shown && name.matches("sql|query|fetch\\w*"))
                || (name.equals("run")
                    && client.contains("Hook(")
                    && (shown || client.contains("Sql")));
    if (sure) {
      return texts.stream().anyMatch(text -> text instanceof PyString || text instanceof Opaque);
    }
    return texts.stream()
        .map(text -> at.text(text).text())
        .anyMatch(
            text ->
                (executing || shown || DATABASE.matcher(client).find())
                    ? SqlShapes.opening(text) >= 0 && text.strip().matches("(?s).*\\s.*")
                    : SqlShapes.statement(text) >= 0
                        && name.matches(
                            "sql|\\w*query\\w*|fetch\\w*|raw|RunSQL|execute_statement"));
  }

  private PyValue run(PyValue sql, Opaque callee, PyCall call) {
    PySite at = call.at();
    Dialect dialect = ShownDialects.of(callee);
    call.session().strays().ran(call.get(callee.name().equals("RunSQL") ? 1 : -1, "reverse_sql"));
    if (PyChoice.valuesOf(sql).stream().anyMatch(PyList.class::isInstance)) {
      at.forEach(
          sql,
          one ->
              at.forEachItem(
                  one instanceof PyList ? one : new PyList(List.of(one)),
                  item -> SqlRun.of(item, dialect, at)));
      return callee.result(call);
    }
    UntracedWrites.reportParameters(sql, call);
    PyValue rows =
        SqlRun.of(
            dialect != null && callee.path().startsWith("duckdb.")
                ? frames.bound(sql, dialect, at)
                : sql,
            dialect,
            at);
    at.forEach(
        call.get(callee.name().equals("query") ? 1 : -1, "job_config"),
        job -> BigQueryJobs.direct(rows, job, at));
    return rows;
  }

  /** {@code read_sql} takes a table's name too. */
  private static PyValue read(Opaque callee, PyCall call) {
    PySite at = call.at();
    Dialect dialect = ShownDialects.of(call.find(1, "con", "connection"));
    boolean table = callee.name().equals("read_sql_table");
    PyValue sql =
        at.each(
            call.get(0, SQL_NAMES),
            given -> {
              HostString text = at.text(given);
              if (!table
                  && (text.constant() == null || !TABLE_NAME.matcher(text.text()).matches())) {
                return given;
              }
              HostString name = SqlRun.dotted(at, table ? call.find(2, "schema") : null, given);
              return new PyString(
                  HostString.made("SELECT * FROM ", at.span()).plus(name.insertedAt(at.span())));
            });
    PyValue rows = SqlRun.of(sql, dialect == null ? ShownDialects.of(callee) : dialect, at);
    if (call.named().containsKey("chunksize")) {
      return new PyList(List.of(rows));
    }
    return call.named().containsKey("columns")
        ? at.each(rows, one -> one.item(PyConstant.NONE, at))
        : rows;
  }
}
