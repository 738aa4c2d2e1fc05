package dev.lineage.semantic.outline;

import dev.lineage.model.RoutineKind;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.ColumnDefinition;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One definition of a routine. Bodies are compared by identity. */
public final class Body {
  private final Step header;
  private final Definition.Routine definition;
  private final Name outermost;
  private final List<Identifier> members;
  private final List<Step> inherited;
  private final String session;
  private final List<Plan> plans = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  Body(
      Step header,
      Definition.Routine definition,
      Name outermost,
      List<Identifier> members,
      List<Step> inherited) {
    this.header = header;
    this.definition = definition;
    this.outermost = outermost;
    this.members = members;
    this.inherited = inherited;
    session =
        Stream.concat(outermost.parts().stream(), members.stream())
            .map(Identifier::lower)
            .collect(Collectors.joining("."));
  }

  /** The statement that defines it. */
  public Step header() {
    return header;
  }

  public Definition.Routine definition() {
    return definition;
  }

  /** The name of the routine, or of the package or routine that it is a member of. */
  public Name outermost() {
    return outermost;
  }

  /** The names that lead from the outermost to this routine; empty unless it is a member. */
  public List<Identifier> members() {
    return members;
  }

  /** Whether a bare name in it means the table in its own schema first. */
  public boolean looksInOwnSchema() {
    return header
        .place()
        .follows(
            definition.kind() == RoutineKind.PROCEDURE
                ? Semantics.PROCEDURES_LOOK_IN_OWN_SCHEMA
                : Semantics.FUNCTIONS_LOOK_IN_OWN_SCHEMA);
  }

  /** The declarations around it that it can see. */
  public List<Step> inherited() {
    return inherited;
  }

  public List<Plan> plans() {
    return Collections.unmodifiableList(plans);
  }

  /** Its own steps, in order, without those of the routines inside it. */
  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  /**
   * The names of the columns that a function returns: those of RETURNS TABLE, or its OUT
   * parameters.
   */
  public List<Identifier> outputNames() {
    return !definition.returns().isEmpty()
        ? definition.returns().stream().map(ColumnDefinition::name).toList()
        : definition.parameters().stream()
            .filter(Definition.Parameter::output)
            .map(Definition.Parameter::name)
            .filter(Objects::nonNull)
            .toList();
  }

  /** The index of the parameter that an argument fills, by its name or else its position; or -1. */
  public int parameterFor(Expr argument, int position) {
    List<Definition.Parameter> parameters = definition.parameters();
    if (!(argument instanceof Expr.Named named)) {
      return position < parameters.size() ? position : -1;
    }
    return parameters.stream()
        .map(parameter -> parameter.name() == null ? "" : parameter.name().lower())
        .toList()
        .indexOf(named.name().lower());
  }

  String session() {
    return session;
  }

  void add(Step step) {
    steps.add(step);
  }

  void fill(List<Plan> outlined) {
    plans.addAll(outlined);
  }
}
