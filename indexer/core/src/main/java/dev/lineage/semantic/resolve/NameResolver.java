package dev.lineage.semantic.resolve;

import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what a bare or dotted name in an expression refers to. */
final class NameResolver {
  /**
   * What a name means.
   *
   * @param binding the relation that has it, if one does
   * @param outer whether that relation belongs to a query around this one
   */
  record Found(Field field, @Nullable Binding binding, boolean outer) {
    static final Found NOTHING = new Found(Field.unnamed(Value.NONE), null, false);

    static Found of(Value value) {
      return new Found(Field.unnamed(value), null, false);
    }

    Found assuming(@Nullable String basis) {
      return basis == null
          ? this
          : new Found(field.with(field.value().assuming(basis)), binding, outer);
    }
  }

  private final Resolver resolver;

  /**
   * Where the UNNESTs stand whose element is used as a plain value, and so is unlikely to have
   * fields.
   */
  private final Set<Span> scalars = new HashSet<>();

  NameResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  /** A name that nothing explains is reported, and has no source. */
  Found find(Name name, Scope scope) {
    List<Identifier> parts = name.parts();
    Identifier first = parts.get(0);
    if (name.last().unfilled() == Identifier.Unfilled.WHOLE
        || name.last().knownOnlyAtRunTime()
        || (!scope.parameters().isEmpty() && scope.parameters().contains(first.lower()))) {
      return Found.NOTHING;
    }
    if (parts.size() == 1) {
      Found known = bare(first, scope);
      Found found = known == null ? unknown(name, scope) : known;
      Binding home = found.binding();
      if (home != null && home.whole() != null && resolver.aliasId(first).equals(home.id())) {
        scalars.add(home.span());
      }
      return found;
    }
    if (resolver.follows(Semantics.DOTTED_COLUMN_NAMES)
        && isKnown(Identifier.bare(name.dotted(), name.span()), scope)) {
      return find(Name.of(Identifier.bare(name.dotted(), name.span())), scope);
    }
    Found qualified = qualified(name, scope);
    if (qualified != null) {
      return qualified;
    }
    Value variable = resolver.variables.find(name);
    if (variable != null) {
      return Found.of(variable);
    }
    boolean dotted =
        resolver.follows(Semantics.DOTTED_FIELDS)
            || (resolver.follows(Semantics.SPATIAL_PROPERTIES)
                && parts.size() == 2
                && BuiltinFunctions.isSpatialProperty(name.last()))
            || (Syntax.MIXED_STYLES.in(resolver.dialect) && isKnown(first, scope));
    Found column = dotted ? bare(first, scope) : null;
    return column == null ? unknown(name, scope) : member(column, name, 1);
  }

  /** The name of the column that {@code #2} means, where it is known. Any other stays as it is. */
  Identifier spelled(Identifier name, Scope scope) {
    String own =
        BuiltinFunctions.isNumberSign(name) ? find(Name.of(name), scope).field().name() : "";
    return own.isEmpty() ? name : Identifier.bare(own, name.span());
  }

  boolean isKnown(Identifier name, Scope scope) {
    List<Frame.Hit> hits = new ArrayList<>();
    for (Scope level = scope; level != null; level = level.parent()) {
      if (level.frame() != null) {
        level.frame().known(resolver.columnId(name), hits);
      }
    }
    return !hits.isEmpty();
  }

  private @Nullable Found bare(Identifier name, Scope scope) {
    String id = resolver.columnId(name);
    boolean variables = resolver.variables.has(name, scope);
    if (variables
        && resolver.surroundings.variablesComeFirst()
        && resolver.variables.outranksUnknownColumn(name, scope)) {
      return Found.of(Objects.requireNonNull(resolver.variables.find(Name.of(name))));
    }
    boolean outer = false;
    for (Scope level = scope; level != null; level = level.parent()) {
      Found found = inLevel(name, id, level, scope);
      if (found != null) {
        return outer ? new Found(found.field(), found.binding(), true) : found;
      }
      outer |= level.frame() != null;
    }
    return variables
        ? Found.of(Objects.requireNonNull(resolver.variables.find(Name.of(name))))
        : null;
  }

