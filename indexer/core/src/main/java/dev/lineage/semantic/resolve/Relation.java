package dev.lineage.semantic.resolve;

import dev.lineage.base.Lists;
import dev.lineage.semantic.catalog.Asset;
import dev.lineage.semantic.catalog.Layout;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.workspace.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ordered list of fields, and what is known of any others. */
public final class Relation {
  public static final Relation EMPTY = of(List.of(), List.of());

  /**
   * Stands for what could not be resolved, and has been reported: any name is in it, and has no
   * source.
   */
  public static final Relation UNKNOWN =
      new Relation(List.of(), List.of(Rest.UNTRACED), 0, List.of());

  /** What its fields are the fields of. */
  public enum Form {
    /** A query's rows, or a record. */
    ROWS,
    /** A struct, whose fields have an order. */
    STRUCT,
    /** JSON, or a map whose keys are written out. */
    OBJECT,
    /** A map, as the two fields key and value. */
    MAP
  }

  private record Content(List<Field> fields, List<Rest> rests, int placed, List<Flow> rows) {}

  private final Form form;
  private final @Nullable Supplier<Relation> pending;
  private volatile @Nullable Content content;
  private volatile @Nullable Map<String, Field> index;

  Relation(List<Field> fields, List<Rest> rests, int placed, List<Flow> rows) {
    this(Form.ROWS, null, new Content(fields, Rest.withoutRepeats(rests), placed, rows));
  }

  private Relation(Form form, @Nullable Supplier<Relation> pending, @Nullable Content content) {
    this.form = form;
    this.pending = pending;
    this.content = content;
  }

  /**
   * Members that are worked out when something asks for them. Structs may share their parts, so
   * that working out all would double at each level.
   */
  static Relation later(Form form, Supplier<Relation> members) {
    return new Relation(form, members, null);
  }

  private Content content() {
    Content known = content;
    if (known == null) {
      known = Objects.requireNonNull(pending).get().content();
      content = known;
    }
    return known;
  }

  public Form form() {
    return form;
  }

  Relation as(Form other) {
    return other == form ? this : later(other, () -> this);
  }

  /** These members, with a change to each. */
  Relation mapLater(UnaryOperator<Value> change) {
    return later(
        form,
        () ->
            new Relation(
                map(change).fields(),
                rests().stream().map(rest -> rest.map(change)).toList(),
                placed(),
                rows()));
  }

  public static Relation of(List<Field> fields, List<Flow> rows) {
    return new Relation(fields, List.of(), fields.size(), rows);
  }

  public static Relation of(Asset asset, Layout layout) {
    List<Field> fields = new ArrayList<>(layout.entries().size());
    for (Layout.Entry entry : layout.entries()) {
      fields.add(Field.of(entry.column(), entry.name(), entry.type()));
    }
    return new Relation(
        fields,
        layout.complete() ? List.of() : List.of(Rest.of(asset)),
        layout.placed(),
        List.of(Flow.from(asset)));
  }

  /** Relations laid over each other, with their fields matched by name. */
  public static Relation byName(List<Relation> relations, Dialect dialect) {
    return Overlay.byName(relations, dialect, new HashMap<>());
  }

  static List<Flow> rowsOf(List<Relation> relations) {
    List<Flow> rows = new ArrayList<>();
    relations.forEach(relation -> rows.addAll(relation.rows()));
    return Flow.distinct(rows);
  }

  public List<Field> fields() {
    return content().fields;
  }

  /** One for each relation of unknown layout whose columns it has besides. */
  public List<Rest> rests() {
    return content().rests;
  }

  public boolean complete() {
    return rests().isEmpty();
  }

  /** How many of the leading fields are at a known position. */
  public int placed() {
    return content().placed;
  }

  /** The assets whose rows its own rows are made from. */
  public List<Flow> rows() {
    return content().rows;
  }

  /** The first field that is known by this name. */
  public @Nullable Field known(String id) {
    return byId().get(id);
  }

  Map<String, Field> byId() {
    Map<String, Field> byId = index;
    if (byId == null) {
      byId = new HashMap<>(fields().size() * 2);
      for (Field field : fields()) {
        byId.putIfAbsent(field.id(), field);
      }
      index = byId;
    }
    return byId;
  }

