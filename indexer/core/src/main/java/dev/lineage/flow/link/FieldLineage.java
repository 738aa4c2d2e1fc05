package dev.lineage.flow.link;

import dev.lineage.base.Limits;
import dev.lineage.base.Lists;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Workers;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.flow.interpret.Filling;
import dev.lineage.flow.interpret.Written;
import dev.lineage.model.Node;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Catalog;
import dev.lineage.semantic.catalog.Column;
import dev.lineage.semantic.catalog.Layout;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.semantic.outline.Step;
import dev.lineage.semantic.resolve.Field;
import dev.lineage.semantic.resolve.Findings;
import dev.lineage.semantic.resolve.Flow;
import dev.lineage.semantic.resolve.Reach;
import dev.lineage.semantic.resolve.Relation;
import dev.lineage.semantic.resolve.Rest;
import dev.lineage.semantic.resolve.Shapes;
import dev.lineage.semantic.resolve.Value;
import dev.lineage.semantic.typing.TypeInference;
import dev.lineage.sql.ir.Dataset;
import dev.lineage.sql.ir.NestedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The fields of a workspace's columns, and the ways between them. */
public final class FieldLineage {
  private final Catalog catalog;
  private final PassedArguments arguments;
  private final Map<Column, FieldNode> roots = new LinkedHashMap<>();
  private final Map<Asset, Map<Column, String>> nestedTypes = new ConcurrentHashMap<>();
  private final IdentityHashMap<Written, List<FieldRoute>> routes = new IdentityHashMap<>();
  private final Map<Step, Problem> cuts = new HashMap<>();
  private final FieldCopies copies = new FieldCopies(this::cut);

  /** How many more members of one value are looked at. Built ones may share theirs without end. */
  private int allowance;

  public FieldLineage(List<Effects> all, PassedArguments arguments, Catalog catalog) {
    this.catalog = catalog;
    this.arguments = arguments;
    if (Workers.map(all, this::mayHaveFields).contains(true)) {
      all.forEach(this::note);
      copies.carryAll();
    }
  }

  private boolean mayHaveFields(Effects effects) {
    for (Written write : effects.writes()) {
      if (!nestedTypes(write.asset()).isEmpty()) {
        return true;
      }
      for (Filling filling : write.fillings()) {
        if (filling.value().members() != null) {
          return true;
        }
        for (Flow flow : filling.value().flows()) {
          if (flow.reach().namesFields() || flow.origin() instanceof Origin.Parameter) {
            return true;
          }
        }
      }
    }
    return Lists.any(effects.footprint().influences(), influence -> influence.reach().namesFields())
        || Lists.any(effects.footprint().reads(), read -> !nestedTypes(read.asset()).isEmpty());
  }

  /** The columns that are declared or documented to have fields. */
  private Map<Column, String> nestedTypes(Asset asset) {
    return nestedTypes.computeIfAbsent(
        asset,
        unused -> {
          Map<Column, String> types = new LinkedHashMap<>(0);
          for (Layout.Entry entry : asset.layout(null).entries()) {
            String type = catalog.spelledOut(entry.type());
            if (type != null && !NestedType.fields(type).isEmpty()) {
              types.putIfAbsent(entry.column(), type);
            } else if (!entry.column().documentedFields().isEmpty()) {
              types.putIfAbsent(entry.column(), NestedType.UNKNOWN);
            }
          }
          return types;
        });
  }

  private void note(Effects effects) {
    Step step = effects.step();
    for (Written write : effects.writes()) {
      nestedTypes(write.asset()).keySet().forEach(column -> root(column, step));
      List<FieldRoute> found = new ArrayList<>();
      for (Filling filling : write.fillings()) {
        String type = nestedTypes(write.asset()).get(filling.column());
        allowance = 2 * Limits.FIELDS;
        fill(
            Shapes.conformed(filling.value(), type, step.place().dialect()),
            root(filling.column(), step),
            Set.of(),
            step,
            found);
      }
      routes.put(write, found);
      for (Findings.Influence influence : write.footprint().influences()) {
        for (Flow flow : bound(influence.flow())) {
          if (flow.origin() instanceof Column column && flow.reach().namesFields()) {
            flow.reach().parts().forEach(part -> copies.wanted(read(column, flow, part, step)));
          }
        }
      }
    }
  }

  private List<Flow> bound(Flow flow) {
    return flow.origin() instanceof Origin.Parameter ? arguments.of(flow) : List.of(flow);
  }

  private void fill(
      Value given, FieldNode target, Set<String> except, Step step, List<FieldRoute> found) {
    Value value = Shapes.plain(given);
    Relation members = value.members();
    // A literal or a parameter may hold any field.
    target.opaque |=
        members == null && value.flows().isEmpty() && !TypeInference.NULL.equals(value.type());
    if (members == null
        || members.form() == Relation.Form.ROWS
        || members.form() == Relation.Form.MAP) {
      route(members == null ? value : value.used(), target, except, step, found);
      return;
    }
    if (--allowance < 0) {
      cut(step, target);
      route(value.used(), target, except, step, found);
      return;
    }
    target.built = true;
    Set<String> set = new HashSet<>(except);
    for (Field member : members.fields()) {
      FieldNode field = member.name().isEmpty() ? null : target.child(member.name());
      set.add(FieldNode.id(member.name()));
      if (field == null) {
        if (!member.name().isEmpty()) {
          cut(step, target);
        }
        route(member.value().used(), target, Set.of(), step, found);
      } else if (!except.contains(FieldNode.id(member.name()))) {
        field.given |= !target.closed;
        fill(member.value(), field, Set.of(), step, found);
        if (field.children.isEmpty()) {
          copies.filled(field);
        }
      }
    }
    for (Rest rest : members.rests()) {
      target.built = false;
      rest.passages().forEach(passage -> fill(passage.whole(), target, set, step, found));
    }
  }

