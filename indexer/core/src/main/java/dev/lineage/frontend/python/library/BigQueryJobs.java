package dev.lineage.frontend.python.library;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** BigQuery's job configurations, as its client, its hook and its operators take them. */
public final class BigQueryJobs {
  public static final @Nullable Dialect DIALECT = ShownDialects.named("bigquery");

  private static final Pattern DECORATION = Pattern.compile("\\$(?!\\{[^{]).*|`|(:)(?![^{}]*})");

  private BigQueryJobs() {}

  /** A configuration in the form of the REST API. */
  public static void run(PyValue configuration, PySite at) {
    at.forEach(
        configuration,
        job -> {
          PyValue query = entry(job, "query", at);
          PyValue copy = entry(job, "copy", at);
          if (query != null) {
            PyValue sql =
                Objects.requireNonNullElse(entry(query, "query", at), Opaque.named("query"));
            direct(SqlRun.of(sql, DIALECT, at), query, at);
          } else if (copy != null) {
            PyValue one = entry(copy, "sourceTable", at);
            PyValue all = one == null ? entry(copy, "sourceTables", at) : new PyList(List.of(one));
            at.forEachItem(
                Objects.requireNonNullElse(all, Opaque.named("sourceTables")),
                source -> direct(rowsOf(source, at), copy, at));
          } else if (!(job instanceof PyDict)) {
            SqlRun.of(Opaque.named("configuration"), DIALECT, at);
          }
        });
  }

  /** All rows of a table. */
  public static PyValue rowsOf(PyValue table, PySite at) {
    HostString sql =
        HostString.concat(
            List.of(
                HostString.made("SELECT * FROM `", at.span()),
                table(table, at).insertedAt(at.span()),
                HostString.made("`", at.span())));
    return SqlRun.of(new PyString(sql), DIALECT, at);
  }

  /** Sends rows to the destination that a job's configuration names, if it names one. */
  static void direct(PyValue rows, PyValue job, PySite at) {
    PyValue destination =
        entry(job, job instanceof PyDict ? "destinationTable" : "destination", at);
    if (destination != null) {
      write(
          rows,
          destination,
          entry(job, job instanceof PyDict ? "writeDisposition" : "write_disposition", at),
          at);
    }
  }

  public static void write(
      PyValue rows, PyValue destination, @Nullable PyValue disposition, PySite at) {
    boolean appends = disposition != null && disposition.toString().endsWith("APPEND");
    at.forEach(
        destination,
        one -> {
          if (!one.equals(PyConstant.NONE)) {
            SqlRun.Target target =
                new SqlRun.Target(
                    table(one, at), appends ? SqlRun.Mode.APPEND : SqlRun.Mode.REPLACE);
            QueryRows.write(rows, target, DIALECT, at);
          }
        });
  }

  /** A table's name, from a string, a dictionary or {@code client.dataset(d).table(t)}. */
  public static HostString table(PyValue reference, PySite at) {
    PyCall made = reference instanceof Opaque opaque ? opaque.madeBy() : null;
    if (made != null && reference instanceof Opaque opaque) {
      if (opaque.name().matches("(?:Table|from_string|get_table)\\(\\)")) {
        return table(made.get(0), at);
      }
      Opaque method = opaque.owner();
      Opaque dataset = method == null ? null : method.owner();
      PyCall named = dataset == null ? null : dataset.madeBy();
      if (opaque.name().equals("table()")
          && dataset != null
          && named != null
          && dataset.name().equals("dataset()")) {
        return SqlRun.dotted(
            at, named.find(1, "project"), named.get(0, "dataset_id"), made.get(0, "table_id"));
      }
    }
    HostString name =
        reference instanceof PyDict
            ? SqlRun.dotted(
                at,
                entry(reference, "projectId", at),
                entry(reference, "datasetId", at),
                Objects.requireNonNullElse(
                    entry(reference, "tableId", at), Opaque.named("tableId")))
            : at.text(reference);
    return name.replace(
        DECORATION, mark -> HostString.made(mark.group(1) == null ? "" : ".", at.span()));
  }

  /** A key of a dictionary, or an attribute that an object was given. */
  public static @Nullable PyValue entry(PyValue owner, String name, PySite at) {
    return owner instanceof PyDict dict
        ? dict.get(name, at)
        : owner instanceof Opaque opaque ? opaque.given(name, at) : null;
  }
}
