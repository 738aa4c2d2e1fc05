package dev.lineage.semantic.resolve;

import dev.lineage.base.Fingerprint;
import dev.lineage.semantic.catalog.Origin;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.FieldPath;
import dev.lineage.sql.ir.NestedType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes nested values apart and puts them together. A value that was built has members. The fields
 * of any other are those of its origins, as far as its flows are intact. An array is not told from
 * its elements. Nothing here changes a flow's evidence.
 */
public final class Shapes {
  private Shapes() {}

  static Value at(Value start, List<String> steps) {
    Value value = start;
    for (String step : steps) {
      value =
          step.equals(FieldPath.ANY)
              ? value.used()
              : FieldPath.isPosition(step) ? subscripted(value, step) : field(value, step);
    }
    return value;
  }

  /** The field of this name. Where that is not known apart, it is all of the value. */
  static Value field(Value value, String name) {
    Relation members = value.members();
    if (members != null && members.form() == Relation.Form.MAP) {
      return members.fields().get(1).value();
    }
    Field member = members == null ? null : members.member(name);
    if (member != null) {
      return member.value();
    }
    // PostgreSQL calls the members of an anonymous row f1, f2 and so on.
    Field placed =
        members != null && name.startsWith("f") ? member(value, name.substring(1)) : null;
    if (placed != null && placed.name().isEmpty()) {
      return placed.value();
    }
    Value inner = plain(value);
    if (members != null
        && members.form() == Relation.Form.ROWS
        && inner.members() != null
        && !members.equals(inner.members())) {
      return field(inner, name);
    }
    return value
        .withMembers(null)
        .map(flow -> flow.stepping(name))
        .typed(typeOf(value.type(), name))
        .meaning(Fingerprint.mix(value.meaning(), name.toLowerCase(Locale.ROOT)));
  }

  private static @Nullable String typeOf(@Nullable String type, String name) {
    NestedType nested = NestedType.of(type);
    if (nested == null || nested.kind() == NestedType.Kind.MAP) {
      return nested == null ? null : nested.inner();
    }
    String own =
        NestedType.fields(type).stream()
            .filter(member -> member.name().equalsIgnoreCase(name))
            .map(NestedType.Member::type)
            .filter(known -> !known.equals(NestedType.UNKNOWN))
            .findFirst()
            .orElse(null);
    // Spark takes a field from each element of an array.
    return own != null && nested.kind() == NestedType.Kind.ARRAY ? "ARRAY<" + own + ">" : own;
  }

  /** The member of a built struct at a place from 1, or null if it has none. */
  private static @Nullable Field member(Value value, String place) {
    Relation members = plain(value).members();
    int index = NumberUtils.toInt(place) - 1;
    return members != null
            && members.form() == Relation.Form.STRUCT
            && members.complete()
            && index >= 0
            && index < members.fields().size()
        ? members.fields().get(index)
        : null;
  }

  private static Value subscripted(Value value, String position) {
    if (position.startsWith(FieldPath.MEMBER)) {
      String place = position.substring(FieldPath.MEMBER.length(), position.length() - 1);
      Field member = member(value, place);
      return member != null && member.name().isEmpty()
          ? member.value()
          : member != null ? field(value, member.name()) : subscripted(value, "[" + place + "]");
    }
    NestedType type = NestedType.of(value.type());
    if (isMap(value)) {
      return values(value);
    } else if (type != null && type.kind() == NestedType.Kind.STRUCT) {
      // Trino and DuckDB count a struct's fields from 1.
      int place =
          position.matches("\\[\\d{1,4}]") ? Integer.parseInt(position.replaceAll("\\D", "")) : 0;
      String name =
          place < 1 || place > type.members().size() ? "" : type.members().get(place - 1).name();
      return name.isEmpty() ? value.used() : field(value, name);
    }
    Value element = element(value).map(flow -> flow.subscripted(position));
    return position.contains(":") ? element.typed(value.type()) : element;
  }

  static Value element(Value array) {
    NestedType type = NestedType.of(array.type());
    return array.typed(type != null && type.kind() == NestedType.Kind.ARRAY ? type.inner() : null);
  }

  static boolean isMap(Value value) {
    Relation members = plain(value).members();
    NestedType type = NestedType.of(value.type());
    return type != null
        ? type.kind() == NestedType.Kind.MAP
        : members != null && members.form() == Relation.Form.MAP;
  }

  /** Whether its type says that a value is a map or an object, and no array of them. */
  static boolean hasKeys(Value value) {
    NestedType type = NestedType.of(value.type());
    return type == null
        ? "object".equalsIgnoreCase(value.type())
        : type.kind() != NestedType.Kind.ARRAY;
  }

  /** The keys of a map or object. Those that are written out come from no column. */
  static Value keys(Value map) {
    Relation members = plain(map).members();
    NestedType type = NestedType.of(map.type());
    Value keys =
        members == null || members.form() == Relation.Form.ROWS
            ? map.used()
            : members.form() == Relation.Form.MAP
                ? members.fields().get(0).value()
                : members.complete() ? Value.NONE.meaning(map.meaning()) : map.used();
    return type != null && type.kind() == NestedType.Kind.MAP
        ? keys.typed(type.members().get(0).type())
        : keys;
  }

