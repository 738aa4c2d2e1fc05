package dev.lineage.outline;

import dev.lineage.dialect.Dialect;
import dev.lineage.dialect.Semantics;
import dev.lineage.ir.Action;
import dev.lineage.ir.Identifier;
import dev.lineage.source.SourceText;
import dev.lineage.workspace.Settings;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement stands, and so what its short names mean.
 *
 * @param store differs from the settings' only in SQL that runs on a linked server
 * @param database from USE; else the settings decide
 * @param searchPath from USE or search_path; if empty, the settings decide
 * @param body the routine that it stands in
 */
public record Place(
    SourceText source,
    Settings settings,
    String store,
    @Nullable Identifier database,
    List<Identifier> searchPath,
    @Nullable Body body) {

  public static Place top(SourceText source, Settings settings) {
    return new Place(source, settings, settings.store(), null, List.of(), null);
  }

  public Dialect dialect() {
    return settings.dialect();
  }

  public boolean follows(Semantics rule) {
    return rule.in(settings.dialect());
  }

  public String job() {
    return Objects.requireNonNullElse(settings.job(), source.path());
  }

  public String session() {
    return body != null
        ? body.session()
        : Objects.requireNonNullElse(settings.session(), source.path());
  }

  Place in(Body routine) {
    return new Place(source, settings, store, database, searchPath, routine);
  }

  Place on(Identifier server) {
    return new Place(source, settings, server.lower(), null, List.of(), body);
  }

  Place using(Action.Use use) {
    Identifier chosen = use.database();
    if (chosen != null && use.schemas().isEmpty() && follows(Semantics.DATABASE_IS_SCHEMA)) {
      return new Place(source, settings, store, null, List.of(chosen), body);
    }
    return new Place(
        source, settings, store, chosen == null ? database : chosen, use.schemas(), body);
  }
}
