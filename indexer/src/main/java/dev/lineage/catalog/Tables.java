package dev.lineage.catalog;

import dev.lineage.dialect.Semantics;
import dev.lineage.graph.AssetKind;
import dev.lineage.ir.Identifier;
import dev.lineage.ir.Location;
import dev.lineage.ir.Name;
import dev.lineage.outline.Place;
import dev.lineage.source.Problem;
import dev.lineage.source.ProblemCode;
import dev.lineage.source.Secrets;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The persistent assets, and the links from short names to them. */
final class Tables {
  private final String workspace;
  private final Map<String, Asset> assets = new ConcurrentHashMap<>();
  private final Map<Address, Asset> byAddress = new ConcurrentHashMap<>();

  /**
   * By last part and schema, the addresses that are declared or written, each with the files that
   * do so.
   */
  private final Map<String, Map<String, Map<Address, Set<String>>>> known = new HashMap<>();

  /** The last parts of the names that are qualified somewhere, and so may be linked to. */
  private final Set<String> qualified = new HashSet<>();

  private record Link(Address from, String file) {}

  private final Map<Link, List<Address>> links = new ConcurrentHashMap<>();
  private final Set<Address> declared = new HashSet<>();
  private final Map<String, Set<Address>> inDefaultSchema = new HashMap<>();

  /** What is named after a connection to a database, and may be declared without one. */
  private final Map<String, Set<Address>> connected = new HashMap<>();

  Tables(String workspace) {
    this.workspace = workspace;
  }

  Collection<Asset> all() {
    return assets.values();
  }

  void noteWritten(Address address, String file, boolean declares) {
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
    if (declares) {
      declared.add(address);
    }
  }

  void noteMentioned(Name name, Place place) {
    String schema = name.size() > 1 ? name.parts().get(name.size() - 2).text() : null;
    if (schema != null
        && (schema.isEmpty()
            || schema.equalsIgnoreCase(Semantics.defaultSchema(place.dialect())))) {
      note(Address.of(name, place), inDefaultSchema);
    }
    if (place.database() != null && place.follows(Semantics.DATABASE_IS_CONNECTION)) {
      note(Address.of(name, place), connected);
    }
  }

  private void note(Address address, Map<String, Set<Address>> mentions) {
    qualified.add(address.name());
    mentions.computeIfAbsent(address.name(), unused -> new LinkedHashSet<>()).add(address);
  }

  Asset at(Address address, String spelled) {
    Asset asset = byAddress.get(address);
    if (asset == null) {
      asset =
          byAddress.computeIfAbsent(
              address,
              unused ->
                  keyed(
                      Naming.key("asset", address.slots()),
                      address.qualifiedName(),
                      spelled,
                      AssetKind.TABLE));
      asset.address = address;
    }
    asset.spelling().offer(spelled);
    return asset;
  }

  Asset keyed(String key, String qualifiedName, String spelled, AssetKind kind) {
    return assets.computeIfAbsent(key, unused -> new Asset(key, qualifiedName, spelled, kind));
  }

  /**
   * What a name refers to if it is no temporary. One that is being created takes the path's first
   * schema.
   */
  Reference find(Name name, Place place, boolean creating) {
    String placeholder = null;
    for (Identifier part : name.parts()) {
      if (part.knownOnlyAtRunTime()) {
        return Reference.UNKNOWN;
      }
      if (part.unfilled() != Identifier.Unfilled.NONE) {
        placeholder = "the name holds the placeholder " + part.text() + ", which no variable fills";
      }
    }
    String spelled = name.last().text();
    if (name.size() == 1 && name.last().unfilled() == Identifier.Unfilled.WHOLE) {
      return new Reference(
          ofJob("placeholder", Naming.table(name.last(), place.settings()), spelled, place),
          placeholder,
          null);
    }
    Address address = creating ? Address.of(name, place) : onPath(name, place);
    if (address.database().contains(Identifier.RUN_TIME)
        || address.schema().contains(Identifier.RUN_TIME)) {
      placeholder = "which database or schema is in use is known only at run time";
    }
    Address inDatabase =
        name.size() < 3 && place.follows(Semantics.SCHEMA_MAY_BE_DATABASE)
            ? asDatabase(address, place)
            : null;
    Reference found =
        inDatabase == null
            ? linked(address, name, place)
            : new Reference(
                at(inDatabase, spelled),
                address.schema() + " is taken for the database of that name",
                null);
    return placeholder == null ? found : new Reference(found.asset(), placeholder, found.problem());
  }

  /** The table in the database that is named like an address's schema, if one is written so. */
  private @Nullable Address asDatabase(Address address, Place place) {
    Address other =
        new Address(
            address.store(),
            address.schema(),
            Semantics.defaultSchema(place.dialect()),
            address.name(),
            address.linked());
    boolean named =
        candidates(other).anyMatch(candidate -> candidate.getKey().equals(other))
            || inDefaultSchema.getOrDefault(other.name(), Set.of()).contains(other);
    return named && !address.schema().isEmpty() ? other : null;
  }

  private Asset ofJob(String scheme, String id, String spelled, Place place) {
    String key = Naming.key(scheme, List.of(workspace, place.job(), id));
    return assets.computeIfAbsent(
        key,
        unused -> {
          Asset asset = new Asset(key, Naming.shown(id), spelled, AssetKind.TABLE);
          asset.job = place.job();
          return asset;
        });
  }

  private Address onPath(Name name, Place place) {
    for (int i = 0;
        name.size() == 1 && place.searchPath().size() > 1 && i < place.searchPath().size();
        i++) {
      Address address = Address.of(name, place, i);
      if (candidates(address)
          .map(Map.Entry::getKey)
          .anyMatch(other -> other.equals(address) || address.isShortFor(other))) {
        return address;
      }
    }
    return Address.of(name, place);
  }

