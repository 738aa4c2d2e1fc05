package dev.lineage.flow.link;

import dev.lineage.base.Lists;
import dev.lineage.flow.interpret.Effects;
import dev.lineage.flow.interpret.Footprint;
import dev.lineage.flow.interpret.LookThrough;
import dev.lineage.flow.interpret.TemporaryWrites;
import dev.lineage.flow.interpret.Written;
import dev.lineage.semantic.catalog.Catalog;
import dev.lineage.semantic.outline.Outline;
import dev.lineage.semantic.resolve.Value;
import java.util.List;

/** Gives each reader of a temporary the sources that it holds at that point, and no others. */
final class TemporaryOrder {
  private TemporaryOrder() {}

  static List<Effects> follow(List<Effects> all, List<Outline> outlines, Catalog catalog) {
    if (all.stream()
        .noneMatch(
            effects ->
                readsTemporary(effects.footprint())
                    || Lists.any(effects.writes(), write -> write.asset().isTemporary()))) {
      return all;
    }
    TemporaryWrites writes = new TemporaryWrites(all, outlines, catalog.routines());
    return all.stream()
        .map(
            effects -> takesFromTemporary(effects) ? LookThrough.effects(writes, effects) : effects)
        .toList();
  }

  private static boolean takesFromTemporary(Effects effects) {
    return Lists.any(
            effects.footprint().calls(),
            call -> call.arguments().values().stream().anyMatch(TemporaryOrder::isFromTemporary))
        || Lists.any(effects.writes(), TemporaryOrder::takesFromTemporary);
  }

  private static boolean takesFromTemporary(Written write) {
    return readsTemporary(write.footprint())
        || Lists.any(
            write.footprint().influences(),
            influence -> influence.origin().temporaryAsset() != null)
        || Lists.any(write.fillings(), filling -> isFromTemporary(filling.value()));
  }

  private static boolean isFromTemporary(Value value) {
    return value.members() != null
        || Lists.any(value.flows(), flow -> flow.origin().temporaryAsset() != null);
  }

  private static boolean readsTemporary(Footprint footprint) {
    return Lists.any(footprint.reads(), read -> read.asset().isTemporary())
        || Lists.any(footprint.carried(), read -> read.asset().isTemporary());
  }
}
