package dev.lineage.flow.interpret;

import dev.lineage.base.ProblemCode;
import dev.lineage.model.Role;
import dev.lineage.model.WriteMode;
import dev.lineage.semantic.catalog.AssetReference;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.resolve.Binding;
import dev.lineage.semantic.resolve.Field;
import dev.lineage.semantic.resolve.Frame;
import dev.lineage.semantic.resolve.Held;
import dev.lineage.semantic.resolve.Relation;
import dev.lineage.semantic.resolve.Resolver;
import dev.lineage.semantic.resolve.Scope;
import dev.lineage.semantic.resolve.Value;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** INSERT in all its forms, and loads from files. */
final class Insertions {
  /**
   * Built-in procedures whose rows tell of the server's files, registry or logins, and of no table.
   */
  private static final Set<String> HOST_REPORTS =
      Set.of(
          "xp_dirtree",
          "xp_subdirs",
          "xp_fileexist",
          "xp_fixeddrives",
          "xp_regread",
          "xp_regenumvalues",
          "xp_instance_regread",
          "xp_readerrorlog",
          "sp_readerrorlog",
          "xp_enumerrorlogs",
          "xp_msver",
          "sp_validatelogins",
          "sp_msgetalertinfo");

  private final Execution execution;
  private final Resolver resolver;

  Insertions(Execution execution) {
    this.execution = execution;
    resolver = execution.resolver;
  }

  /** Gives the target, for RETURNING to refer to. */
  Binding insert(Action.Insert insert, Scope scope) {
    List<Relation> sets = rows(insert, scope);
    Binding target = resolver.table(insert.target());
    Write write =
        execution.write(
            new AssetReference(target.asset(), target.basis(), null),
            insert.overwrite() ? WriteMode.OVERWRITE : WriteMode.INSERT,
            target.span());
    if (write == null) {
      return target;
    }
    Targets targets = new Targets(execution, write);
    List<Identifier> preset = new ArrayList<>();
    List<Identifier> last = new ArrayList<>();
    for (Action.Partition partition : insert.partitions()) {
      (partition.value() == null ? last : preset).add(partition.column());
      if (partition.value() != null) {
        targets.set(partition.column(), resolver.value(partition.value(), scope));
      }
    }
    List<Identifier> listed =
        new ArrayList<>(
            insert.columns().stream()
                .map(name -> Modifications.columnOf(name, target, resolver))
                .toList());
    boolean positional = listed.isEmpty();
    last.stream()
        .filter(
            partition -> listed.stream().noneMatch(name -> name.lower().equals(partition.lower())))
        .toList()
        .forEach(listed::add);
    // A procedure may return other sets in other branches; those of another width cannot be meant.
    List<Relation> fitting =
        sets.size() < 2
            ? sets
            : sets.stream()
                .filter(
                    rows ->
                        positional
                            ? targets.takes(rows.fields().size())
                            : rows.fields().size() == listed.size())
                .toList();
    for (Relation rows : fitting.isEmpty() ? sets : fitting) {
      if (insert.byName()) {
        targets.byName(rows, false);
      } else if (positional) {
        targets.byLayout(rows, preset, last);
      } else {
        targets.byList(rows, listed);
      }
    }
    if (insert.upsert() != null) {
      upsert(insert, insert.upsert(), target, write, scope);
    }
    return target;
  }

  private List<Relation> rows(Action.Insert insert, Scope scope) {
    if (insert.rows() != null) {
      Relation rows = resolver.query(insert.rows(), scope);
      // PL/SQL's VALUES record stands for the record's fields.
      Relation record =
          rows.fields().size() == 1
                  && insert.columns().isEmpty()
                  && insert.rows() instanceof Query.Values
                  && Semantics.OBJECT_COLLECTIONS.in(execution.settings.dialect())
              ? rows.fields().get(0).value().members()
              : null;
      return List.of(
          record == null
              ? rows
              : record.map(value -> value.namedAt(Objects.requireNonNull(insert.rows()).span())));
    }
    if (insert.from() == null) {
      return List.of();
    }
    Invocation invocation = new Invocation(execution);
    Collection<Held> sets = invocation.setsFrom(insert.from(), scope);
    sets.forEach(set -> resolver.findings().carry(set.trail()));
    boolean fromHost =
        insert.from() instanceof Control.Call call
            && HOST_REPORTS.contains(call.routine().last().lower());
    if (sets.isEmpty() && !fromHost) {
      invocation.reportNoRows(
          "the rows that this statement inserts come from code that is not in the workspace; add its definition",
          execution.step.span());
    }
    return sets.stream().map(Controls::rowsOf).toList();
  }

