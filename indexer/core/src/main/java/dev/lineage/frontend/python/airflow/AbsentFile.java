package dev.lineage.frontend.python.airflow;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.strings.HostString;

/** The text of a SQL file that a task names, and that is not found. */
record AbsentFile(String name, Span site) implements PyValue {
  @Override
  public HostString text(PySite at) {
    return HostString.unknown(name, at.span());
  }

  Problem problem() {
    return new Problem(
        ProblemCode.DYNAMIC_SQL,
        "no single file of the workspace is %s, so what it does is not traced; add the file, or its folder to template_searchpath"
            .formatted(name),
        site);
  }
}