  private @Nullable Found inLevel(Identifier name, String id, Scope level, Scope scope) {
    Frame frame = level.frame();
    Field alias = level.aliases() == Scope.Aliases.UNSEEN ? null : level.outputs().get(id);
    if (alias != null && (frame == null || level.aliases() == Scope.Aliases.FIRST)) {
      return new Found(alias, null, false);
    }
    if (frame == null) {
      return null;
    }
    if (frame instanceof Frame.Single only && BuiltinFunctions.position(name) > 0) {
      return bound(
          name, resolver.columns.of(only.binding(), name, name.span()), only.binding(), scope);
    }
    if (BuiltinFunctions.isNumberSign(name)) {
      Binding all = Binding.of(null, resolver.stars.visible(frame, name.span()), name.span());
      return new Found(resolver.columns.of(all, name, name.span()), null, false);
    }
    List<Frame.Hit> hits = new ArrayList<>(1);
    frame.known(id, hits);
    if (hits.size() > 1) {
      // The alias of an UNNEST comes before a column of that name.
      hits.stream()
          .filter(
              hit ->
                  hit.binding() != null
                      && hit.binding().whole() != null
                      && id.equals(hit.binding().id()))
          .findFirst()
          .ifPresent(element -> hits.retainAll(List.of(element)));
    }
    if (hits.size() == 1) {
      String basis =
          frame instanceof Frame.Single || hits.get(0).binding() == null || frame.complete()
              ? null
              : "the only relation in scope that is known to have " + id;
      if (basis != null && alias == null) {
        List<Binding> others = new ArrayList<>(frame.bindings(false));
        others.removeIf(other -> other.relation().known(id) != null);
        resolver.homes.noteAbsent(ColumnHomes.open(others, id), id);
      }
      return bound(name, hits.get(0).field(), hits.get(0).binding(), scope).assuming(basis);
    }
    if (alias != null && (hits.size() > 1 || frame.complete() || !isMadeFrom(alias, id))) {
      return new Found(alias, null, false)
          .assuming(
              frame.complete() || hits.size() > 1
                  ? null
                  : id
                      + " is taken for the alias, though a relation of unknown layout may have such a column");
    }
    if (hits.size() > 1) {
      return ambiguous(
          name, hits.stream().map(Frame.Hit::binding).filter(Objects::nonNull).toList(), "is in");
    }
    return resolver.variables.outranksUnknownColumn(name, scope)
        ? null
        : unlisted(name, id, level, frame, alias, scope);
  }

