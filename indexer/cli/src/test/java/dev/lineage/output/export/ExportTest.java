package dev.lineage.output.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lineage.model.Graph;
import dev.lineage.testing.Cli;
import dev.lineage.testing.NestedWorkspace;
import dev.lineage.testing.TestWorkspace;
import dev.lineage.workspace.CsvFile;
import dev.lineage.workspace.Workspace;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class ExportTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SQL =
      """
      CREATE TABLE raw.orders (id INT, email TEXT, state TEXT, total NUMERIC(9,2));
      CREATE VIEW mart.ranked AS
      SELECT id, MD5(email) AS who, -total AS "=refund",
             CASE WHEN state < 'x&\u0001' THEN total END AS paid,
             RANK() OVER (ORDER BY total) AS place
      FROM raw.orders WHERE id > 0;
      """;

  @TempDir Path folder;

  private TestWorkspace workspace() {
    return TestWorkspace.in(folder)
        .config(
            "dialect: postgres\nannotations: [{match: '*.email', tags: [pii]}, {match: raw.orders, owner: ops, description: Orders}]")
        .file("a.sql", SQL);
  }

  private static List<JsonNode> events(Cli run) throws IOException {
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(run.succeeded().out()).readAll();
  }

  private static List<String> inputs(JsonNode fields) {
    return fields
        .valueStream()
        .map(
            field ->
                field.get("field").asText()
                    + " "
                    + field.at("/transformations/0/type").asText()
                    + " "
                    + field.at("/transformations/0/subtype").asText())
        .toList();
  }

  @Test
  void openLineageNamesAFieldByItsPath(@TempDir Path nested) throws IOException {
    ObjectMapper json = new ObjectMapper();
    String events =
        Cli.run(NestedWorkspace.in(nested), "export", "--format", "openlineage").succeeded().out();
    JsonNode cards =
        json.readTree(
                events
                    .lines()
                    .filter(line -> line.contains("jsonb_build_object('to'"))
                    .findFirst()
                    .orElseThrow())
            .at("/outputs/0/facets");
    assertThat(cards.at("/schema/fields/0/fields").findValuesAsText("name"))
        .containsExactly("h", "to");
    assertThat(cards.at("/columnLineage/fields/card.h").findValuesAsText("field"))
        .containsExactly("hash");
    assertThat(cards.at("/columnLineage/fields/card").findValuesAsText("field"))
        .containsExactly("hash", "mail");
    assertThat(events).contains("\"field\":\"payload.kind\"", "\"field\":\"body.user.mail\"");
  }

  @Test
  void openLineageHasSchemasAndColumnLineage() throws IOException {
    JsonNode event =
        events(
                Cli.run(
                    workspace(),
                    "export",
                    "--format",
                    "openlineage",
                    "--namespace",
                    "postgres://db:5432",
                    "--event-time",
                    "2031-01-02T03:04:05Z"))
            .get(1);
    assertThat(event.get("eventTime").asText()).isEqualTo("2031-01-02T03:04:05Z");
    assertThat(event.at("/job/name").asText()).isEqualTo("a.sql: create mart.ranked");
    assertThat(event.at("/inputs/0/namespace").asText()).isEqualTo("postgres://db:5432");
    assertThat(event.at("/inputs/0/facets/schema/fields").findValuesAsText("name"))
        .containsExactly("id", "email", "state", "total");
    assertThat(event.at("/inputs/0/facets/tags/tags/0/field").asText()).isEqualTo("email");
    JsonNode lineage = event.at("/outputs/0/facets/columnLineage");
    assertThat(inputs(lineage.at("/fields/id/inputFields"))).containsExactly("id DIRECT IDENTITY");
    assertThat(inputs(lineage.at("/fields/paid/inputFields")))
        .containsExactly("state INDIRECT CONDITIONAL", "total DIRECT TRANSFORMATION");
    assertThat(inputs(lineage.at("/fields/place/inputFields")))
        .containsExactly("total INDIRECT WINDOW");
    assertThat(inputs(lineage.get("dataset"))).containsExactly("id INDIRECT FILTER");
    assertThat(lineage.at("/fields/who/inputFields/0/transformations/0/masking").asBoolean())
        .isTrue();
  }

  @Test
  void theClientReadsTheEventsBackAndTheyDoNotVary() {
    TestWorkspace workspace = workspace();
    String out = Cli.run(workspace, "export", "--format", "openlineage").out();
    assertThat(out.lines().map(OpenLineageClientUtils::runEventFromJson))
        .extracting(OpenLineage.RunEvent::getEventType)
        .containsExactly(
            OpenLineage.RunEvent.EventType.COMPLETE, OpenLineage.RunEvent.EventType.COMPLETE);
    assertThat(Cli.run(workspace, "export", "--format", "openlineage").out()).isEqualTo(out);
  }

  @Test
  void temporariesOfTwoJobsStayApart() throws IOException {
    String job = "CREATE TEMP TABLE work AS SELECT id FROM raw.orders";
    List<JsonNode> events =
        events(
            Cli.run(
                TestWorkspace.in(folder).file("a.sql", job).file("b.sql", job),
                "export",
                "--format",
                "openlineage"));
    assertThat(events.stream().map(event -> event.at("/outputs/0/name").asText()))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.startsWith("work@"));
  }

  @Test
  void csvHasARowForEachEdgeAndNoFormula() {
    Cli.run(
            workspace(),
            "export",
            "--format",
            "csv",
            "--out",
            folder.resolve("out/edges.csv").toString())
        .succeeded();
    CsvFile csv = Workspace.unconfigured(folder).csv("out/edges.csv", 1000);
    assertThat((long) csv.rows().size()).isEqualTo(workspace().analyze().edges().count());
    assertThat(csv.rows().stream().flatMap(row -> row.cells().stream()))
        .contains("'-total")
        .noneMatch(cell -> cell.matches("(?s)[=+@-].*"));
  }

  @Test
  void theSheetHasARowForEachSourceOfEachTargetAndForConstants() {
    TestWorkspace workspace =
        TestWorkspace.in(folder)
            .file(
                "a.sql",
                """
                CREATE VIEW mart.pay AS
                WITH net AS (SELECT id, gross - tax AS amount FROM raw.pay WHERE live)
                SELECT id, amount * 2 AS twice,
                       7 AS batch, COUNT(*) OVER () AS n
                FROM net;
                SELECT id FROM mart.pay;
                """);
    assertThat(
            Cli.run(workspace, "export", "--format", "csv", "--rows", "mappings").succeeded().out())
        .isEqualTo(
            """
            target,source,expression,file,line,steps,kind,confidence
            mart.pay.id,raw.pay.id,id,a.sql,2,,identity,certain
            mart.pay.twice,raw.pay.gross,amount * 2,a.sql,3,gross - tax,transformation,certain
            mart.pay.twice,raw.pay.tax,amount * 2,a.sql,3,gross - tax,transformation,certain
            mart.pay.batch,,7,a.sql,4,,,
            mart.pay.n,raw.pay,COUNT(*) OVER (),a.sql,4,,rowset,certain
            """);
  }

  @Test
  void csvCanListTheColumns() {
    assertThat(Cli.run(workspace(), "export", "--format", "csv", "--rows", "columns").out())
        .startsWith(
            "asset,assetKind,name,qualifiedName,ordinal,dataType,typeSource,description,owner,tags,key\n")
        .contains("\nraw.orders,table,email,raw.orders.email,2,TEXT,declared,,,pii,", ",'=refund,");
  }

  @Test
  void graphMlIsWellFormedAndWhole() throws Exception {
    Path file = folder.resolve("g.graphml");
    Cli.run(workspace(), "export", "--format", "graphml", "--out", file.toString()).succeeded();
    Document xml =
        DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().parse(file.toFile());
    Graph graph = workspace().analyze();
    assertThat((long) xml.getElementsByTagName("node").getLength())
        .isEqualTo(graph.nodes().count());
    assertThat((long) xml.getElementsByTagName("edge").getLength())
        .isEqualTo(graph.edges().count() + graph.links().count());
    assertThat(xml.getDocumentElement().getTextContent())
        .contains("CASE WHEN state < 'x&\\u0001' THEN total END");
  }

  @Test
  void wrongUsageLosesNoFile() {
    TestWorkspace workspace = workspace().file("old.txt", "kept").config("catalogs: [missing.csv]");
    assertThat(
            Cli.run(
                    workspace,
                    "export",
                    "--format",
                    "csv",
                    "--out",
                    workspace.root().resolve("old.txt").toString())
                .code())
        .isEqualTo(2);
    assertThat(workspace.read("old.txt")).isEqualTo("kept");
    assertThat(Cli.run(workspace(), "export", "--format", "csv", "--out", folder.toString()).err())
        .contains("is a folder");
    assertThat(Cli.run(workspace(), "export", "--format", "csv", "--namespace", "x").code())
        .isEqualTo(2);
  }
}
