package dev.lineage.frontend.powerbi;

import dev.lineage.base.Span;
import dev.lineage.frontend.designer.Ir;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A table in Power Query. It is asked for just the columns that later steps use, so no step needs
 * to know all those of the database's table.
 */
interface MTable extends MValue {
  /** Joins the name of a column that holds a table or record to that of a column inside it. */
  char INSIDE = '\0';

  /** A column that is asked for, and the text that asks. */
  record Want(String name, Span site) {
    /** Its name in the IR. Names in M keep their case, and those in SQL may not. */
    String alias() {
      return name.replace(INSIDE, '.') + "~" + Integer.toHexString(name.hashCode());
    }

    String head() {
      return StringUtils.substringBefore(name, INSIDE);
    }

    /** The same part of another column. */
    String under(String column) {
      return column + name.substring(head().length());
    }

    Query.Item item(Expr value) {
      return Ir.item(value, alias());
    }
  }

  /**
   * What is known of a table's columns.
   *
   * @param complete whether it has none but those present
   */
  record Columns(Set<String> present, Set<String> absent, boolean complete) {
    static final Columns UNKNOWN = new Columns(Set.of(), Set.of(), false);

    static Columns exactly(Collection<String> names) {
      return new Columns(new LinkedHashSet<>(names), Set.of(), true);
    }

    boolean lacks(String name) {
      return !present.contains(name) && (complete || absent.contains(name));
    }

    Columns changed(Collection<String> removed, Collection<String> added) {
      Set<String> have = new LinkedHashSet<>(present);
      Set<String> gone = new HashSet<>(absent);
      have.removeAll(removed);
      have.addAll(added);
      gone.addAll(removed);
      return new Columns(have, gone, complete);
    }

    Columns and(Columns other) {
      return new Columns(
          changed(Set.of(), other.present).present, Set.of(), complete && other.complete);
    }
  }

  /** A query with these columns, each under its alias. */
  Query rows(Collection<Want> wants);

  default Columns columns() {
    return Columns.UNKNOWN;
  }

  /** Whether any of it comes from a database, or from another source outside the model. */
  default boolean hasSource() {
    return true;
  }

  /** Rows that the query makes up itself. */
  record Constant(Span site) implements MTable {
    @Override
    public Query rows(Collection<Want> wants) {
      return Query.Select.of(
          wants.stream().map(want -> want.item(Ir.constant(site))).toList(), null, site);
    }

    @Override
    public boolean hasSource() {
      return false;
    }
  }

  /** The result of a step that is not understood, which keeps the tables that it reads. */
  record Untraced(String what, List<MTable> inputs, Span site) implements MTable {
    @Override
    public Query rows(Collection<Want> wants) {
      Source input =
          IntStream.range(0, inputs.size())
              .mapToObj(i -> Ir.derived(inputs.get(i).rows(List.of()), "input" + i, null))
              .reduce((left, right) -> Ir.join(Source.Join.Kind.CROSS, left, right, null, site))
              .orElse(null);
      List<Query.Item> items =
          wants.stream()
              .map(want -> want.item(Ir.column("source", want.head(), want.site())))
              .toList();
      return Query.Select.of(
          items, new Source.Unsupported(what, input, Ir.alias("source", site), site), site);
    }
  }

  /** Columns by their own names, from what goes by the alias {@code source}. */
  static Query select(Collection<Want> wants, Source source) {
    List<Query.Item> items =
        wants.stream()
            .map(
                want ->
                    want.item(
                        want.name().equals(want.head())
                            ? Ir.column("source", want.name(), want.site())
                            : new Expr.Unsupported("a column of a related table", want.site())))
            .toList();
    return Query.Select.of(items, source, source.span());
  }
}
