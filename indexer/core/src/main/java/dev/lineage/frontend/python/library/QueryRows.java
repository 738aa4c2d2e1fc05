package dev.lineage.frontend.python.library;

import dev.lineage.base.Span;
import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query in the program's hands: a pandas frame, a relation or a cursor's result. Once
 * the program changes their columns, only the tables that they come from are known.
 */
public final class QueryRows implements PyValue {
  /** These choose rows, or change their form, and leave each column what it was. */
  private static final Set<String> SAME_COLUMNS =
      Set.of(
          "astype",
          "cache",
          "coalesce",
          "convert_dtypes",
          "copy",
          "df",
          "distinct",
          "drop_duplicates",
          "dropDuplicates",
          "dropna",
          "fetch_df",
          "fetch_pandas_all",
          "fetchdf",
          "fillna",
          "head",
          "limit",
          "persist",
          "query",
          "repartition",
          "reset_index",
          "result",
          "sample",
          "sort_values",
          "tail",
          "to_dataframe",
          "to_df",
          "to_pandas",
          "toPandas");

  private static final Pattern VALUES =
      Pattern.compile(
          "fetch\\w*|scalars?\\w*|collect|first|one\\w*|all|rowcount|description|columns|shape|empty|values"
              + "|iterrows|itertuples|tolist|to_list|to_dict|unique|execute\\w*");
  private static final Set<String> CHANGING = Set.of("insert", "pop", "update");
  private static final int MOST_SOURCES = 32;

  private final List<SqlRun> sources;
  private final @Nullable QueryRows whole;
  private final String member;
  private boolean unchanged;

  QueryRows(SqlRun query) {
    this(List.of(query), true, null, "");
  }

  private QueryRows(
      List<SqlRun> sources, boolean unchanged, @Nullable QueryRows whole, String member) {
    this.sources = sources;
    this.unchanged = unchanged;
    this.whole = whole;
    this.member = member;
  }

  /** Rows that are somehow made from those among some values, or null if none are there. */
  static @Nullable QueryRows derivedFrom(List<PyValue> values) {
    List<SqlRun> sources =
        values.stream()
            .flatMap(
                value ->
                    value instanceof PyList list
                        ? list.entries().stream().map(PyChoice.Option::value)
                        : Stream.of(value))
            .flatMap(value -> PyChoice.valuesOf(value).stream())
            .flatMap(
                value -> value instanceof QueryRows rows ? rows.sources.stream() : Stream.empty())
            .distinct()
            .limit(MOST_SOURCES)
            .toList();
    return sources.isEmpty() ? null : new QueryRows(sources, false, null, "");
  }

  /** The query whose very columns these rows have, if there is one. */
  public @Nullable SqlRun query() {
    return unchanged ? sources.get(0) : null;
  }

  /** Notes that some rows, of a known query or not, are put in a table. */
  public static void write(
      PyValue rows, SqlRun.Target target, @Nullable Dialect dialect, PySite at) {
    PySession session = at.session();
    at.forEach(
        rows,
        one -> {
          HostString unknown =
              HostString.made("SELECT ", at.span()).plus(HostString.unknown("frame", at.span()));
          if (!(one instanceof QueryRows known)) {
            session
                .findings()
                .add(
                    new SqlRun(
                        unknown,
                        at.span(),
                        dialect,
                        session.task(),
                        SqlRun.Forms.ONE,
                        target,
                        null));
            return;
          }
          for (SqlRun query : known.sources) {
            boolean wrap = !known.unchanged && query.sql().length() > 0;
            HostString sql = wrap ? wrapped(query.sql()) : query.sql();
            SqlRun.Target into =
                known.sources.size() > 1 && target.mode() == SqlRun.Mode.REPLACE
                    ? new SqlRun.Target(target.name(), SqlRun.Mode.APPEND)
                    : target;
            session
                .findings()
                .add(
                    new SqlRun(
                        sql,
                        query.use(),
                        query.dialect(),
                        session.task(),
                        query.forms(),
                        into,
                        query));
          }
        });
  }

