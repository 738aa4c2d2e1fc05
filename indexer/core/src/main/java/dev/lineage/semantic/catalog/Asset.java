package dev.lineage.semantic.catalog;

import dev.lineage.base.Fingerprint;
import dev.lineage.model.AssetKind;
import dev.lineage.model.Node;
import dev.lineage.model.Notes;
import dev.lineage.semantic.outline.Step;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Dataset;
import dev.lineage.sql.ir.Definition;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something with rows. There is one object for each key, so assets are compared by identity. */
public final class Asset implements Origin {
  private final String key;
  private final long hash;
  private final String qualifiedName;
  private final Map<String, Column> columns = new ConcurrentHashMap<>();
  private final NameSpelling name;
  private final LayoutHistory history = new LayoutHistory(this);

  // These are settled while the catalog is built, before any thread reads them.
  AssetKind kind;
  volatile @Nullable Address address;
  boolean declared;
  boolean temporary;
  boolean dropped;
  @Nullable String job;
  @Nullable String session;
  @Nullable Dataset dataset;
  Notes notes = Notes.NONE;

  /** The global temporary table whose rows, in one session, this is. */
  @Nullable Asset template;

  /**
   * By the statement that says so, the table whose columns it has at any time, as a stream does.
   */
  Map<Step, Asset> mirrors = Map.of();

  Asset(String key, String qualifiedName, String name, AssetKind kind) {
    this.key = key;
    this.hash = Fingerprint.of(key);
    this.qualifiedName = qualifiedName;
    this.name = new NameSpelling(name);
    this.kind = kind;
  }

  public String key() {
    return key;
  }

  /** The fingerprint of its key. */
  public long hash() {
    return hash;
  }

  public String qualifiedName() {
    return qualifiedName;
  }

  public AssetKind kind() {
    return kind;
  }

  public boolean declared() {
    return declared;
  }

  /** Whether the migrations end with it dropped or renamed, and nothing else makes it. */
  public boolean dropped() {
    return dropped;
  }

  public Notes notes() {
    return notes;
  }

  /** The column with this normal name, whether or not a layout lists it. */
  public Column column(String id, String spelled) {
    return column(id, spelled, 1);
  }

  /** Outputs may share a name; each repeat, counted from 1, is a column of its own. */
  public Column column(String id, String spelled, int repeat) {
    String slot = repeat == 1 ? id : id + "\0" + repeat;
    Column column = columns.get(slot);
    if (column == null) {
      Column made = new Column(this, id, spelled, repeat);
      column = Objects.requireNonNullElse(columns.putIfAbsent(slot, made), made);
    }
    column.spelling().offer(spelled);
    return column;
  }

  /** Every column that has been asked for, in no order. */
  public Collection<Column> columns() {
    return columns.values();
  }

  /** Its columns as one statement sees them; with no statement, as the workspace leaves them. */
  public Layout layout(@Nullable Step reader) {
    Asset mirrored = mirrored(reader);
    Layout mirror = mirrored == null ? null : mirrored.layout(reader);
    if (mirror != null && mirror.conflict() == null) {
      return mirror.mirroredBy(this);
    }
    return template == null ? history.layout(reader) : template.layout(reader).copiedTo(this);
  }

  public boolean isTemporary() {
    return temporary;
  }

  /** The statements that must be resolved before a reader can know the layout. */
  public List<Step> awaited(@Nullable Step reader) {
    List<Step> own = (template == null ? this : template).history.awaited(reader);
    Asset mirrored = mirrored(reader);
    List<Step> more =
        mirrored != null
            ? mirrored.awaited(reader)
            : reader != null && startsMirror(reader.action()) ? awaited(null) : List.of();
    return more.isEmpty() ? own : Stream.concat(own.stream(), more.stream()).toList();
  }

  /** The table that the definitions in force agree on. It mirrors none itself. */
  private @Nullable Asset mirrored(@Nullable Step reader) {
    if (mirrors.isEmpty()) {
      return null;
    }
    List<Step> inForce = history.declarations(reader);
    Set<@Nullable Asset> tables = new HashSet<>();
    (inForce.isEmpty() ? mirrors.keySet() : inForce).forEach(step -> tables.add(mirrors.get(step)));
    return tables.size() == 1 ? tables.iterator().next() : null;
  }

  /** Such a statement also carries the columns that its table gets later. */
  private static boolean startsMirror(Action action) {
    return (action instanceof Definition definition && definition.history() != null)
        || (action instanceof Definition.Create create && create.mirrored() != null);
  }

  /** Gives the layout that a declaring statement turned out to have. */
  public void settle(Step declaration, Layout layout) {
    history.settle(declaration, layout);
  }

  public boolean hasSeveralDeclarations() {
    return history.declarations().size() > 1;
  }

  /** The keys of the columns that one of several declarations gives it; else none. */
  public List<String> contestedColumns(Step declaration) {
    Layout own = history.givenBy(declaration);
    return own.complete()
        ? own.entries().stream().map(entry -> entry.column().key()).toList()
        : List.of();
  }

  /** Whether an ALTER TABLE adds the column. */
  public boolean isAdded(Column column) {
    return history.adds(column.id());
  }

  /** The known parts of a persistent name, as SQL would write them; empty for any other asset. */
  public List<String> nameParts() {
    return address == null || address.linked()
        ? List.of()
        : Stream.of(address.database(), address.schema(), address.name())
            .filter(part -> !part.isEmpty())
            .toList();
  }

  public Node.Asset node() {
    return new Node.Asset(
        key,
        qualifiedName,
        name.text(),
        kind,
        declared,
        layout(null).complete(),
        temporary,
        dropped,
        job,
        session,
        dataset == null ? Map.of() : dataset.toolProperties(),
        notes);
  }

  LayoutHistory history() {
    return history;
  }

  NameSpelling spelling() {
    return name;
  }

  @Override
  public int hashCode() {
    return (int) hash;
  }

  @Override
  public String toString() {
    return qualifiedName;
  }
}