  /** The rests that may hold a name; the weak ones only if no other may. */
  List<Rest> homes(String id) {
    List<Rest> homes =
        rests().isEmpty()
            ? rests()
            : rests().stream().filter(rest -> !rest.except().contains(id)).toList();
    if (id.startsWith("'") && homes.stream().anyMatch(Rest::weak)) {
      // Only PIVOT makes such names.
      return homes.stream().filter(Rest::weak).toList();
    }
    return homes.size() > 1 && !homes.stream().allMatch(Rest::weak)
        ? homes.stream().filter(rest -> !rest.weak()).toList()
        : homes;
  }

  /** A member by its name in any letter case. If asked, one of the rest is taken on trust. */
  @Nullable Field member(String name, boolean trusting) {
    Field exact = known(name);
    String id = name.toLowerCase(Locale.ROOT);
    Field field = exact != null ? exact : known(id);
    for (int i = 0; field == null && i < fields().size(); i++) {
      field = fields().get(i).id().equalsIgnoreCase(name) ? fields().get(i) : null;
    }
    return field != null || !trusting ? field : named(id, name, Dialect.GENERIC);
  }

  @Nullable Field member(String name) {
    return member(name, true);
  }

  /** The field known by this name, else that of the only rest that may hold it. */
  public @Nullable Field named(String id, String spelled, Dialect dialect) {
    Field field = known(id);
    List<Rest> homes = field == null ? homes(id) : List.of();
    return homes.size() == 1 ? homes.get(0).field(id, spelled, dialect) : field;
  }

  /**
   * This relation as the query around it sees it, under a CTE's or derived table's name if it has
   * one.
   */
  public Relation through(@Nullable String name) {
    List<Field> passed = new ArrayList<>(fields().size());
    for (Field field : fields()) {
      passed.add(
          new Field(
              field.name(),
              field.id(),
              name == null ? field.value() : field.value().through(name),
              List.of()));
    }
    return new Relation(
        passed,
        rests().isEmpty() ? rests() : rests().stream().map(rest -> rest.through(name)).toList(),
        placed(),
        name == null ? rows() : Lists.map(rows(), flow -> flow.through(name)));
  }

  /** In a self-join, the same column of another side has another meaning. */
  Relation apartFrom(@Nullable Frame before) {
    long side = before == null ? 0 : sidesIn(before);
    return side == 0
        ? this
        : new Relation(
            map(value -> value.at(side)).fields(),
            Lists.map(rests(), rest -> rest.at(side)),
            placed(),
            rows());
  }

  private long sidesIn(Frame frame) {
    return frame instanceof Frame.Joined joined
        ? sidesIn(joined.left()) + sidesIn(joined.right())
        : frame instanceof Frame.Single one
                && !one.hidden()
                && sharesRows(one.binding().relation().rows())
            ? 1
            : 0;
  }

  private boolean sharesRows(List<Flow> others) {
    List<Flow> rows = rows();
    for (int i = 0; i < rows.size(); i++) {
      for (int j = 0; j < others.size(); j++) {
        if (rows.get(i).origin().equals(others.get(j).origin())) {
          return true;
        }
      }
    }
    return false;
  }

  public Relation map(UnaryOperator<Value> change) {
    return new Relation(
        Lists.map(fields(), field -> field.with(change.apply(field.value()))),
        rests(),
        placed(),
        rows());
  }

  /**
   * The leading fields under new names. Past those at a known position, the names have no known
   * source.
   */
  public Relation renamed(List<Identifier> names, Settings settings) {
    if (names.isEmpty()) {
      return this;
    }
    List<Field> renamed = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      renamed.add(
          i < placed()
              ? fields().get(i).renamed(names.get(i), settings)
              : Field.of(names.get(i), Value.NONE, settings));
    }
    if (names.size() > placed()) {
      return of(renamed, rows());
    }
    renamed.addAll(fields().subList(names.size(), fields().size()));
    return new Relation(renamed, rests(), placed(), rows());
  }

  /** The same values under the names of another relation's fields, of which there are as many. */
  public Relation namedLike(Relation shape) {
    return of(
            IntStream.range(0, shape.fields().size())
                .mapToObj(i -> shape.fields().get(i).with(fields().get(i).value()))
                .toList(),
            rows())
        .as(form);
  }

  /** This record with one field set. */
  public Relation with(Field field) {
    List<Field> changed = new ArrayList<>(fields());
    changed.replaceAll(old -> old.id().equals(field.id()) ? field : old);
    if (known(field.id()) == null) {
      changed.add(field);
    }
    return new Relation(changed, rests(), placed(), rows());
  }

  /** How much it says. A fixed point is reached when this stops growing. */
  public int weight() {
    return fields().stream().mapToInt(field -> 1 + Flow.weight(field.value().flows())).sum()
        + rows().size();
  }
}