  /** A query that reads what another does, and whose columns are unknown. */
  private static HostString wrapped(HostString query) {
    HostString bare =
        query
            .slice(0, Math.max(1, StringUtils.stripEnd(query.text(), " \t\r\n;").length()))
            .strip();
    if (bare.length() == 0) {
      return query;
    }
    Span start = bare.site(0, 1);
    return HostString.concat(
        List.of(
            HostString.made("SELECT ", start),
            HostString.unknown("frame", start),
            HostString.made(" FROM (", start),
            bare,
            HostString.made("\n) frame_rows", bare.site(bare.length() - 1, bare.length()))));
  }

  /** The call of a frame's method that writes it, as a model, or null if the method is no such. */
  static @Nullable PyCallable writer(PyValue rows, String method) {
    SqlRun.Mode view =
        switch (method) {
          case "createOrReplaceTempView",
              "createTempView",
              "registerTempTable",
              "create_or_replace_temp_view" ->
              SqlRun.Mode.TEMPORARY_VIEW;
          case "createOrReplaceGlobalTempView", "createGlobalTempView" ->
              SqlRun.Mode.GLOBAL_TEMPORARY_VIEW;
          case "create_view", "to_view", "create_or_replace_view" ->
              rows instanceof QueryRows ? SqlRun.Mode.VIEW : null;
          case "create", "to_table" -> rows instanceof QueryRows ? SqlRun.Mode.REPLACE : null;
          case "write_database" -> rows instanceof QueryRows ? SqlRun.Mode.APPEND : null;
          case "execute_insert", "insert_into" ->
              rows instanceof QueryRows ? SqlRun.Mode.INSERT : null;
          default -> null;
        };
    if (view == null && !method.equals("to_sql") && !method.equals("to_gbq")) {
      return null;
    }
    return PyCallable.eachWay(
        call -> {
          PyValue name = call.find(0, "name", "destination_table", "table_name", "view_name");
          if (name != null) {
            boolean sql = method.equals("to_sql");
            HostString dotted = SqlRun.dotted(call.at(), sql ? call.find(2, "schema") : null, name);
            boolean replaces = !"append".equals(call.string(sql ? 3 : -1, "if_exists"));
            SqlRun.Mode mode =
                view != null ? view : replaces ? SqlRun.Mode.REPLACE : SqlRun.Mode.APPEND;
            Dialect dialect =
                sql ? ShownDialects.of(call.find(1, "con")) : ShownDialects.named(method);
            write(rows, new SqlRun.Target(dotted, mode), dialect, call.at());
          }
          return PyConstant.NONE;
        });
  }

  @Override
  public PyValue attribute(String name, PySite at) {
    PyValue writer = writer(this, name);
    if (writer != null) {
      return writer;
    }
    if (SAME_COLUMNS.contains(name)) {
      return (PyCallable)
          call ->
              new QueryRows(
                  sources,
                  unchanged
                      && !(name.equals("fillna") && UntracedWrites.holdsRows(call.arguments(), at)),
                  null,
                  "");
    }
    return VALUES.matcher(name).matches()
        ? Opaque.named("cursor").attribute(name, at)
        : new QueryRows(sources, false, this, name);
  }

  @Override
  public PyValue call(PyCall call) {
    if (whole != null && (CHANGING.contains(member) || call.named().containsKey("inplace"))) {
      whole.unchanged = false;
    }
    UntracedWrites.reportMethod(member, call);
    call.unfollowed(member);
    return Objects.requireNonNull(derivedFrom(call.after(List.of(this), Map.of()).arguments()));
  }

  /** A test such as {@code frame[frame.n > 0]} chooses rows. */
  @Override
  public PyValue item(PyValue key, PySite at) {
    return new QueryRows(sources, unchanged && key instanceof QueryRows, null, "");
  }

  @Override
  public void setItem(PyValue key, PyValue value, PySite at) {
    (whole == null ? this : whole).unchanged = false;
  }

  @Override
  public void setAttribute(String name, PyValue value, PySite at) {
    unchanged = false;
  }

  @Override
  public @Nullable PyValue operate(String operator, PyValue other, boolean reflected, PySite at) {
    return other instanceof PyString && operator.equals("+")
        ? null
        : derivedFrom(List.of(this, other));
  }

  @Override
  public @Nullable Boolean truth() {
    return null;
  }
}
