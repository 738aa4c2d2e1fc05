package dev.lineage.frontend.python.library;

import dev.lineage.base.Span;
import dev.lineage.frontend.python.eval.PyChoice;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyEffect;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SQL that the program sends to a database.
 *
 * @param use the call that sends it
 * @param dialect the one that its client shows
 * @param task the task that it is a part of
 * @param target where the program puts its rows
 * @param replaces the plain run of the same query, which this one stands for
 */
public record SqlRun(
    HostString sql,
    Span use,
    @Nullable Dialect dialect,
    @Nullable PyEffect task,
    Forms forms,
    @Nullable Target target,
    @Nullable SqlRun replaces)
    implements PyEffect {

  /** Whether the call may send other texts too. */
  public enum Forms {
    ONE,
    SEVERAL,
    /** More than are followed. */
    TOO_MANY
  }

  /** A table or view that takes a query's rows. */
  public record Target(HostString name, Mode mode) {}

  /** How a target takes its rows. */
  public enum Mode {
    REPLACE,
    APPEND,
    /** Appends by position, not by name. */
    INSERT,
    VIEW,
    TEMPORARY_VIEW,
    GLOBAL_TEMPORARY_VIEW
  }

  /** Notes that each form of a value is run, and gives the rows of each. */
  public static PyValue of(PyValue sql, @Nullable Dialect dialect, PySite at) {
    PySession session = at.session();
    session.strays().ran(sql);
    return at.each(
        sql,
        one -> {
          if (one instanceof PyConstant && sql instanceof PyChoice) {
            return one;
          }
          Forms forms =
              session.branches().isLossy()
                  ? Forms.TOO_MANY
                  : sql instanceof PyChoice ? Forms.SEVERAL : Forms.ONE;
          HostString text = BindParameters.asValues(at.text(one));
          SqlRun run = new SqlRun(text, at.span(), dialect, session.task(), forms, null, null);
          session.findings().add(run);
          return new QueryRows(run);
        });
  }

  /** A name from those of its parts that are given. */
  public static HostString dotted(PySite at, @Nullable PyValue... parts) {
    List<HostString> pieces = new ArrayList<>();
    for (PyValue part : parts) {
      if (part != null && !part.equals(PyConstant.NONE)) {
        pieces.add(HostString.made(pieces.isEmpty() ? "" : ".", at.span()));
        pieces.add(at.text(part));
      }
    }
    return HostString.concat(pieces);
  }
}