  /** What lies under any key of a map or object. */
  static Value values(Value map) {
    Relation members = plain(map).members();
    NestedType type = NestedType.of(map.type());
    Value values =
        members != null && members.form() == Relation.Form.MAP
            ? members.fields().get(1).value()
            : members != null && members.complete() && !members.fields().isEmpty()
                ? Value.either(
                    members.fields().stream().map(Field::value).toList(), Dialect.GENERIC)
                : map.used();
    return type != null && type.kind() == NestedType.Kind.MAP ? values.typed(type.inner()) : values;
  }

  /** A variable or result that was filled from a query of one column is that column's value. */
  public static Value plain(Value value) {
    Relation members = value.members();
    while (members != null
        && members.form() == Relation.Form.ROWS
        && members.complete()
        && members.fields().size() == 1) {
      members = members.fields().get(0).value().members();
    }
    return Objects.equals(members, value.members()) ? value : value.withMembers(members);
  }

  static Value of(Relation.Form form, List<Field> members) {
    return of(Relation.of(members, List.of()).as(form));
  }

  /** A value made of these members. */
  static Value of(Relation members) {
    List<Flow> flows = new ArrayList<>();
    long meaning = Fingerprint.of(members.form().name());
    for (Field member : members.fields()) {
      flows.addAll(member.value().used().flows());
      meaning = Fingerprint.mix(Fingerprint.mix(meaning, member.id()), member.value().meaning());
    }
    for (Rest rest : members.rests()) {
      for (Rest.Passage passage : rest.passages()) {
        flows.addAll(passage.whole().used().flows());
        meaning = Fingerprint.mix(meaning, passage.whole().meaning());
      }
    }
    return new Value(Flow.distinct(flows), null, meaning, List.of(), true, members);
  }

  static Field named(String name, Value value) {
    return new Field(name, name.toLowerCase(Locale.ROOT), value, List.of());
  }

  /** A value's members, or else the fields that its type declares; null if it has neither. */
  static @Nullable Relation spread(Value value) {
    List<NestedType.Member> declared = NestedType.fields(value.type());
    if (value.members() != null || declared.isEmpty()) {
      return value.members();
    }
    List<Field> fields = new ArrayList<>();
    Value bare = value.typed(null);
    for (NestedType.Member member : declared) {
      Value own = member.name().isEmpty() ? bare.used() : field(bare, member.name());
      fields.add(named(member.name(), own.typed(member.type())));
    }
    return Relation.of(fields, List.of()).as(Relation.Form.STRUCT);
  }

  /** A value's fields, with a rest for those that are not known. */
  static Relation opened(Value value) {
    Relation known = spread(plain(value));
    return known != null && known.form() != Relation.Form.MAP
        ? known
        : new Relation(List.of(), List.of(Rest.within(value, false)), 0, List.of())
            .as(Relation.Form.OBJECT);
  }

  /** A value as what is set of a column, where a path leads to one field of it. */
  public static Value placed(List<String> path, Value value) {
    return path.isEmpty()
        ? value
        : new Value(
            value.used().flows(),
            null,
            value.meaning(),
            value.sites(),
            value.computed(),
            Relation.of(
                    List.of(named(path.get(0), placed(path.subList(1, path.size()), value))),
                    List.of())
                .as(Relation.Form.OBJECT));
  }

  /** A value with another in the place that a path leads to. */
  static Value with(Value whole, List<String> path, Value part) {
    if (path.isEmpty()) {
      return part;
    }
    String step = path.get(0);
    if (step.equals(FieldPath.ANY) || step.equals(FieldPath.COMPUTED)) {
      return Value.either(List.of(whole.used(), part.used()), Dialect.GENERIC);
    } else if (FieldPath.isPosition(step)) {
      // The other elements stay.
      return Value.either(
          List.of(whole, with(element(whole), path.subList(1, path.size()), part)),
          Dialect.GENERIC);
    }
    Relation members = opened(whole);
    Field old = members.member(step);
    Value inner = with(old == null ? Value.NONE : old.value(), path.subList(1, path.size()), part);
    Relation.Form form =
        members.form() == Relation.Form.ROWS ? Relation.Form.STRUCT : members.form();
    return of(members.with(old == null ? named(step, inner) : old.with(inner)).as(form))
        .typed(whole.type());
  }

  /** A value as a column, variable, parameter or cast of this type takes it. */
  public static Value conformed(Value given, @Nullable String type, Dialect dialect) {
    List<NestedType.Member> declared = NestedType.fields(type);
    if (declared.isEmpty()) {
      return given;
    }
    Value value = plain(given);
    Relation members = value.members();
    if (members == null
        && (NestedType.fields(value.type()).isEmpty() || Objects.equals(type, value.type()))) {
      return value.typed(type);
    }
    return value
        .used()
        .typed(type)
        .withMembers(
            Relation.later(Relation.Form.STRUCT, () -> conformed(value, declared, dialect)));
  }

