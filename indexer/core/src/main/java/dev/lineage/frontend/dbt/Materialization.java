package dev.lineage.frontend.dbt;

import dev.lineage.base.Span;
import dev.lineage.frontend.dbt.Resource.Kind;
import dev.lineage.frontend.jinja.JinjaValues;
import dev.lineage.model.AssetKind;
import dev.lineage.model.WriteMode;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What dbt makes of a node in the warehouse. */
final class Materialization {
  private static final List<String> SNAPSHOT_COLUMNS =
      List.of("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted");

  private Materialization() {}

  static AssetKind asset(DbtNode node) {
    if (node.resource().kind() == Kind.TEST) {
      return AssetKind.RESULT;
    }
    return switch (node.materialized()) {
      case "view" -> AssetKind.VIEW;
      case "ephemeral" -> AssetKind.EPHEMERAL;
      case "materialized_view", "dynamic_table" -> AssetKind.MATERIALIZED_VIEW;
      case "exposure" -> AssetKind.EXPOSURE;
      default -> AssetKind.TABLE;
    };
  }

  static @Nullable WriteMode mode(DbtNode node) {
    Kind kind = node.resource().kind();
    if (kind == Kind.SOURCE || kind == Kind.TEST) {
      return null;
    } else if (!node.materialized().equals("incremental")) {
      return kind == Kind.SNAPSHOT ? WriteMode.MERGE : WriteMode.CREATE;
    }
    return switch (Objects.requireNonNullElse(node.config().text("incremental_strategy"), "")) {
      case "insert_overwrite", "microbatch", "replace_where" -> WriteMode.OVERWRITE;
      case "append" -> WriteMode.INSERT;
      default ->
          JinjaValues.truth(node.config().get("unique_key")) ? WriteMode.MERGE : WriteMode.INSERT;
    };
  }

  /** The dates of a snapshot's history are those of the column that {@code updated_at} names. */
  private static Expr history(DbtNode node, String column, Span span) {
    String updated = node.config().text("updated_at");
    return updated != null
            && updated.matches("[A-Za-z_]\\w*")
            && !updated.matches("(?i)current_\\w+|sysdate")
            && column.matches("dbt_(?:updated_at|valid_from|valid_to)")
        ? new Expr.Column(
            Name.of(
                Identifier.bare(
                    updated,
                    Spans.generated(updated, Spans.firstLine(node.resource().span())).whole())))
        : new Expr.Literal(Expr.Literal.Kind.OTHER, column, span);
  }

  /** A node's query, with the columns in which dbt keeps a snapshot's history. */
  static Query rows(DbtNode node, Query query) {
    if (node.resource().kind() != Kind.SNAPSHOT) {
      return query;
    }
    Span header = Spans.firstLine(node.resource().span());
    List<Query.Item> items = new ArrayList<>(List.of(new Query.Item(new Expr.Star(query.span()))));
    boolean marksDeletes = "new_record".equals(node.config().text("hard_deletes"));
    for (String column : marksDeletes ? SNAPSHOT_COLUMNS : SNAPSHOT_COLUMNS.subList(0, 4)) {
      String name =
          node.config().mapping("snapshot_meta_column_names").get(column) instanceof String given
              ? given
              : column;
      Span span = Spans.generated(name, header).whole();
      items.add(new Query.Item(history(node, column, span), List.of(Identifier.bare(name, span))));
    }
    return Query.Select.of(
        items, new Source.Derived(query, false, null, query.span()), query.span());
  }
}
