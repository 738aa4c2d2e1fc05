package dev.lineage.frontend.powerbi;

import dev.lineage.base.Span;
import dev.lineage.frontend.designer.Ir;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The current row of a step's input. It notes the columns that are asked of it. */
final class MRow implements MValue {
  private final MTable table;
  private final String alias;
  private final @Nullable String step;
  private final Map<String, MTable.Want> wants = new LinkedHashMap<>();

  MRow(MTable table, MEvaluator evaluator) {
    this.table = table;
    alias = "step" + evaluator.step(MEvaluator.QUERY_STEPS);
    step = evaluator.stepOf(table);
  }

  Expr get(String column, Span site) {
    return Ir.column(
        alias, wants.computeIfAbsent(column, name -> new MTable.Want(name, site)).alias(), site);
  }

  /** The input, with all that has been asked of it. */
  Source source() {
    return Ir.derived(table.rows(List.copyOf(wants.values())), alias, step);
  }
}
