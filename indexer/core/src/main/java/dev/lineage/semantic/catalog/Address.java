package dev.lineage.semantic.catalog;

import dev.lineage.semantic.outline.Place;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Name;
import dev.lineage.workspace.CatalogTable;
import dev.lineage.workspace.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A persistent name in normal form. A slot that is not known is empty.
 *
 * @param linked whether the store is a linked server, which the name then shows
 */
record Address(String store, String database, String schema, String name, boolean linked) {

  /** The name completed by what is in force at a place, with the first schema of its path. */
  static Address of(Name name, Place place) {
    return of(name, place, 0);
  }

  static Address of(Name name, Place place, int onPath) {
    Settings settings = place.settings();
    List<String> parts = new ArrayList<>(name.size());
    for (int i = 0; i < name.size(); i++) {
      parts.add(Naming.table(name.parts().get(i), settings));
    }
    if (parts.size() == 2
        && parts.get(0).equals("live")
        && place.follows(Semantics.LIVE_IS_NO_SCHEMA)) {
      parts.remove(0);
    }
    String store = place.store();
    if (name.link() != null) {
      store = name.link().toLowerCase(Locale.ROOT);
    } else if (parts.size() == 4 && place.follows(Semantics.FOURTH_PART_IS_SERVER)) {
      store = parts.remove(0).toLowerCase(Locale.ROOT);
    }
    boolean linked = !store.equals(settings.store());
    String database = linked ? "" : defaultDatabase(settings);
    String schema = linked ? "" : defaultSchema(settings);
    if (store.equals(place.store()) && place.database() != null) {
      database = Naming.table(place.database(), settings);
      schema =
          schema.isEmpty() && place.follows(Semantics.DATABASE_IS_CONNECTION)
              ? place.dialect().profile().defaultSchema()
              : schema;
    }
    if (store.equals(place.store()) && !place.searchPath().isEmpty()) {
      schema = Naming.table(place.searchPath().get(onPath), settings);
    }
    return new Address(store, database, schema, "", linked).completing(parts, settings.dialect());
  }

  /** A catalog spells names as the database stores them. */
  static Address of(CatalogTable table, Settings settings) {
    List<String> parts =
        table.name().stream().map(part -> Naming.table(part, true, settings)).toList();
    if (Semantics.DATABASE_IS_SCHEMA.in(settings.dialect())) {
      parts = parts.subList(Math.max(0, parts.size() - 2), parts.size());
    }
    return new Address(
            settings.store(), defaultDatabase(settings), defaultSchema(settings), "", false)
        .completing(parts, settings.dialect());
  }

  private static String defaultDatabase(Settings settings) {
    boolean isSchema =
        Semantics.DATABASE_IS_SCHEMA.in(settings.dialect()) && settings.defaultSchema() == null;
    return isSchema ? "" : Naming.table(settings.defaultDatabase(), false, settings);
  }

  private static String defaultSchema(Settings settings) {
    boolean isDatabase =
        Semantics.DATABASE_IS_SCHEMA.in(settings.dialect()) && settings.defaultSchema() == null;
    return Naming.table(
        isDatabase ? settings.defaultDatabase() : settings.defaultSchema(), false, settings);
  }

  private Address completing(List<String> parts, Dialect dialect) {
    int last = parts.size() - 1;
    String inSchema = last < 1 ? schema : parts.get(last - 1);
    if (last >= 1 && inSchema.isEmpty()) {
      inSchema = dialect.profile().defaultSchema();
    }
    String inDatabase = last < 2 ? database : String.join(".", parts.subList(0, last - 1));
    return new Address(
        store, inDatabase.isEmpty() ? database : inDatabase, inSchema, parts.get(last), linked);
  }

  Address named(String other) {
    return new Address(store, database, schema, other, linked);
  }

  boolean isShort() {
    return database.isEmpty() || schema.isEmpty();
  }

  /** Whether another address says all that this one does, and more. */
  boolean isShortFor(Address other) {
    return !equals(other)
        && store.equals(other.store)
        && (database.isEmpty() || database.equals(other.database))
        && (schema.isEmpty() || schema.equals(other.schema));
  }

  // Every name is looked up by these, and a record's own are slow until fully compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address address
        && name.equals(address.name)
        && schema.equals(address.schema)
        && database.equals(address.database)
        && store.equals(address.store)
        && linked == address.linked;
  }

  @Override
  public int hashCode() {
    return (name.hashCode() * 31 + schema.hashCode()) * 31 + database.hashCode();
  }

  List<String> slots() {
    return List.of(store, database, schema, name);
  }

  String qualifiedName() {
    String local = Naming.dotted(List.of(database, schema, name));
    if (!linked) {
      return local;
    }
    return database.isEmpty() ? local + "@" + store : Naming.shown(store) + "." + local;
  }
}
