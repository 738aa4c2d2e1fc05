package dev.lineage.frontend.python.library;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyDict;
import dev.lineage.frontend.python.eval.PyList;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyValue;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reports the calls that put rows in a table where no edge shows it. */
final class UntracedWrites {
  /** The methods of clients that write a table, and that have no model. */
  private static final Set<String> METHODS =
      Set.of(
          "save_as_table",
          "copy_into_table",
          "insert_rows",
          "insert_rows_json",
          "insert_rows_from_dataframe",
          "bulk_load",
          "copy_from",
          "copy_to_table",
          "copy_records_to_table",
          "load_table_from_uri",
          "load_table_from_file",
          "load_table_from_json",
          "execute_insert",
          "write_database");

  private static final Pattern WRITES =
      Pattern.compile("(?i)\\b(?:insert|replace|merge)\\s++into\\b|\\bupdate\\s++\\S++\\s++set\\b");
  private static final Pattern FETCHES =
      Pattern.compile(
          "\\.(?:fetch_?(?:all|one|many)|get_records|get_first)\\(\\)"
              + "|^\\?cursor\\.(?:fetch|scalar|iter|values|to_?list|to_dict|all|one|first)");
  private static final Pattern CURSOR = Pattern.compile("(?i)(?:cursor\\(\\)|\\?cur(?:sor)?)$");
  private static final int DEEPEST = 3;

  private UntracedWrites() {}

  static void reportMethod(String method, PyCall call) {
    if (METHODS.contains(method)) {
      report("what " + method + " writes is not traced", call);
    }
  }

  /** A statement whose parameters hold what the program fetched. */
  static void reportParameters(PyValue sql, PyCall call) {
    if (holdsRows(call.arguments(), call.at())
        && PyChoice.valuesOf(sql).stream()
            .anyMatch(one -> WRITES.matcher(call.at().text(one).text()).find())) {
      report(
          "the parameters of this statement hold rows that the program fetched, and their columns are not traced into it",
          call);
    }
  }

  private static void report(String message, PyCall call) {
    call.session()
        .findings()
        .add(
            new Problem(ProblemCode.DYNAMIC_SQL, message, call.session().inFile(call.at().span())));
  }

  static boolean holdsRows(List<PyValue> values, PySite at) {
    return holdsRows(values, at, 0);
  }

  private static boolean holdsRows(Collection<PyValue> values, PySite at, int depth) {
    return depth <= DEEPEST
        && values.stream()
            .flatMap(value -> PyChoice.valuesOf(value).stream())
            .anyMatch(
                one ->
                    one instanceof Opaque made
                        ? isFetched(made)
                        : one instanceof QueryRows || holdsRows(members(one, at), at, depth + 1));
  }

  private static Collection<PyValue> members(PyValue value, PySite at) {
    return value instanceof PyList list
        ? list.entries().stream().map(PyChoice.Option::value).toList()
        : value instanceof PyDict dict ? dict.byName(at).values() : List.of();
  }

  private static boolean isFetched(Opaque value) {
    boolean element = false;
    for (Opaque part = value; part != null; part = part.owner()) {
      if (FETCHES.matcher(part.path()).find() || (element && CURSOR.matcher(part.path()).find())) {
        return true;
      }
      element = part.isElement();
    }
    return false;
  }
}
