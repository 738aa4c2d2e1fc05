package dev.lineage.frontend.python.library;

import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** DuckDB reads a frame by the name of its Python variable, unless a table has that name. */
final class FrameScans {
  private static final Pattern READ =
      Pattern.compile(
          "(?i)'[^']*+'|--[^\\n]*+|\\bdelete\\s++from\\b|\\b((?:from|join)\\s++)([a-z_]\\w*+)(?![.(\\uFFFC])");
  private static final Pattern DEFINED =
      Pattern.compile(
          "(?i)\\b(?:table|view|into)\\s++(?:if\\s++not\\s++exists\\s++)?(\\w++)(?!\\.)");
  private static final Pattern COMMON = Pattern.compile("(?i)\\b(\\w++)\\s++as\\s*+\\(");
  private static final Pattern FRAME =
      Pattern.compile("(?:pandas|polars|pyarrow|duckdb)\\..*\\).*");

  /** The names that the program's SQL has shown to be the database's own. */
  private final Set<String> tables = new HashSet<>();

  /** The SQL, with each frame that it reads made a temporary view. */
  PyValue bound(PyValue sql, Dialect dialect, PySite at) {
    at.session().strays().ran(sql);
    return at.each(
        sql,
        one -> one instanceof PyString text ? new PyString(bound(text.value(), dialect, at)) : one);
  }

  private HostString bound(HostString sql, Dialect dialect, PySite at) {
    Set<String> defined = names(DEFINED, sql);
    Set<String> common = names(COMMON, sql);
    common.removeAll(defined);
    Set<String> views = new HashSet<>();
    HostString bound =
        sql.replace(
            READ,
            read -> {
              String name = read.group(2);
              String id = name == null ? "" : name.toLowerCase(Locale.ROOT);
              if (name == null || tables.contains(id) || common.contains(id)) {
                return null;
              }
              PyValue frame = at.session().caller().lookUp(name, at);
              if (frame == null
                  || !PyChoice.valuesOf(frame).stream().allMatch(FrameScans::isFrame)) {
                tables.add(id);
                return null;
              }
              // In CREATE TABLE t AS FROM t, the table and the frame must stay apart.
              String view = defined.contains(id) ? name + "_frame" : name;
              if (views.add(view)) {
                QueryRows.write(
                    frame,
                    new SqlRun.Target(HostString.made(view, at.span()), SqlRun.Mode.TEMPORARY_VIEW),
                    dialect,
                    at);
              }
              return view.equals(name)
                  ? null
                  : HostString.made(read.group(1) + view, sql.site(read.start(), read.end()));
            });
    tables.addAll(defined);
    return bound;
  }

  private static boolean isFrame(PyValue value) {
    return value instanceof QueryRows
        || (value instanceof Opaque made && FRAME.matcher(made.path()).matches());
  }

  private static Set<String> names(Pattern pattern, HostString sql) {
    Set<String> names = new HashSet<>();
    pattern
        .matcher(sql.text())
        .results()
        .forEach(name -> names.add(name.group(1).toLowerCase(Locale.ROOT)));
    return names;
  }
}
