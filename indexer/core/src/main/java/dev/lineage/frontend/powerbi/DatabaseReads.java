package dev.lineage.frontend.powerbi;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Problem;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.EmbeddedSql;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.designer.CommandRows;
import dev.lineage.frontend.designer.Ir;
import dev.lineage.model.Method;
import dev.lineage.sql.ir.ColumnDefinition;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Statement;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.ShownConnection;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one table of a model reads from databases. The table is declared on the first connection,
 * and the rows of any other reach it through a temporary.
 */
final class DatabaseReads {
  private final Workspace workspace;
  private final FrontEndHost host;
  private final TabularNode table;
  private final List<Fragment> before = new ArrayList<>();
  private final List<Fragment> after = new ArrayList<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private @Nullable Settings first;
  private int temporaries;

  DatabaseReads(Workspace workspace, FrontEndHost host, TabularNode table) {
    this.workspace = workspace;
    this.host = host;
    this.table = table;
  }

  Settings settings(List<String> names, ShownConnection shown) {
    return workspace.settings(table.place().text().source().path(), names, shown);
  }

  void report(Problem problem) {
    problems.add(problem);
  }

  /** Drops the statements of a query that could not be read to its end. */
  void forget() {
    before.clear();
    after.clear();
  }

  List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** A query, as the table's own statement can read it. */
  Query on(Settings settings, Collection<MTable.Want> wants, Query query) {
    first = first == null ? settings : first;
    return settings.equals(first) ? query : throughTemporary(settings, null, wants, query);
  }

  /** A query that rests on an assumption, which the rest of the table does not. */
  Query inferred(String basis, Collection<MTable.Want> wants, Query query) {
    return throughTemporary(own(), basis, wants, query);
  }

  private Settings own() {
    return first == null ? settings(List.of(), ShownConnection.NOTHING) : first;
  }

  private Query throughTemporary(
      Settings settings, @Nullable String basis, Collection<MTable.Want> wants, Query query) {
    Span span = query.span();
    Name temporary = Ir.temporary(table.text() + " " + ++temporaries, span);
    Set<String> taken = new HashSet<>();
    List<ColumnDefinition> columns = new ArrayList<>();
    List<Query.Item> items = new ArrayList<>();
    for (MTable.Want want : wants) {
      String name =
          (want.name().equals(want.head()) && taken.add(want.name().toLowerCase(Locale.ROOT)))
              ? want.name()
              : want.alias();
      columns.add(new ColumnDefinition(Ir.id(name, want.site()), null, want.site()));
      items.add(want.item(Ir.column("source", name, want.site())));
    }
    Statement create =
        new Statement(
            Ir.createTemporary(temporary, columns, query), span, Fingerprint.of(span.sql()));
    before.add(Fragment.of(Method.POWERBI, settings, List.of(create)).inferredFrom(basis));
    return Query.Select.of(items, Ir.table(temporary, "source"), span);
  }

  Query nativeQuery(SqlText sql, Settings settings, Collection<MTable.Want> wants) {
    Fragment read = EmbeddedSql.read(Method.POWERBI, sql, settings, host);
    problems.addAll(read.problems());
    List<Identifier> columns = wants.stream().map(want -> Ir.id(want.head(), want.site())).toList();
    CommandRows command =
        CommandRows.of(
            read.statements(), table.text() + " " + ++temporaries, columns, sql.whole().strip());
    add(before, settings, command.before());
    add(after, settings, command.after());
    return on(settings, wants, MTable.select(wants, Ir.derived(command.rows(), "source", null)));
  }

  private static void add(List<Fragment> fragments, Settings settings, List<Statement> statements) {
    Fragment fragment = Fragment.of(Method.POWERBI, settings, statements);
    if (!statements.isEmpty()) {
      fragments.add(fragment);
    }
  }

  /** The table's own statement, among those that it needs. */
  List<Fragment> around(Statement own) {
    return Stream.of(before, List.of(Fragment.of(Method.POWERBI, own(), List.of(own))), after)
        .flatMap(List::stream)
        .toList();
  }
}
