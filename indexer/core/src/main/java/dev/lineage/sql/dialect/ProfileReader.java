package dev.lineage.sql.dialect;

import dev.lineage.base.BundledText;
import dev.lineage.base.Lists;
import dev.lineage.base.text.YamlNodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads a dialect's file, and then each file that it builds on. The first to say a thing wins. */
final class ProfileReader {
  private static final String COMMON = "common";

  private final BitSet syntax = new BitSet();
  private final BitSet semantics = new BitSet();
  private final Map<Vocabulary, Set<String>> words = new EnumMap<>(Vocabulary.class);
  private final Map<String, String> settings = new HashMap<>();
  private final Map<String, String> types = new HashMap<>();
  private final List<String> returns = new ArrayList<>();

  private final Map<String, ShapeRule> shapes = new HashMap<>();

  private ProfileReader() {}

  static Profile read(String id) {
    ProfileReader reader = new ProfileReader();
    reader.add(id, true);
    return reader.profile(id);
  }

  private void add(String id, boolean own) {
    String text = BundledText.read(ProfileReader.class, id + ".yml");
    Map<String, Node> file = entries(YamlNodes.documents(text, new LoaderOptions()).get(0));
    file.forEach((key, value) -> add(key, value, own));
    if (!id.equals(COMMON)) {
      Node like = file.get("like");
      add(like == null ? COMMON : text(like), false);
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private void add(String key, Node value, boolean own) {
    switch (key) {
      case "like", "quotes", "defaultSchema", "firstValuesColumn", "dbtAdapters" ->
          settings.putIfAbsent(key, text(value));
      case "syntax" ->
          split(text(value)).forEach(trait -> syntax.set(Syntax.valueOf(trait).ordinal()));
      case "semantics" ->
          split(text(value)).forEach(trait -> semantics.set(Semantics.valueOf(trait).ordinal()));
      case "types" ->
          entries(value).forEach((role, name) -> types.putIfAbsent("$" + role, text(name)));
      case "shapes" -> lines(value).forEach(this::addShape);
      case "returns" -> returns.addAll(lines(value));
      default -> {
        Vocabulary list =
            Vocabulary.valueOf(
                upper(String.join("_", StringUtils.splitByCharacterTypeCamelCase(key))));
        if (own || !list.identifies()) {
          List<String> all = new ArrayList<>(split(text(value)));
          all.addAll(words.getOrDefault(list, Set.of()));
          words.put(list, Set.copyOf(all));
        }
      }
    }
  }

  private static Map<String, Node> entries(Node mapping) {
    Map<String, Node> entries = new LinkedHashMap<>();
    ((MappingNode) mapping)
        .getValue()
        .forEach(entry -> entries.put(text(entry.getKeyNode()), entry.getValueNode()));
    return entries;
  }

  private static List<String> lines(Node sequence) {
    return Lists.map(((SequenceNode) sequence).getValue(), ProfileReader::text);
  }

  private static String text(Node scalar) {
    return ((ScalarNode) scalar).getValue();
  }

  private void addShape(String line) {
    List<String> result = split(StringUtils.substringAfter(line, " -> "));
    ShapeRule rule =
        new ShapeRule(
            ShapeRule.Kind.valueOf(upper(result.get(0))), result.subList(1, result.size()));
    split(StringUtils.substringBefore(line, " -> "))
        .forEach(function -> shapes.putIfAbsent(function, rule));
  }

  private Profile profile(String id) {
    Map<String, List<ResultType>> results = new HashMap<>();
    for (String line : returns) {
      String result = type(StringUtils.substringAfter(line, " -> "));
      for (String call : split(StringUtils.substringBefore(line, " -> "))) {
        results
            .computeIfAbsent(StringUtils.split(call, "(#")[0], name -> new ArrayList<>())
            .add(resultType(call, result));
      }
    }
    results.replaceAll((name, list) -> List.copyOf(list));
    return new Profile(
        syntax,
        semantics,
        Collections.unmodifiableMap(words),
        settings.getOrDefault("quotes", ""),
        settings.getOrDefault("defaultSchema", ""),
        settings.getOrDefault("firstValuesColumn", ""),
        split(settings.getOrDefault("dbtAdapters", id)),
        new TypeNames(
            type("$integer"),
            type("$bigint"),
            type("$decimal"),
            type("$real"),
            type("$text"),
            type("$bool"),
            type("$national"),
            type("$long"),
            type("$fraction"),
            type("$scientific")),
        Map.copyOf(results),
        Map.copyOf(shapes));
  }

  private static ResultType resultType(String call, String result) {
    String subject =
        Objects.requireNonNullElse(StringUtils.substringBetween(call, "(", ")"), "any");
    return new ResultType(
        ResultType.Subject.valueOf(upper(subject)),
        call.contains("#") ? Integer.parseInt(StringUtils.substringAfter(call, "#")) : -1,
        result.startsWith("$")
            ? ResultType.Rule.valueOf(upper(result.substring(1)))
            : result.endsWith("()") ? ResultType.Rule.LIKE : ResultType.Rule.NAMED,
        StringUtils.substringBefore(result, "()"));
  }

  /** Follows {@code $key} through the types. */
  private String type(String name) {
    String meaning = types.get(name);
    return meaning == null ? name : type(meaning);
  }

  private static List<String> split(String words) {
    return List.of(StringUtils.split(words));
  }

  private static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }
}
