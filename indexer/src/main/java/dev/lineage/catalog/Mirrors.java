package dev.lineage.catalog;

import dev.lineage.ir.Definition;
import dev.lineage.ir.Name;
import dev.lineage.outline.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the assets whose columns are another's at any time: streams, synonyms, history tables. */
final class Mirrors {
  private final Catalog catalog;

  /** For each such asset, the tables that its definitions name. */
  private final Map<Asset, Set<Asset>> sources = new LinkedHashMap<>();

  Mirrors(Catalog catalog) {
    this.catalog = catalog;
  }

  void apply(List<Step> steps) {
    steps.forEach(this::note);
    sources.forEach(
        (mirror, tables) -> {
          Asset only = tables.iterator().next();
          if (tables.size() == 1 && !only.temporary && !sources.containsKey(only)) {
            mirror.mirrored = only;
            mirror.declared |= only.declared;
          }
        });
  }

  private void note(Step step) {
    if (!(step.action() instanceof Definition definition)
        || !step.place().settings().expandWildcards()) {
      return;
    }
    Name history = definition.history();
    if (history != null) {
      Asset archive = catalog.find(history, step).asset();
      if (archive != null && !archive.declared) {
        add(
            archive,
            definition instanceof Definition.Alter alter
                ? catalog.find(alter.table(), step).asset()
                : catalog.created.get(step));
      }
    } else if (definition instanceof Definition.Create create) {
      Name source = create.mirrored();
      Asset mirror = catalog.created.get(step);
      if (source != null && mirror != null && mirror.kind == create.kind()) {
        add(mirror, catalog.find(source, step).asset());
      }
    }
  }

  private void add(Asset mirror, @Nullable Asset source) {
    if (source != null) {
      sources.computeIfAbsent(mirror, unused -> new HashSet<>()).add(source);
    }
  }
}
