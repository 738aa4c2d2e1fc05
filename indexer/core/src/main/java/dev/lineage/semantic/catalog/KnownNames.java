package dev.lineage.semantic.catalog;

import dev.lineage.semantic.outline.Place;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the workspace spells its persistent names, and so which of them may be one table. */
final class KnownNames {
  /** What shows that a table exists. */
  enum Proof {
    WRITE,
    CATALOG,
    CREATE
  }

  private record Link(Address from, String file) {}

  private record Pair(Address shorter, Address longer) {}

  /**
   * By last part and schema, the addresses that have a proof, each with the files that give one.
   */
  private final Map<String, Map<String, Map<Address, Set<String>>>> known = new HashMap<>();

  private final Set<Address> created = new HashSet<>();
  private final Set<Address> catalogued = new HashSet<>();

  /** The last parts of the names that are qualified somewhere, and so may be linked to. */
  private final Set<String> qualified = new HashSet<>();

  private final Map<String, Set<Address>> inDefaultSchema = new HashMap<>();

  /** What is named after a connection to a database, and may be declared without one. */
  private final Map<String, Set<Address>> connected = new HashMap<>();

  private final Map<Address, String> firstMention = new HashMap<>();
  private final Set<Address> inSeveralFiles = new HashSet<>();
  private final Set<Pair> distinct = new HashSet<>();

  /** In lower case, the columns that each CREATE lists, and those that writes name. */
  private final Map<Address, Set<String>> declaredColumns = new HashMap<>();

  private final Map<Address, Set<String>> writtenColumns = new HashMap<>();

  private final Map<Link, List<Address>> links = new ConcurrentHashMap<>();

  void note(Address address, String file, Proof proof) {
    if (address.qualifiedName().contains(Identifier.RUN_TIME)) {
      return;
    }
    known
        .computeIfAbsent(address.name(), unused -> new LinkedHashMap<>())
        .computeIfAbsent(address.schema(), unused -> new LinkedHashMap<>())
        .computeIfAbsent(address, unused -> new HashSet<>())
        .add(file);
    if (!address.schema().isEmpty() || !address.database().isEmpty()) {
      qualified.add(address.name());
    }
    if (proof != Proof.WRITE) {
      (proof == Proof.CREATE ? created : catalogued).add(address);
    }
  }

  void noteColumns(Address address, Stream<Identifier> columns, Proof proof) {
    Set<String> names =
        (proof == Proof.WRITE ? writtenColumns : declaredColumns)
            .computeIfAbsent(address, unused -> new HashSet<>());
    columns.forEach(column -> names.add(column.lower()));
  }

  /**
   * Whether what is written in a named database does not fit the table that is created without one:
   * no column does or, where that table is filled under its own name too, not all do.
   */
  private boolean isUnlike(Address shorter, Address longer) {
    Set<String> declared = declaredColumns.getOrDefault(shorter, Set.of());
    Set<String> written = writtenColumns.getOrDefault(longer, Set.of());
    return !declared.isEmpty()
        && !shorter.database().equals(longer.database())
        && !isDeclared(longer)
        && !connected.getOrDefault(longer.name(), Set.of()).contains(longer)
        && !declared.containsAll(written)
        && (writtenColumns.containsKey(shorter) || Collections.disjoint(declared, written));
  }

  void noteMentioned(Name name, Place place) {
    Address address = Address.of(name, place);
    String file = place.source().path();
    String first = firstMention.putIfAbsent(address, file);
    if (first != null && !first.equals(file)) {
      inSeveralFiles.add(address);
    }
    String schema = name.size() > 1 ? name.parts().get(name.size() - 2).text() : null;
    if (schema != null
        && (schema.isEmpty()
            || schema.equalsIgnoreCase(place.dialect().profile().defaultSchema()))) {
      noteIn(inDefaultSchema, address);
    }
    if (place.database() != null && place.follows(Semantics.DATABASE_IS_CONNECTION)) {
      noteIn(connected, address);
    }
  }

  private void noteIn(Map<String, Set<Address>> mentions, Address address) {
    qualified.add(address.name());
    mentions.computeIfAbsent(address.name(), unused -> new LinkedHashSet<>()).add(address);
  }

  /**
   * A table that is filled from another is not that one, though one name be short for the other.
   */
  void noteFilled(Name target, Name source, Place place) {
    if (!target.last().lower().equals(source.last().lower())) {
      return;
    }
    Address one = Address.of(target, place);
    Address other = Address.of(source, place);
    Pair pair = one.isShortFor(other) ? new Pair(one, other) : new Pair(other, one);
    boolean onlyDefaultSchema =
        pair.shorter().database().equals(pair.longer().database())
            && isInDefaultSchema(pair.longer(), place);
    if (!onlyDefaultSchema) {
      distinct.add(pair);
    }
  }

  /** The fuller addresses that a short one may stand for, without those short for another. */
  List<Address> fits(Address address, Place place) {
    return address.isShort() && qualified.contains(address.name()) && mayHaveNamesakes(address)
        ? links.computeIfAbsent(
            new Link(address, place.source().path()), unused -> search(address, place))
        : List.of();
  }