  /**
   * A name that no relation is known to have: a relation's own name, or a column of the only one
   * that may have it.
   */
  private @Nullable Found unlisted(
      Identifier name, String id, Scope level, Frame frame, @Nullable Field alias, Scope scope) {
    List<Binding> homes = new ArrayList<>();
    List<Binding> weak = new ArrayList<>();
    for (Binding binding : frame.bindings(false)) {
      if (id.equals(binding.id()) && binding.whole() != null) {
        return new Found(Field.unnamed(binding.whole()), binding, false);
      }
      // A table's own name is as likely to be one of its columns, but an alias is not.
      boolean mayBeColumn =
          !binding.relation().complete()
              && (binding.asset() == null || binding.asset().qualifiedName().endsWith(id));
      if (id.equals(binding.id()) && resolver.follows(Semantics.ROW_AS_VALUE) && !mayBeColumn) {
        return Found.of(resolver.members.row(binding, name.span()));
      }
      binding.relation().homes(id).forEach(rest -> (rest.weak() ? weak : homes).add(binding));
    }
    List<Binding> setting =
        homes.size() < 2
            ? List.of()
            : homes.stream().filter(home -> resolver.isNoted(home, id)).toList();
    // What explodes a map gives these two, whatever else is in scope.
    List<Binding> exploded =
        name.lower().equals("key") || name.lower().equals("value")
            ? weak.stream().filter(home -> home.relation().known("col") != null).toList()
            : List.of();
    List<Binding> likely =
        !setting.isEmpty()
            ? setting
            : !exploded.isEmpty() ? exploded : homes.isEmpty() ? weak : homes;
    Scope outer = level.parent();
    if (alias == null && setting.isEmpty() && exploded.isEmpty() && !homes.isEmpty()) {
      Found shown = byWorkspace(name, frame, outer == null || !outer.hasRelations(), scope);
      if (shown != null) {
        return shown;
      }
    }
    if (likely.size() != 1) {
      return likely.isEmpty()
          ? null
          : alias != null ? new Found(alias, null, false) : ambiguous(name, likely, "could be in");
    }
    Binding home = likely.get(0);
    if (homes.isEmpty()
        && outer != null
        && outer.hasRelations()
        && (scalars.contains(home.span()) || isKnown(name, outer))) {
      return null;
    }
    boolean rival =
        homes.size() + weak.size() > 1
            || (outer != null && (homes.isEmpty() ? outer.hasRelations() : isKnown(name, outer)));
    Field field = home.relation().homes(id).get(0).field(id, name.text(), resolver.dialect);
    return bound(name, field, home, scope)
        .assuming(rival ? "the nearest relation that may have " + id : null);
  }

  /** A column that the rest of the workspace places, where the statement alone does not. */
  private @Nullable Found byWorkspace(Identifier name, Frame frame, boolean alone, Scope scope) {
    String id = resolver.columnId(name);
    List<ColumnHomes.Home> open = new ArrayList<>(ColumnHomes.open(frame.bindings(false), id));
    open.removeIf(home -> home.rest().weak());
    List<ColumnHomes.Home> stale = ColumnHomes.stale(frame.bindings(false));
    if (open.size() == 1 && stale.isEmpty() && alone) {
      if (frame instanceof Frame.Single
          || frame.bindings(false).stream()
              .flatMap(each -> each.relation().rests().stream())
              .noneMatch(Rest::weak)) {
        resolver.homes.notePresent(open.get(0).rest(), id);
      }
      return null;
    }
    ColumnHomes.Chosen chosen = resolver.homes.choose(id, open, stale, alone);
    if (chosen == null || (open.size() == 1 && open.contains(chosen.home()))) {
      return null;
    }
    if (stale.contains(chosen.home())) {
      resolver.columns.reportMissing(chosen.home().binding(), name, name.span());
    }
    return bound(name, chosen.field(name, resolver), chosen.home().binding(), scope);
  }

  /**
   * A name that every layout in scope lacks is taken for a column that a declaration is missing.
   */
  private Found undeclared(Identifier name, List<Binding> bindings, Scope scope) {
    String id = resolver.columnId(name);
    Field alias = scope.outputs().get(id);
    boolean mayBeConstant =
        resolver.follows(Semantics.PACKAGE_NAMES) && resolver.step.place().body() != null;
    List<ColumnHomes.Home> stale = ColumnHomes.stale(bindings);
    if (stale.isEmpty() || (alias != null && !isMadeFrom(alias, id))) {
      return Found.NOTHING;
    }
    boolean alone = scope.parent() == null || !scope.parent().hasRelations();
    ColumnHomes.Chosen chosen =
        bindings.size() == 1 && alone && !mayBeConstant
            ? new ColumnHomes.Chosen(
                stale.get(0), "the only table in scope, though its known layout lacks " + id)
            : resolver.homes.choose(id, List.of(), stale, alone);
    return chosen == null
        ? Found.NOTHING
        : bound(name, chosen.field(name, resolver), chosen.home().binding(), scope);
  }

