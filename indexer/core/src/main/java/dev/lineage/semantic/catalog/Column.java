package dev.lineage.semantic.catalog;

import dev.lineage.base.Fingerprint;
import dev.lineage.model.Node;
import dev.lineage.model.Notes;
import dev.lineage.sql.ir.Dataset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of an asset. There is one object for each key. */
public final class Column implements Origin {
  private final Asset asset;
  private final String id;
  private final String key;
  private final long hash;
  private final long meaning;
  private final NameSpelling name;
  Notes notes = Notes.NONE;
  private volatile List<Dataset.Column> documentedFields = List.of();

  /** Workers may set it at once. It is read when all have ended. */
  private boolean touched;

  Column(Asset asset, String id, String name, int repeat) {
    this.asset = asset;
    this.id = id;
    this.key = asset.key() + "#" + Naming.escaped(id) + (repeat == 1 ? "" : "#" + repeat);
    this.hash = Fingerprint.of(key);
    this.meaning = Fingerprint.mix(Fingerprint.of(asset.qualifiedName()), id);
    this.name = new NameSpelling(name);
  }

  public Asset asset() {
    return asset;
  }

  /** Notes that an edge ends at it, and gives its asset. */
  public Asset touch() {
    touched = true;
    return asset;
  }

  public boolean isTouched() {
    return touched;
  }

  /** Columns fill many sets, and the default is a native call until fully compiled. */
  @Override
  public int hashCode() {
    return (int) hash;
  }

  /** Those of its fields that a tool's documentation describes, each named by its path. */
  public List<Dataset.Column> documentedFields() {
    return documentedFields;
  }

  public void document(List<Dataset.Column> fields) {
    documentedFields = fields;
  }

  /** Its name in normal form. */
  public String id() {
    return id;
  }

  public String name() {
    return name.text();
  }

  public String key() {
    return key;
  }

  /** The fingerprint of its key. */
  public long hash() {
    return hash;
  }

  /** The fingerprint of its qualified name, which stays when a temporary's file is renamed. */
  public long meaning() {
    return meaning;
  }

  public String qualifiedName() {
    return asset.qualifiedName() + "." + Naming.shown(id);
  }

  /** Its node, with what its entry in the asset's layout says if it has one. */
  public Node.Column node(Layout.@Nullable Entry entry, @Nullable Integer ordinal) {
    return entry == null
        ? unlisted(false)
        : new Node.Column(
            key,
            qualifiedName(),
            entry.name(),
            asset.key(),
            ordinal,
            entry.shownType(),
            entry.shownType() == null ? null : entry.typeSource(),
            entry.traits().contains(Layout.Trait.UNNAMED),
            false,
            entry.notes().with(notes));
  }

  /** Its node, where the asset's layout does not list it. */
  public Node.Column unlisted(boolean dropped) {
    return new Node.Column(
        key, qualifiedName(), name(), asset.key(), null, null, null, false, dropped, notes);
  }

  NameSpelling spelling() {
    return name;
  }

  @Override
  public String toString() {
    return qualifiedName();
  }
}