  private void upsert(
      Action.Insert insert, Action.Upsert upsert, Binding target, Write write, Scope scope) {
    Map<Column, Field> proposed = new LinkedHashMap<>();
    write
        .asset
        .layout(execution.step)
        .entries()
        .forEach(
            entry ->
                proposed.put(
                    entry.column(), new Field(entry.name(), entry.id(), Value.NONE, List.of())));
    write.fillings.forEach(
        filling ->
            proposed.put(
                filling.column(),
                new Field(
                    filling.column().name(), filling.column().id(), filling.value(), List.of())));
    Relation row =
        Relation.byName(
            List.of(Relation.of(List.copyOf(proposed.values()), List.of()), Relation.UNKNOWN),
            execution.settings.dialect());
    Binding excluded =
        Binding.of(resolver.aliasId(Identifier.bare("excluded", write.span)), row, write.span);
    if (upsert.keys().isEmpty()) {
      resolver.report(
          ProblemCode.ROWS_UNTRACED,
          "this upsert does not list its key, so the columns that decide which rows are new get no edge for that",
          write.span,
          null);
    }
    // The key's old and proposed values decide which rows are new.
    for (Expr key : upsert.keys()) {
      for (Binding side : List.of(target, excluded)) {
        Value value = resolver.value(key, scope.enter(Frame.of(side)), Role.JOIN);
        resolver.findings().influence(value, Role.JOIN, key.span(), null, value.meaning());
      }
    }
    Frame frame = Frame.beside(Frame.of(target), new Frame.Single(excluded, true));
    if (upsert.rowAlias() != null) {
      frame =
          Frame.beside(
              frame,
              new Frame.Single(
                  Binding.of(resolver.aliasId(upsert.rowAlias()), row, write.span), true));
    }
    // MySQL's assignments also see the tables of the SELECT.
    Source from =
        Semantics.UPSERT_SEES_SELECT.in(execution.settings.dialect())
                && insert.rows() instanceof Query.Select select
            ? select.from()
            : null;
    Frame selected = from == null ? null : resolver.from(from, scope, null);
    insert.columns().forEach(name -> resolver.noteColumn(target, name.last()));
    for (Binding source : selected == null ? List.<Binding>of() : selected.bindings(false)) {
      resolver.findings().uses().stream()
          .filter(use -> use.column().asset().equals(source.asset()))
          .forEach(
              use -> resolver.noteColumn(source, Identifier.bare(use.column().name(), use.span())));
    }
    Scope inside = scope.enter(Frame.beside(selected, frame));
    new Assignments(execution, List.of(target), Map.of(target.span(), write))
        .assign(upsert.assignments(), inside);
    resolver.filter(upsert.where(), inside, "inner");
  }

  void load(Action.Load load, Scope scope) {
    Frame from = resolver.from(load.from(), scope, null);
    Write write =
        execution.write(
            execution.catalog.find(load.table(), execution.step),
            load.overwrite() ? WriteMode.OVERWRITE : WriteMode.INSERT,
            load.table().span());
    if (write == null) {
      return;
    }
    Targets targets = new Targets(execution, write);
    Relation rows = from.bindings(false).get(0).relation();
    List<Identifier> listed = load.columns().stream().map(Name::last).toList();
    if (load.from() instanceof Source.External) {
      listed.forEach(name -> targets.set(name, Value.NONE.namedAt(name.span())));
    } else if (!listed.isEmpty()) {
      targets.byList(rows, listed);
    } else if (Semantics.COPY_MATCHES_BY_NAME.in(execution.settings.dialect())) {
      targets.byName(rows, false);
    } else {
      targets.byLayout(rows, List.of(), List.of());
    }
  }
}