  private Reference linked(Address address, Name name, Place place) {
    String spelled = name.last().text();
    List<Address> fits =
        address.isShort() && qualified.contains(address.name())
            ? links.computeIfAbsent(
                new Link(address, place.source().path()), unused -> fits(address, place))
            : List.of();
    if (fits.isEmpty()) {
      return Reference.to(at(address, spelled));
    }
    List<Address> preferred =
        fits.size() == 1
            ? fits
            : fits.stream().filter(fit -> isInDefaultSchema(fit, place)).toList();
    if (preferred.size() == 1) {
      Asset asset = at(preferred.get(0), spelled);
      return new Reference(
          asset,
          "the short name " + address.qualifiedName() + " fits " + asset.qualifiedName(),
          null);
    }
    String choices =
        fits.stream()
            .limit(5)
            .map(Address::qualifiedName)
            .sorted()
            .collect(Collectors.joining(", "));
    String message =
        address.qualifiedName()
            + " could be any of "
            + choices
            + ", so it is kept apart; qualify it, or set defaultDatabase and defaultSchema";
    return new Reference(
        at(address, spelled),
        null,
        new Problem(ProblemCode.AMBIGUOUS_NAME, message, name.span(), address.qualifiedName()));
  }

  /**
   * The fuller addresses that a short one may stand for, without those that are short for another.
   */
  private List<Address> fits(Address address, Place place) {
    Set<Address> fits = new LinkedHashSet<>();
    boolean ownTable = declared.contains(address);
    candidates(address)
        .forEach(
            candidate -> {
              Address other = candidate.getKey();
              Set<String> files = candidate.getValue();
              if (address.isShortFor(other)) {
                boolean elsewhere = files.size() > 1 || !files.contains(place.source().path());

                if ((address.schema().isEmpty() && isInDefaultSchema(other, place))
                    || (elsewhere && !(ownTable && declared.contains(other)))) {
                  fits.add(other);
                }
              }
            });
    if (ownTable && address.schema().isEmpty()) {
      inDefaultSchema.getOrDefault(address.name(), Set.of()).stream()
          .filter(address::isShortFor)
          .forEach(fits::add);
    }
    if (ownTable && fits.isEmpty()) {
      connected.getOrDefault(address.name(), Set.of()).stream()
          .filter(
              other ->
                  address.isShortFor(other)
                      && !declared.contains(other)
                      && (!address.schema().isEmpty() || isInDefaultSchema(other, place)))
          .forEach(fits::add);
    }
    return fits.stream()
        .filter(
            fit ->
                !fit.isShort()
                    || candidates(fit)
                        .map(Map.Entry::getKey)
                        .noneMatch(other -> fit.isShortFor(other) && fits.contains(other)))
        .toList();
  }

  /** What is known under an address's last part, in its schema if it has one. */
  private Stream<Map.Entry<Address, Set<String>>> candidates(Address address) {
    Map<String, Map<Address, Set<String>>> schemas = known.getOrDefault(address.name(), Map.of());
    return address.schema().isEmpty()
        ? schemas.values().stream().flatMap(schema -> schema.entrySet().stream())
        : schemas.getOrDefault(address.schema(), Map.of()).entrySet().stream();
  }

  private static boolean isInDefaultSchema(Address address, Place place) {
    return !address.schema().isEmpty()
        && address.schema().equalsIgnoreCase(Semantics.defaultSchema(place.dialect()));
  }

  /** Whether something declares the table that a name would refer to, were it no temporary. */
  boolean declares(Name name, Place place) {
    Address address = onPath(name, place);
    return candidates(address)
        .map(Map.Entry::getKey)
        .anyMatch(
            other ->
                declared.contains(other) && (other.equals(address) || address.isShortFor(other)));
  }

  /**
   * A stage has a name of its own beside a table's, so its key has the {@code @} that SQL gives it.
   */
  Reference stage(Name name, Place place) {
    if (name.parts().stream().anyMatch(Identifier::knownOnlyAtRunTime)) {
      return Reference.UNKNOWN;
    }
    Address address = Address.of(name, place);
    Address marked = address.named("@" + address.name());
    List<Address> fits = marked.isShort() ? fits(marked, place) : List.of();
    Address chosen = fits.size() == 1 ? fits.get(0) : marked;
    Asset asset =
        keyed(
            Naming.key("asset", chosen.slots()),
            chosen.named(address.name()).qualifiedName(),
            name.last().text(),
            AssetKind.STAGE);
    asset.spelling().offer(name.last().text());
    return new Reference(
        asset,
        fits.size() == 1
            ? "the short name " + address.qualifiedName() + " fits " + asset.qualifiedName()
            : null,
        null);
  }

  Reference file(Location.File file, Place place) {
    if (file.path().contains(Identifier.RUN_TIME)) {
      return Reference.UNKNOWN;
    }
    // A URL's query holds a signature that changes, and is no part of what it names.
    String path = Secrets.redact(file.path()).replaceFirst("(://[^?]*)\\?.*=.*", "$1");

    boolean stream = path.equalsIgnoreCase("stdin") || path.equalsIgnoreCase("stdout");
    String key =
        stream
            ? Naming.key("stream", List.of(workspace, place.job(), path.toLowerCase(Locale.ROOT)))
            : Naming.key("asset", List.of(place.store(), "", "", "file:" + path));
    String shown = stream ? path.toLowerCase(Locale.ROOT) : path;
    return Reference.to(keyed(key, Naming.shown(shown), shown, AssetKind.FILE));
  }
}