  private Found bound(Identifier name, Field field, @Nullable Binding binding, Scope scope) {
    if (binding != null) {
      resolver.observer.column(name, binding, scope);
    }
    return new Found(field, binding, false).assuming(binding == null ? null : binding.basis());
  }

  /** An alias that is made from a column of its own name shows that the column is there. */
  private static boolean isMadeFrom(Field alias, String id) {
    return alias.value().flows().stream()
        .anyMatch(flow -> flow.origin() instanceof Column column && column.id().equals(id));
  }

  private Found ambiguous(Identifier name, List<Binding> homes, String verb) {
    if (homes.stream().noneMatch(home -> home.relation() == Relation.UNKNOWN)) {
      String which =
          homes.stream()
              .map(Binding::subject)
              .distinct()
              .limit(5)
              .collect(Collectors.joining(", "));
      boolean certain = verb.equals("is in");
      resolver.report(
          ProblemCode.AMBIGUOUS_COLUMN,
          "the column "
              + name.text()
              + " "
              + verb
              + " more than one of "
              + which
              + (certain
                  ? "; qualify it"
                  : "; qualify it, or declare those tables in DDL or a catalog"),
          name.span(),
          null);
    }
    return Found.NOTHING;
  }

  @Nullable Binding relation(List<Identifier> qualifier, Scope scope) {
    return new Qualifiers(resolver).relation(qualifier, scope);
  }

  private @Nullable Found qualified(Name name, Scope scope) {
    boolean outer = false;
    for (Scope level = scope; level != null; level = level.parent()) {
      Frame frame = level.frame();
      for (int length = 1; frame != null && length < name.size(); length++) {
        Qualifiers qualifiers = new Qualifiers(resolver);
        Binding binding = qualifiers.relation(name.parts().subList(0, length), frame);
        if (binding != null && !qualifiers.goesOn(name.parts(), length, frame)) {
          Field field = resolver.columns.of(binding, name.parts().get(length), name.span());
          return member(
              new Found(field, binding, outer).assuming(binding.basis()), name, length + 1);
        }
      }
      outer |= frame != null;
    }
    return null;
  }

  private Found member(Found found, Name name, int from) {
    return from >= name.size()
        ? found
        : new Found(
            resolver.members.step(found.field(), name, from), found.binding(), found.outer());
  }

  private Found unknown(Name name, Scope scope) {
    Value value = resolver.variables.otherwise(name, scope);
    if (value != null) {
      return Found.of(value);
    }
    if (name.size() > 1 && resolver.follows(Semantics.NAMES_JOIN_TABLES)) {
      Name table =
          new Name(
              name.parts().subList(0, name.size() - 1),
              name.parts().get(0).span().to(name.parts().get(name.size() - 2).span()));
      Binding joined =
          resolver.from(new Source.Table(table, null), scope, null).bindings(false).get(0);
      return new Found(resolver.columns.of(joined, name.last(), name.span()), joined, false)
          .assuming(joined.basis());
    }
    List<Binding> bindings = scope.frame() == null ? List.of() : scope.frame().bindings(false);
    Asset only = bindings.size() == 1 && name.size() == 1 ? bindings.get(0).asset() : null;
    String where =
        bindings.stream()
            .map(Binding::subject)
            .distinct()
            .limit(5)
            .collect(Collectors.joining(", "));
    String message =
        name.size() > 1
            ? "no relation in scope is called " + name.parts().get(0).text() + "; correct the name"
            : bindings.isEmpty()
                ? "no relation in scope has a column " + name.dotted() + "; correct the name"
                : "there is no column "
                    + name.dotted()
                    + " in "
                    + where
                    + "; correct the name, or the declaration";
    resolver.report(
        ProblemCode.UNKNOWN_COLUMN,
        message,
        name.span(),
        only == null ? null : only.qualifiedName() + "." + resolver.columnId(name.last()));
    return name.size() == 1 ? undeclared(name.last(), bindings, scope) : Found.NOTHING;
  }
}