  private void route(
      Value value, FieldNode target, Set<String> except, Step step, List<FieldRoute> found) {
    for (Flow flow : value.given(arguments::of).flows()) {
      copies.filled(target);
      if (!(flow.origin() instanceof Column column)) {
        found.add(new FieldRoute(step, flow, null, target, false, except));
        continue;
      }
      for (Reach.Part part : flow.reach().parts()) {
        FieldNode source = read(column, flow, part, step);
        boolean intact = part.intact() && source.path.size() == part.names().size();
        // A column that takes one of its own fields would have fields without end.
        boolean same = source.column.equals(target.column);
        FieldRoute route =
            new FieldRoute(
                step,
                flow.only(part),
                source,
                target,
                intact && (!same || source.equals(target)),
                except);
        found.add(route);
        target.opaque |= !route.copies || same;
        copies.wanted(source);
        if (route.copies && !same) {
          source.copiesOut.add(route);
          target.copiesIn.add(route);
        }
      }
    }
  }

  /** The field that a part names or, past a limit, the nearest that holds it. */
  private FieldNode read(Column column, Flow flow, Reach.Part part, Step step) {
    FieldNode node = root(column, step);
    if (flow.reach().cut()) {
      cut(step, node);
    }
    for (String name : part.names()) {
      FieldNode child = node.child(name);
      if (child == null) {
        cut(step, node);
        break;
      }
      node = child;
    }
    node.named = true;
    return node;
  }

  private FieldNode root(Column column, @Nullable Step step) {
    FieldNode root = roots.get(column);
    if (root == null) {
      root = new FieldNode(column);
      roots.put(column, root);
      declare(root, nestedTypes(column.asset()).get(column), step);
      for (Dataset.Column field : column.documentedFields()) {
        document(root, field);
      }
    }
    return root;
  }

  private void document(FieldNode root, Dataset.Column field) {
    FieldNode node = root;
    for (String name : StringUtils.split(field.name(), '.')) {
      node = node == null ? null : node.child(name);
    }
    if (node != null && node.isField()) {
      node.notes = field.notes();
      node.type = node.type == null ? field.type() : node.type;
      copies.wanted(node);
    }
  }

  private void declare(FieldNode node, @Nullable String type, @Nullable Step step) {
    List<NestedType.Member> members = NestedType.fields(catalog.spelledOut(type));
    node.closed = !members.isEmpty();
    if (members.isEmpty()) {
      copies.wanted(node);
    }
    for (NestedType.Member member : members) {
      FieldNode child = member.name().isEmpty() ? null : node.child(member.name());
      if (child != null) {
        child.type = member.type();
        child.given = true;
        declare(child, member.type(), step);
      } else {
        node.closed = false;
        if (step != null && !member.name().isEmpty()) {
          cut(step, node);
        }
      }
    }
  }

  private void cut(FieldRoute copy) {
    copy.copies = false;
    copy.to().opaque = true;
    cut(copy.step, copy.to());
  }

  private void cut(Step step, FieldNode node) {
    String column = node.column.qualifiedName();
    cuts.computeIfAbsent(
        step,
        unused ->
            new Problem(
                ProblemCode.FIELDS_CUT,
                "the fields of "
                    + column
                    + " are too many, too deep or recursive, so some are traced only as part of what holds them",
                step.span(),
                column));
  }

  /** What says that a limit cut a statement's fields. */
  public @Nullable Problem problem(Step step) {
    return cuts.get(step);
  }

  public boolean isEmpty() {
    return roots.isEmpty();
  }

  public List<FieldRoute> routes(Written write) {
    return routes.getOrDefault(write, List.of());
  }

  /** The keys of the fields that a flow reads; none if it reads all of its column. */
  public List<String> keys(Column column, Reach reach) {
    List<String> keys = new ArrayList<>();
    for (Reach.Part part : reach.parts()) {
      FieldNode node = roots.get(column);
      for (int i = 0; node != null && i < part.names().size(); i++) {
        node = node.children.get(FieldNode.id(part.names().get(i)));
      }
      if (node == null || !node.isField()) {
        return List.of();
      }
      keys.add(node.key());
    }
    return keys.stream().distinct().sorted().toList();
  }

  /** The fields of those of these assets' columns that are in the graph, in the order of keys. */
  public List<Node.Field> nodes(Collection<Asset> assets, List<Node.Column> columns) {
    assets.forEach(asset -> nestedTypes(asset).keySet().forEach(column -> root(column, null)));
    if (roots.isEmpty()) {
      return List.of();
    }
    Set<String> present = columns.stream().map(Node.Column::key).collect(Collectors.toSet());
    return roots.values().stream()
        .filter(root -> present.contains(root.key()))
        .flatMap(FieldNode::below)
        .sorted(Comparator.comparing(Node.Field::key))
        .toList();
  }
}
