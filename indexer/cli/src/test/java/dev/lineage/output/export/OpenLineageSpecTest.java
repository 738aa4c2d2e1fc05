package dev.lineage.output.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.lineage.testing.Cli;
import dev.lineage.testing.NestedWorkspace;
import dev.lineage.testing.TestWorkspace;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * OpenLineage puts its schemas in none of its packages. The classes that it generates from them
 * know each member's name and type, but not which are required, so a table here says that.
 */
class OpenLineageSpecTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectMapper STRICT = strictClient();

  /** By the name under which an object stands, the members that it may not lack. */
  private static final Map<String, String> REQUIRED =
      Map.ofEntries(
          Map.entry("event", "eventTime producer schemaURL run job"),
          Map.entry("run", "runId"),
          Map.entry("job", "namespace name"),
          Map.entry("inputs", "namespace name"),
          Map.entry("outputs", "namespace name"),
          Map.entry("sql", "query"),
          Map.entry("jobType", "processingType integration"),
          Map.entry("datasetType", "datasetType"),
          Map.entry("documentation", "description"),
          Map.entry("ownership", ""),
          Map.entry("owners", "name"),
          Map.entry("tags", ""),
          Map.entry("tag", "key value"),
          Map.entry("schema", ""),
          Map.entry("fields", "name"),
          Map.entry("columnLineage", "fields"),
          Map.entry("lineageOfField", "inputFields"),
          Map.entry("inputFields", "namespace name field"),
          Map.entry("transformations", "type"));

  private static final List<JsonNode> EVENTS = new ArrayList<>();

  @BeforeAll
  static void export(@TempDir Path annotated, @TempDir Path nested) throws IOException {
    TestWorkspace workspace =
        TestWorkspace.in(annotated)
            .config(
                "dialect: postgres\nannotations: [{match: '*.email', tags: [pii]}, {match: raw.orders, owner: ops, description: Orders}]")
            .file(
                "a.sql",
                """
                CREATE TABLE raw.orders (id INT, email TEXT, total NUMERIC(9,2));
                CREATE VIEW mart.ranked AS
                SELECT MD5(email) AS who, RANK() OVER (ORDER BY total) AS place FROM raw.orders WHERE id > 0;
                """);
    for (Path root :
        List.of(
            workspace.root(),
            NestedWorkspace.in(nested).root(),
            Path.of(System.getProperty("openlineage.workspace", "../../fixtures/shop")))) {
      String out = Cli.run("export", root.toString(), "--format", "openlineage").succeeded().out();
      EVENTS.addAll(JSON.readerFor(JsonNode.class).<JsonNode>readValues(out).readAll());
    }
  }

  /** Refuses members that the schemas do not define, and gives each class its own schema's URL. */
  private static ObjectMapper strictClient() {
    ObjectMapper mapper = OpenLineageClientUtils.newObjectMapper();
    return mapper
        .setConfig(
            mapper.getDeserializationConfig().without(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS))
        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .addHandler(
            new DeserializationProblemHandler() {
              @Override
              public boolean handleUnknownProperty(
                  DeserializationContext context,
                  JsonParser parser,
                  JsonDeserializer<?> reader,
                  Object part,
                  String name) {
                return name.matches("_?schemaURL");
              }
            })
        .setAnnotationIntrospector(
            new JacksonAnnotationIntrospector() {
              private static final long serialVersionUID = 1;

              @Override
              public Boolean hasAnySetter(Annotated member) {
                return member instanceof AnnotatedMember setter
                    && setter.getDeclaringClass()
                        == OpenLineage.ColumnLineageDatasetFacetFields.class
                    && Boolean.TRUE.equals(super.hasAnySetter(member));
              }
            });
  }

  @Test
  void eventsFitTheGeneratedClassesAndHaveTheRequiredMembers() throws IOException {
    Set<String> seen = new HashSet<>();
    for (JsonNode event : EVENTS) {
      check(event, seen);
    }
    assertThat(seen).containsAll(REQUIRED.keySet());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /job/name                            |
          /job/facets/sql/_producer            |
          /job/facets/sql/_schemaURL           | "https://example.org/other.json"
          /job/facets/sql/text                 | "SELECT 1"
          /job/facets/sql/query                | 1
          /eventType                           | "DONE"
          /eventTime                           | "yesterday"
          /run/runId                           | "1"
          /outputs/0/facets/schema/fields      | {"name": "id"}
          """)
  void aSpoiltEventFails(String place, @Nullable String value) throws IOException {
    JsonNode spoilt =
        changed(
            EVENTS.get(0), JsonPointer.compile(place), value == null ? null : JSON.readTree(value));
    assertThat(passes(EVENTS.get(0))).isTrue();
    assertThat(passes(spoilt)).isFalse();
  }

  /** Also holds the other tests to the schemas: without any one member, both must say the same. */
  @Test
  @EnabledIfSystemProperty(named = "openlineage.spec", matches = ".+")
  void eventsAndFacetsAreValidByThePublishedSchemas() throws IOException {
    SchemaRegistry schemas = published(Path.of(System.getProperty("openlineage.spec")));
    Set<String> tried = new HashSet<>();
    for (JsonNode event : EVENTS) {
      assertThat(faults(event, event.get("schemaURL").asText(), schemas)).isEmpty();
      for (JsonPointer member : members(event, JsonPointer.empty()).toList()) {
        if (tried.add(
            member.toString().replaceAll("/\\d+|(?<=columnLineage/fields)/[^/]+", "/*"))) {
          JsonNode without = changed(event, member, null);
          assertThat(passes(without))
              .as("without %s", member)
              .isEqualTo(faults(without, event.get("schemaURL").asText(), schemas).isEmpty());
        }
      }
    }
  }

  private static void check(JsonNode event, Set<String> seen) throws IOException {
    OpenLineage.RunEvent read = STRICT.readValue(event.toString(), OpenLineage.RunEvent.class);
    assertThat(JSON.readTree(OpenLineageClientUtils.toJson(read))).isEqualTo(event);
    assertRequiredMembers("event", event, seen);
  }

  private static boolean passes(JsonNode event) {
    return catchThrowable(() -> check(event, new HashSet<>())) == null;
  }

  private static void assertRequiredMembers(String name, JsonNode part, Set<String> seen) {
    seen.add(name);
    assertThat(part.isNull()).as("%s is null", name).isFalse();
    if (part.isArray()) {
      part.forEach(item -> assertRequiredMembers(name, item, seen));
      return;
    }
    if (part.has("_schemaURL")) {
      assertThat(REQUIRED).as("the facets that this test knows").containsKey(name);
      assertThat(URI.create(part.path("_producer").asText()).isAbsolute()).as(name).isTrue();
    }
    for (String member : StringUtils.split(REQUIRED.getOrDefault(name, ""))) {
      assertThat(part.has(member)).as("%s has %s: %s", name, member, part).isTrue();
    }
    if (name.equals("columnLineage")) {
      // These members have the user's names.
      part.get("fields").forEach(field -> assertRequiredMembers("lineageOfField", field, seen));
      part.path("dataset").forEach(field -> assertRequiredMembers("inputFields", field, seen));
    } else if (name.equals("tags")) {
      part.path("tags").forEach(tag -> assertRequiredMembers("tag", tag, seen));
    } else {
      part.properties().stream()
          .filter(member -> !member.getValue().isTextual())
          .forEach(member -> assertRequiredMembers(member.getKey(), member.getValue(), seen));
    }
  }

  /** A copy in which a member has another value, or is gone. */
  private static JsonNode changed(JsonNode event, JsonPointer member, @Nullable JsonNode value) {
    JsonNode copy = event.deepCopy();
    ObjectNode holder = (ObjectNode) copy.at(member.head());
    String name = member.last().getMatchingProperty();
    if (value == null) {
      holder.remove(name);
    } else {
      holder.set(name, value);
    }
    return copy;
  }

  private static Stream<JsonPointer> members(JsonNode event, JsonPointer place) {
    JsonNode part = event.at(place);
    return part.isArray()
        ? IntStream.range(0, part.size()).boxed().flatMap(i -> members(event, place.appendIndex(i)))
        : part.properties().stream()
            .map(member -> place.appendProperty(member.getKey()))
            .flatMap(member -> Stream.concat(Stream.of(member), members(event, member)));
  }

  private static SchemaRegistry published(Path spec) throws IOException {
    Map<String, String> schemas = new HashMap<>();
    try (Stream<Path> facets = Files.list(spec.resolve("facets"))) {
      for (Path file :
          Stream.concat(Stream.of(spec.resolve("OpenLineage.json")), facets)
              .filter(path -> path.toString().endsWith(".json"))
              .toList()) {
        schemas.put(JSON.readTree(file.toFile()).get("$id").asText(), Files.readString(file));
      }
    }
    // The validator would fetch a schema that it was not given.
    for (JsonNode event : EVENTS) {
      Stream.concat(Stream.of(event.get("schemaURL")), event.findValues("_schemaURL").stream())
          .forEach(
              url ->
                  assertThat(schemas).containsKey(StringUtils.substringBefore(url.asText(), "#")));
    }
    return SchemaRegistry.withDefaultDialect(
        SpecificationVersion.DRAFT_2020_12,
        builder ->
            builder
                .schemas(schemas)
                .schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
  }

  private static List<String> faults(JsonNode event, String url, SchemaRegistry schemas) {
    List<String> faults = new ArrayList<>();
    BiConsumer<JsonNode, String> validate =
        (part, schema) ->
            schemas
                .getSchema(SchemaLocation.of(schema))
                .validate(part.toString(), InputFormat.JSON)
                .forEach(fault -> faults.add(schema + ": " + fault));
    validate.accept(event, url);
    event
        .findParents("_schemaURL")
        .forEach(facet -> validate.accept(facet, facet.get("_schemaURL").asText()));
    return faults;
  }
}