  private static Relation conformed(
      Value value, List<NestedType.Member> declared, Dialect dialect) {
    Relation members = opened(value);
    boolean byName =
        members.form() == Relation.Form.OBJECT
            || !members.complete()
            || (Semantics.STRUCTS_CAST_BY_NAME.in(dialect) && members.known("") == null);
    List<Field> fields = new ArrayList<>();
    for (NestedType.Member member : declared) {
      Field same = byName ? members.member(member.name()) : null;
      Value own =
          byName
              ? same == null ? Value.NONE : same.value()
              : members.fields().size() == declared.size()
                  ? members.fields().get(fields.size()).value()
                  : value.used();
      fields.add(named(member.name(), conformed(own, member.type(), dialect).typed(member.type())));
    }
    return Relation.of(fields, List.of());
  }

  /**
   * The members of a value that is any one of several, of which some is a struct, object or map.
   */
  static Relation overlaid(List<Value> given, Dialect dialect) {
    List<Value> values =
        given.stream()
            .map(Shapes::plain)
            .filter(value -> value.members() != null || !value.flows().isEmpty())
            .toList();
    List<Relation.Form> forms =
        values.stream().map(Value::members).filter(Objects::nonNull).map(Relation::form).toList();
    if (forms.contains(Relation.Form.MAP)) {
      return Relation.later(
          Relation.Form.MAP,
          () ->
              Relation.of(
                  List.of(
                      named(
                          "key", Value.either(values.stream().map(Shapes::keys).toList(), dialect)),
                      named(
                          "value",
                          Value.either(values.stream().map(Shapes::values).toList(), dialect))),
                  List.of()));
    }
    boolean objects = forms.contains(Relation.Form.OBJECT);
    return Relation.later(
        objects ? Relation.Form.OBJECT : Relation.Form.STRUCT,
        () -> {
          List<Relation> all = values.stream().map(Shapes::opened).toList();
          return all.isEmpty()
              ? Relation.EMPTY
              : Relation.byName(objects ? all : linedUp(all, dialect), dialect);
        });
  }

  /** Structs under the names of the first that has any, where the engine goes by position. */
  private static List<Relation> linedUp(List<Relation> structs, Dialect dialect) {
    Relation first =
        structs.stream()
            .filter(one -> one.fields().stream().anyMatch(field -> !field.id().isEmpty()))
            .findFirst()
            .orElse(structs.get(0));
    return structs.stream()
        .map(
            one ->
                one.complete()
                        && first.complete()
                        && one.fields().size() == first.fields().size()
                        && (!Semantics.STRUCTS_CAST_BY_NAME.in(dialect) || one.known("") != null)
                    ? one.namedLike(first)
                    : one)
        .toList();
  }

  /** Whether some of these have struct types that differ, so that their fields must be lined up. */
  static boolean differInType(List<Value> values) {
    String first = null;
    for (Value value : values) {
      String type = value.type();
      if (type != null && !type.equalsIgnoreCase(first) && !NestedType.fields(type).isEmpty()) {
        if (first != null) {
          return true;
        }
        first = type;
      }
    }
    return false;
  }

  /** What a routine returns, taken apart wherever it hands on an argument that was built. */
  static Value shapedBy(Value returned, Map<Origin.Parameter, Value> arguments) {
    Relation own = returned.members();
    if (own != null) {
      return returned.withMembers(own.mapLater(member -> shapedBy(member, arguments)));
    }
    Map<String, String> names = new LinkedHashMap<>();
    List<Flow> open = new ArrayList<>();
    boolean structs = true;
    for (Flow flow : returned.flows()) {
      Value argument =
          flow.origin() instanceof Origin.Parameter parameter ? arguments.get(parameter) : null;
      for (Reach.Part part : flow.reach().parts().stream().filter(Reach.Part::intact).toList()) {
        Relation built = argument == null ? null : plain(at(argument, part.names())).members();
        if (built == null
            || built.form() == Relation.Form.MAP
            || built.known("") != null
            || !built.complete()) {
          open.add(flow.only(part));
        } else {
          structs &= built.form() != Relation.Form.OBJECT;
          built.fields().forEach(field -> names.putIfAbsent(field.id(), field.name()));
        }
      }
    }
    if (names.isEmpty()) {
      return returned;
    }
    List<Rest> rests =
        open.isEmpty()
            ? List.of()
            : List.of(
                Rest.within(
                    new Value(open, null, returned.meaning(), returned.sites(), true, null),
                    false));
    List<String> order = List.copyOf(names.values());
    return returned.withMembers(
        Relation.later(
            structs ? Relation.Form.STRUCT : Relation.Form.OBJECT,
            () ->
                new Relation(
                    IntStream.range(0, order.size())
                        .mapToObj(
                            i ->
                                named(
                                    order.get(i),
                                    shapedBy(field(returned, order.get(i)), arguments)))
                        .toList(),
                    rests,
                    order.size(),
                    List.of())));
  }
}
