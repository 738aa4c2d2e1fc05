package dev.lineage.workspace;

import dev.lineage.base.Secrets;
import dev.lineage.base.UsageException;
import dev.lineage.base.text.Escape;
import dev.lineage.base.text.Words;
import dev.lineage.base.text.YamlNodes;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A value of a configuration file. It knows its place, so that every complaint can name it. */
final class Yaml {
  private final String file;
  private final int line;
  private final String name;
  private final @Nullable Node node;

  private Yaml(String file, int line, String name, @Nullable Node node) {
    this.file = file;
    this.line = line;
    this.name = name;
    this.node = node;
  }

  static Yaml absent() {
    return new Yaml("", 0, "", null);
  }

  static Yaml parse(String file, String text) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    Yaml root = absent();
    try {
      for (Node document : YamlNodes.documents(text, options)) {
        Yaml next = new Yaml(file, line(document), "the file", document);
        if (root.node == null) {
          root = new Yaml(file, 1, "the file", document);
        } else if (!next.isAbsent()) {
          throw next.fault("a second YAML document starts here; keep to one");
        }
      }
      return root;
    } catch (MarkedYAMLException e) {
      // Its own message quotes the line, and an alias's name: either may be a password.
      String cause =
          e.getProblem().startsWith("found undefined alias")
              ? "a * here names no anchor. Put a pattern in quotes"
              : "not valid YAML: "
                  + (e.getContext() == null ? "" : e.getContext() + ": ")
                  + e.getProblem();
      throw new Yaml(file, e.getProblemMark().getLine() + 1, "", null).fault(cause);
    } catch (YAMLException e) {
      throw new UsageException(Escape.terminal(file + ": not valid YAML: " + e.getMessage()), e);
    }
  }

  private static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  UsageException fault(String message) {
    return new UsageException(Escape.terminal(file + ":" + line + ": " + Secrets.redact(message)));
  }

  boolean isAbsent() {
    return node == null
        || (node instanceof ScalarNode scalar
            && (scalar.getTag().equals(Tag.NULL) || scalar.getValue().isEmpty()));
  }

  /** This mapping, once its keys are checked. */
  Yaml allowing(List<String> keys) {
    fields()
        .forEach(
            (key, value) -> {
              if (!keys.contains(key)) {
                throw value.fault(
                    "unknown key '%s'. Did you mean '%s'?"
                        .formatted(key, Words.nearest(key, keys).orElseThrow()));
              }
            });
    return this;
  }

  Yaml get(String key) {
    return fields().getOrDefault(key, absent());
  }

  boolean has(String key) {
    return node instanceof MappingNode && fields().containsKey(key);
  }

  String required(String key) {
    String value = get(key).text();
    if (value == null) {
      throw fault(name + " needs a '" + key + "'");
    }
    return value;
  }

  Map<String, Yaml> fields() {
    Map<String, Yaml> fields = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        int keyLine = line(entry.getKeyNode());
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
          throw new Yaml(file, keyLine, name, null).fault("a key must be a single value");
        }
        Yaml field = inner(keyLine, "'" + key.getValue() + "'", entry.getValueNode());
        if (fields.put(key.getValue(), field) != null) {
          throw field.fault(field.name + " is set twice");
        }
      }
    } else if (!isAbsent()) {
      throw fault(name + " must be a mapping of 'key: value' lines");
    }
    return fields;
  }

  /** The items of a list. A single value is a list of one. */
  List<Yaml> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> inner(line(item), "each item of " + name, item))
            .toList()
        : isAbsent() ? List.of() : List.of(this);
  }

  private Yaml inner(int at, String called, Node value) {
    if (value.isTwoStepsConstruction()) {
      throw fault(name + " holds an alias of itself");
    }
    return new Yaml(file, at, called, value);
  }

  /** A single value as it was written, so that {@code 007} and {@code no} stay as they are. */
  @Nullable String text() {
    if (node instanceof CollectionNode) {
      throw fault(name + " must be a single value. Put text that starts with { or [ in quotes");
    }
    return node instanceof ScalarNode scalar && !isAbsent() ? scalar.getValue() : null;
  }

  List<String> texts() {
    return items().stream().map(Yaml::text).filter(Objects::nonNull).toList();
  }

  Map<String, String> textsByKey() {
    Map<String, String> texts = new LinkedHashMap<>();
    fields().forEach((key, value) -> texts.put(key, Objects.requireNonNullElse(value.text(), "")));
    return Collections.unmodifiableMap(texts);
  }

  /** The value as a reader converts it, or null. The reader's complaint gets this place. */
  <T> @Nullable T as(Function<String, T> reader) {
    String value = text();
    try {
      return value == null ? null : reader.apply(value);
    } catch (UsageException e) {
      throw fault(String.valueOf(e.getMessage()));
    }
  }

  @Nullable Boolean flag() {
    return as(
        value ->
            switch (value.toLowerCase(Locale.ROOT)) {
              case "true", "yes", "on" -> true;
              case "false", "no", "off" -> false;
              default ->
                  throw new UsageException(name + " must be true or false, not '" + value + "'");
            });
  }

  Map<String, @Nullable Object> plainFields() {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    fields().forEach((key, value) -> plain.put(key, value.plain()));
    return plain;
  }

  private @Nullable Object plain() {
    if (!(node instanceof ScalarNode scalar)) {
      return node instanceof MappingNode
          ? plainFields()
          : items().stream().map(Yaml::plain).toList();
    }
    String text = scalar.getValue();
    Tag tag = scalar.getTag();
    try {
      if (tag.equals(Tag.INT)) {
        return Long.valueOf(text);
      } else if (tag.equals(Tag.FLOAT)) {
        return Double.valueOf(text);
      } else if (tag.equals(Tag.BOOL) && text.matches("(?i)true|false")) {
        return Boolean.valueOf(text);
      }
      return tag.equals(Tag.NULL) && !text.isEmpty() ? null : text;
    } catch (NumberFormatException notDecimal) {
      return text;
    }
  }
}