  /** False where an address is plainly the only one in its schema that ends as it does. */
  private boolean mayHaveNamesakes(Address address) {
    Map<Address, Set<String>> own =
        known.getOrDefault(address.name(), Map.of()).getOrDefault(address.schema(), Map.of());
    return address.schema().isEmpty()
        || connected.containsKey(address.name())
        || own.size() > (own.containsKey(address) ? 1 : 0);
  }

  private List<Address> search(Address address, Place place) {
    Set<Address> fits = new LinkedHashSet<>();
    candidates(address)
        .filter(candidate -> links(address, candidate.getKey(), candidate.getValue(), place))
        .forEach(candidate -> fits.add(candidate.getKey()));
    if (address.schema().isEmpty() && isKnown(address)) {
      inDefaultSchema.getOrDefault(address.name(), Set.of()).stream()
          .filter(other -> mayBe(address, other))
          .filter(other -> isDeclared(address) || other.database().equals(address.database()))
          .forEach(fits::add);
    }
    if (isDeclared(address) && fits.isEmpty()) {
      connected.getOrDefault(address.name(), Set.of()).stream()
          .filter(
              other ->
                  mayBe(address, other)
                      && !isDeclared(other)
                      && (!address.schema().isEmpty() || isInDefaultSchema(other, place)))
          .forEach(fits::add);
    }
    return fits.stream()
        .filter(
            fit ->
                !fit.isShort()
                    || addresses(fit)
                        .noneMatch(other -> fit.isShortFor(other) && fits.contains(other)))
        .toList();
  }

  private boolean links(Address address, Address other, Set<String> files, Place place) {
    if (!mayBe(address, other)) {
      return false;
    }
    if (address.schema().isEmpty() && isInDefaultSchema(other, place)) {
      return true;
    }
    // Where other files link a name, so does the one that declares the table.
    boolean elsewhere =
        files.size() > 1
            || !files.contains(place.source().path())
            || inSeveralFiles.contains(address);
    return elsewhere && !areTwoTables(address, other);
  }

  /** Both are declared. A catalog, though, also lists what the SQL creates in the same schema. */
  private boolean areTwoTables(Address address, Address other) {
    return address.schema().isEmpty()
        ? isDeclared(address) && isDeclared(other)
        : (created.contains(address) && created.contains(other))
            || (catalogued.contains(address) && catalogued.contains(other));
  }

  private boolean mayBe(Address shorter, Address longer) {
    return shorter.isShortFor(longer)
        && !distinct.contains(new Pair(shorter, longer))
        && !isUnlike(shorter, longer);
  }

  /**
   * The table that a catalog's row describes: the one that the SQL creates, if it adds a database.
   */
  Address ofCatalog(Address listed) {
    List<Address> fits =
        addresses(listed)
            .filter(other -> created.contains(other) && mayBe(listed, other))
            .filter(other -> !listed.schema().isEmpty() && !areTwoTables(listed, other))
            .toList();
    return fits.size() == 1 ? fits.get(0) : listed;
  }

  /**
   * A shorter name that the SQL writes, and that may be this table though it is not linked to it.
   */
  @Nullable Address similar(Address address, Place place) {
    if (address.schema().isEmpty() || isDeclared(address)) {
      return null;
    }
    boolean spelled = isKnown(address);
    Map<String, Map<Address, Set<String>>> schemas = known.getOrDefault(address.name(), Map.of());
    return Stream.of(address.schema(), "")
        .flatMap(schema -> schemas.getOrDefault(schema, Map.of()).keySet().stream())
        .filter(
            other ->
                spelled
                    ? other.isShortFor(address) && isUnlike(other, address)
                    : mayBe(other, address))
        .filter(other -> !catalogued.contains(other) && fits(other, place).isEmpty())
        .findFirst()
        .orElse(null);
  }

  /** What is known under an address's last part, in its schema if it has one. */
  private Stream<Map.Entry<Address, Set<String>>> candidates(Address address) {
    Map<String, Map<Address, Set<String>>> schemas = known.getOrDefault(address.name(), Map.of());
    return address.schema().isEmpty()
        ? schemas.values().stream().flatMap(schema -> schema.entrySet().stream())
        : schemas.getOrDefault(address.schema(), Map.of()).entrySet().stream();
  }

  /** Those of the known addresses that this one is, or is short for. */
  Stream<Address> completions(Address address) {
    return addresses(address).filter(other -> other.equals(address) || address.isShortFor(other));
  }

  private Stream<Address> addresses(Address like) {
    return candidates(like).map(Map.Entry::getKey);
  }

  private boolean isKnown(Address address) {
    return known
        .getOrDefault(address.name(), Map.of())
        .getOrDefault(address.schema(), Map.of())
        .containsKey(address);
  }

  /** Whether an address is known, or is written out with the default schema. */
  boolean isSpelled(Address address) {
    return isKnown(address)
        || inDefaultSchema.getOrDefault(address.name(), Set.of()).contains(address);
  }

  boolean isDeclared(Address address) {
    return created.contains(address) || catalogued.contains(address);
  }

  static boolean isInDefaultSchema(Address address, Place place) {
    return !address.schema().isEmpty()
        && address.schema().equalsIgnoreCase(place.dialect().profile().defaultSchema());
  }
}
