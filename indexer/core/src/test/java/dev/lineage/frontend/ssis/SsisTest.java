package dev.lineage.frontend.ssis;

import static dev.lineage.frontend.ssis.Dtsx.before;
import static dev.lineage.frontend.ssis.Dtsx.component;
import static dev.lineage.frontend.ssis.Dtsx.destination;
import static dev.lineage.frontend.ssis.Dtsx.flow;
import static dev.lineage.frontend.ssis.Dtsx.gives;
import static dev.lineage.frontend.ssis.Dtsx.input;
import static dev.lineage.frontend.ssis.Dtsx.manager;
import static dev.lineage.frontend.ssis.Dtsx.mapped;
import static dev.lineage.frontend.ssis.Dtsx.on;
import static dev.lineage.frontend.ssis.Dtsx.output;
import static dev.lineage.frontend.ssis.Dtsx.pack;
import static dev.lineage.frontend.ssis.Dtsx.properties;
import static dev.lineage.frontend.ssis.Dtsx.source;
import static dev.lineage.frontend.ssis.Dtsx.sql;
import static dev.lineage.frontend.ssis.Dtsx.takes;
import static dev.lineage.frontend.ssis.Dtsx.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.model.EdgeType;
import dev.lineage.testing.Facts;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SsisTest {
  private static final String DW =
      manager(
          "Dw",
          "OLEDB",
          "Data Source=srv7;User ID=loader;Password=hunter2;Initial Catalog=dw;Provider=MSOLEDBSQL.1");

  @TempDir Path folder;

  private TestWorkspace workspace(String... parts) {
    return TestWorkspace.in(folder).file("Dw.conmgr", DW).file("Load.dtsx", pack(parts));
  }

  private static String table(String name, String... columns) {
    return source(
        name, "Dw", properties("AccessMode=0", "OpenRowset=[raw].[" + name + "]"), columns);
  }

  private static List<String> edges(Facts facts, EdgeType type, String property) {
    return facts
        .graph()
        .edges()
        .filter(edge -> edge.type() == type)
        .map(edge -> facts.ends(edge).replace("dw.", "") + " " + edge.properties().get(property))
        .toList();
  }

  @Test
  void columnsAreDerivedConvertedLookedUpAndSplit() {
    Facts facts =
        workspace(
                flow(
                    "Trips",
                    "trips>d.in d>c.in c>l.in l>s.in long>far rest>near miss>lost",
                    destination("far", "d.fare>fare c.text>miles l.town>town trips.driver>driver"),
                    destination("near", "trips.km>km"),
                    destination("lost", "trips.stop>stop"),
                    source(
                        "trips",
                        "Dw",
                        properties(
                            "AccessMode=2",
                            "OpenRowset=",
                            "SqlCommand=SELECT km, night, stop, driver FROM raw.trips WHERE km &gt; 0"),
                        "km",
                        "night",
                        "stop",
                        "driver"),
                    component(
                        "d",
                        input(
                            "d.in",
                            takes(
                                "trips.driver",
                                "Expression=[UPPER](#{trips.driver})",
                                "FriendlyExpression=UPPER(driver)")),
                        output(
                            "d",
                            "d.in",
                            "",
                            gives(
                                "d.fare",
                                "Expression=#{trips.night} ? (DT_R8)#{trips.km} * 2 : 0",
                                "FriendlyExpression=night ? (DT_R8)km * 2 : 0"))),
                    component(
                        "c",
                        input("c.in"),
                        output(
                            "c",
                            "c.in",
                            "",
                            gives("c.text", "SourceInputColumnLineageID=#{trips.km}"))),
                    component(
                        "l",
                        properties("SqlCommand=select * from [raw].[stops]"),
                        on("Dw"),
                        input("l.in", takes("trips.stop", "JoinToReferenceColumn=code")),
                        output("l", "l.in", "", gives("l.town", "CopyFromReferenceColumn=place")),
                        output("miss", "l.in", "")),
                    component(
                        "s",
                        input("s.in"),
                        output(
                            "long",
                            "s.in",
                            properties("FriendlyExpression=fare &gt; 9", "EvaluationOrder=0")),
                        output("rest", "s.in", properties("IsDefaultOut=true")))))
            .facts();
    assertThat(edges(facts, EdgeType.MAPS_TO, "kind"))
        .containsExactlyInAnyOrder(
            "raw.trips.night -> mart.far.fare conditional",
            "raw.trips.km -> mart.far.fare transformation",
            "raw.trips.km -> mart.far.miles transformation",
            "raw.stops.place -> mart.far.town identity",
            "raw.trips.driver -> mart.far.driver transformation",
            "raw.trips.km -> mart.near.km identity",
            "raw.trips.stop -> mart.lost.stop identity");
    assertThat(edges(facts, EdgeType.MAPS_TO, "evidence"))
        .contains("raw.trips.night -> mart.far.fare night ? (DT_R8)km * 2 : 0");
    assertThat(edges(facts, EdgeType.INFLUENCES, "evidence"))
        .contains("raw.trips.night -> mart.near fare &gt; 9", "raw.trips.km -> mart.lost km &gt; 0")
        .doesNotContain("raw.trips.night -> mart.lost fare &gt; 9");
    assertThat(edges(facts, EdgeType.JOINS, "joinType"))
        .contains(
            "raw.trips.stop -> raw.stops.code inner", "raw.trips.stop -> raw.stops.code anti");
    assertThat(facts.graph().edges()).allMatch(edge -> edge.basis() == null);
    assertThat(facts.diagnostics()).isEmpty();
    assertThat(facts.graph().files().toString())
        .doesNotContain("srv7", "loader", "hunter2", "'ann'");
  }

  @Test
  void rowsAreJoinedUnitedAndAggregated() {
    Facts facts =
        workspace(
                flow(
                    "Sums",
                    "cars>left fuel>right j>u1 vans>u2 u>a.in a>sums",
                    table("cars", "id", "make"),
                    table("fuel", "id", "litres"),
                    table("vans", "make", "tank"),
                    component(
                        "j",
                        properties("JoinType=1", "NumKeyColumns=1"),
                        input("left", takes("cars.id"), takes("cars.make")),
                        input("right", takes("fuel.id"), takes("fuel.litres")),
                        output(
                            "j",
                            "",
                            "",
                            gives("j.make", "InputColumnID=#{in cars.make}"),
                            gives("j.litres", "InputColumnID=#{in fuel.litres}"))),
                    component(
                        "u",
                        input(
                            "u1",
                            takes("j.make", "OutputColumnLineageID=#{u.make}"),
                            takes("j.litres", "OutputColumnLineageID=#{u.litres}")),
                        input(
                            "u2",
                            takes("vans.tank", "OutputColumnLineageID=#{u.litres}"),
                            takes("vans.make", "OutputColumnLineageID=#{u.make}")),
                        output("u", "", "", gives("u.make"), gives("u.litres"))),
                    component(
                        "a",
                        input("a.in"),
                        output(
                            "a",
                            "",
                            "",
                            gives("a.make", "AggregationColumnId=#{u.make}", "AggregationType=0"),
                            gives(
                                "a.all", "AggregationColumnId=#{u.litres}", "AggregationType=4"))),
                    destination("sums", "a.make>make a.all>litres")))
            .facts();
    assertThat(edges(facts, EdgeType.MAPS_TO, "kind"))
        .containsExactlyInAnyOrder(
            "raw.cars.make -> mart.sums.make identity",
            "raw.vans.make -> mart.sums.make identity",
            "raw.fuel.litres -> mart.sums.litres aggregation",
            "raw.vans.tank -> mart.sums.litres aggregation");
    assertThat(edges(facts, EdgeType.JOINS, "joinType"))
        .containsExactly("raw.cars.id -> raw.fuel.id left");
  }

  @Test
  void aProcedureOnAnotherConnectionIsFollowedByItsResultSet() {
    Facts facts =
        workspace(
                manager("Till", "ODBC", "Dsn=till"),
                flow(
                    "Copy",
                    "p>sales",
                    source(
                            "p",
                            "Till",
                            properties(
                                "AccessMode=2",
                                "OpenRowset=",
                                "SqlCommand=EXEC dbo.sold ? WITH RESULT SETS (([Net Sum] decimal(9, 2), item int))"),
                            "item",
                            "Net Sum")
                        .replace("p.Net Sum' name", "p.net' name"),
                    destination("sales", "p.net>net p.item>item")))
            .file("dw.sql", "CREATE TABLE dw.mart.sales (net int, item int)")
            .file(
                "pos/sold.sql",
                "CREATE PROCEDURE dbo.sold @day date AS SELECT cents / 100, sku FROM dbo.lines")
            .config(
                "dialect: tsql\nconnections: {till: {store: shops, database: pos}}\nrules: [{path: pos/**, store: shops, defaultDatabase: pos}]")
            .facts();
    assertThat(facts.mappings())
        .contains(
            "pos.dbo.lines.cents -> #p.net sum",
            "#p.net sum -> dw.mart.sales.net",
            "pos.dbo.lines.sku -> #p.item");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void aScriptKeepsTheTablesAndTheColumnsThatPassIt() {
    Facts facts =
        workspace(
                flow(
                    "Scripted",
                    "notes>x.in x>moods",
                    table("notes", "id", "body"),
                    component(
                        "x",
                        properties("UserComponentTypeName=Microsoft.ScriptComponentHost"),
                        input("x.in", takes("notes.body")),
                        output("x", "x.in", "", gives("x.mood"))),
                    destination("moods", "notes.id>id x.mood>mood")))
            .facts();
    assertThat(facts.mappings()).containsExactly("dw.raw.notes.id -> dw.mart.moods.id");
    assertThat(facts.diagnostics()).singleElement().asString().endsWith("unsupported-syntax");
  }

  @Test
  void aCommandTakesItsParametersFromTheRows() {
    Facts facts =
        workspace(
                flow(
                    "Each row",
                    "moves>k.in",
                    table("moves", "who", "town"),
                    component(
                        "k",
                        properties("SqlCommand=UPDATE mart.people SET town = ? WHERE id = ?"),
                        on("Dw"),
                        mapped("k.in", "moves.who>Param_1 moves.town>Param_0"),
                        output("k", "k.in", ""))))
            .facts();
    assertThat(facts.mappings()).containsExactly("dw.raw.moves.town -> dw.mart.people.town");
    assertThat(facts.edges(EdgeType.INFLUENCES)).contains("dw.raw.moves.who -> dw.mart.people");
  }

  @Test
  void variablesCarryTextAndDataInTheOrderOfTheTasks() {
    Facts facts =
        workspace(
                "<DTS:PackageParameter DTS:ObjectName='Area'><DTS:Property DTS:Name='ParameterValue'>north</DTS:Property></DTS:PackageParameter>",
                "<DTS:Variable DTS:Namespace='User' DTS:ObjectName='Last'/>",
                "<DTS:Variable DTS:Namespace='User' DTS:ObjectName='Sql' DTS:EvaluateAsExpression='True' DTS:Expression='\"INSERT mart.\" + @[$Package::Area] + \" (a)\\nSELECT a FROM raw.t\"'/>",
                sql(
                    "Note",
                    "S:SqlStatementSource='INSERT mart.marks (seen) VALUES (?)'",
                    "<S:ParameterBinding S:ParameterName='0' S:DtsVariableName='User::Last'/>"),
                sql("Other", "S:SqlStatementSource='INSERT mart.other (seen) VALUES (?)'", ""),
                sql(
                    "Find",
                    "S:SqlStatementSource='SELECT max(at) FROM raw.t' S:ResultType='ResultSetType_SingleRow'",
                    "<S:ResultBinding S:ResultName='0' S:DtsVariableName='User::Last'/>"),
                sql("Built", "S:SqlStmtSourceType='Variable' S:SqlStatementSource='User::Sql'", ""),
                sql("Off", "S:SqlStatementSource='INSERT mart.off (a) SELECT a FROM raw.t'", "")
                    .replace("DTS:refId", "DTS:Disabled='True' DTS:refId"),
                before("Find", "Note"),
                before("Note", "Other"))
            .facts();
    assertThat(edges(facts, EdgeType.MAPS_TO, "basis"))
        .containsExactlyInAnyOrder(
            "raw.t.at -> mart.marks.seen null",
            "raw.t.a -> mart.north.a the default of $Package::Area");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void functionsOfTextBuildAName() {
    Facts facts =
        workspace(
                "<DTS:Variable DTS:Namespace='User' DTS:ObjectName='Stage'><DTS:VariableValue> stg_rain </DTS:VariableValue></DTS:Variable>",
                "<DTS:Variable DTS:Namespace='User' DTS:ObjectName='Sql' DTS:EvaluateAsExpression='True' DTS:Expression='\"INSERT mart.\" + REPLACE(UPPER(TRIM(@[User::Stage])), \"STG_\", \"\") + \" (a) SELECT a FROM raw.t\"'/>",
                sql("Built", "S:SqlStmtSourceType='Variable' S:SqlStatementSource='User::Sql'", ""))
            .facts();
    assertThat(facts.mappings()).containsExactly("dw.raw.t.a -> dw.mart.rain.a");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void eachOutputParameterFillsItsOwnVariable() {
    String binding =
        "<S:ParameterBinding S:ParameterName='%s' S:DtsVariableName='User::%s' S:ParameterDirection='%s'/>";
    Facts facts =
        workspace(
                sql(
                    "Ask",
                    "S:SqlStatementSource='EXEC ? = dbo.bounds ? OUTPUT, /* ? */ ? OUTPUT'",
                    binding.formatted(0, "Status", "ReturnValue")
                        + binding.formatted(1, "Low", "Output")
                        + binding.formatted(2, "High", "Output")),
                sql(
                    "Note",
                    "S:SqlStatementSource='INSERT mart.marks (high, low) VALUES (?, ?)'",
                    binding.formatted(1, "Low", "Input") + binding.formatted(0, "High", "Input")))
            .config("dialect: tsql\ndefaultDatabase: dw")
            .file(
                "p.sql",
                "CREATE PROC dbo.bounds @a int OUTPUT, @b int OUTPUT AS SELECT @a = min(x), @b = max(y) FROM raw.t")
            .facts();
    assertThat(facts.mappings())
        .containsExactly("dw.raw.t.x -> dw.mart.marks.low", "dw.raw.t.y -> dw.mart.marks.high");
  }

  @Test
  void anOdbcCallPassesItsParameters() {
    Facts facts =
        workspace(
                sql(
                    "Find",
                    "S:SqlStatementSource='SELECT max(at) AS last FROM raw.t' S:ResultType='ResultSetType_SingleRow'",
                    "<S:ResultBinding S:ResultName='last' S:DtsVariableName='User::Last'/>"),
                sql(
                    "Note",
                    "S:SqlStatementSource='{? = call dbo.note(?)}'",
                    "<S:ParameterBinding S:ParameterName='1' S:DtsVariableName='User::Status' S:ParameterDirection='ReturnValue'/><S:ParameterBinding S:ParameterName='2' S:DtsVariableName='User::Last'/>"))
            .config("dialect: tsql\ndefaultDatabase: dw")
            .file("p.sql", "CREATE PROC dbo.note @at date AS INSERT mart.marks (seen) VALUES (@at)")
            .facts();
    assertThat(facts.mappings()).containsExactly("dw.raw.t.at -> dw.mart.marks.seen");
  }

  @Test
  void packagesRunInTheOrderThatTheirParentGives() {
    String run = "<ExecutePackageTask><PackageName>%s.dtsx</PackageName></ExecutePackageTask>";
    Facts facts =
        workspace(
                task("B", run.formatted("Facts")),
                task("Idle", ""),
                task("A", run.formatted("Stage")),
                before("A", "Idle"),
                before("Idle", "B"))
            .file("Stage.dtsx", pack())
            .file("Facts.dtsx", pack())
            .config("defaultDatabase: dw")
            .facts();
    assertThat(facts.edges(EdgeType.RUNS_AFTER)).containsExactly("facts -> stage");
    assertThat(facts.edges(EdgeType.CALLS)).hasSize(2);
  }

  @Test
  void aPackageOf2008IsRead() {
    Facts facts =
        workspace(
                """
                <DTS:Executable DTS:ExecutableType="SSIS.Pipeline.2"><DTS:Property DTS:Name="ObjectName">Old</DTS:Property><DTS:ObjectData><pipeline>
                <components>
                <component id="1" name="In">%s%s<outputs><output id="2" synchronousInputId="0"><outputColumns>
                  <outputColumn id="3" name="a" lineageId="3"/></outputColumns></output></outputs></component>
                <component id="4" name="Twice"><inputs><input id="5"/></inputs><outputs><output id="6" synchronousInputId="5"><outputColumns>
                  <outputColumn id="7" name="b" lineageId="7">%s</outputColumn></outputColumns></output></outputs></component>
                %s</components>
                <paths><path startId="2" endId="5"/><path startId="6" endId="old"/></paths></pipeline></DTS:ObjectData></DTS:Executable>
                """
                    .formatted(
                        properties("AccessMode=0", "OpenRowset=raw.t"),
                        on("Gone"),
                        properties("Expression=#3 * 2"),
                        destination("old", "7>b")))
            .facts();
    assertThat(facts.mappings()).containsExactly("#in.a -> dw.mart.old.b", "raw.t.a -> #in.a");
    assertThat(facts.diagnostics()).containsExactly("Load.dtsx:1 unknown-connection");
  }

  private static String loop(String name, String rows, int column, String body) {
    return "<DTS:Executable DTS:refId='%s' DTS:ObjectName='%1$s'><DTS:ForEachEnumerator><DTS:ObjectData><FEEADO VarName='User::%s'/></DTS:ObjectData></DTS:ForEachEnumerator><DTS:ForEachVariableMapping DTS:ValueIndex='%d' DTS:VariableName='User::One'/>%s</DTS:Executable>\n"
        .formatted(name, rows, column, body);
  }

  private static String note(String table) {
    return sql(
        table,
        "S:SqlStatementSource='INSERT mart.%s (v) VALUES (?)'".formatted(table),
        "<S:ParameterBinding S:ParameterName='0' S:DtsVariableName='User::One'/>");
  }

  @Test
  void aLoopTakesTheColumnsOfAResultSet() {
    Facts facts =
        workspace(
                sql(
                    "List",
                    "S:SqlStatementSource='SELECT a, b, c FROM raw.t' S:ResultType='ResultSetType_Rowset'",
                    "<S:ResultBinding S:ResultName='0' S:DtsVariableName='User::Rows'/>"),
                loop("First", "Rows", 1, note("x"))
                    + loop("Second", "Rows", 0, note("y"))
                    + loop("Scripted", "Other", 0, note("z"))
                    + task(
                        "Child",
                        "<ExecutePackageTask><PackageName>Child.dtsx</PackageName><ParameterAssignment><ParameterName>P</ParameterName><BindedVariableOrParameterName>User::One</BindedVariableOrParameterName></ParameterAssignment></ExecutePackageTask>"))
            .file("Child.dtsx", pack())
            .facts();
    assertThat(facts.mappings())
        .containsExactlyInAnyOrder("dw.raw.t.b -> dw.mart.x.v", "dw.raw.t.a -> dw.mart.y.v");
    assertThat(facts.diagnostics())
        .containsExactly("Load.dtsx:4 unsupported-syntax", "Load.dtsx:5 unsupported-syntax");
  }

  @Test
  void columnsAreCopiedMappedPivotedAndKeptInARawFile() {
    String raw = properties("AccessMode=0", "FileName=rows");
    Facts facts =
        workspace(
                flow(
                    "Turn",
                    "sales>c.in c>m.in m>p.in p>file",
                    table("sales", "shop", "month", "sum"),
                    component(
                        "c",
                        input("c.in"),
                        output("c", "c.in", "", gives("c.twin", "copyColumnId=#{sales.shop}"))),
                    component(
                        "m",
                        input("m.in"),
                        output(
                            "m",
                            "m.in",
                            "",
                            gives("m.upper", "InputColumnLineageId=#{c.twin}", "MapFlags=512"))),
                    component(
                        "p",
                        input(
                            "p.in",
                            takes("m.upper", "PivotUsage=1"),
                            takes("sales.month", "PivotUsage=2"),
                            takes("sales.sum", "PivotUsage=3")),
                        output(
                            "p",
                            "",
                            "",
                            gives("p.shop", "PivotKeyValue=", "SourceColumn=#{m.upper}"),
                            gives("p.may", "PivotKeyValue=5", "SourceColumn=#{sales.sum}"))),
                    component("file", raw, mapped("file", "p.shop>shop p.may>may"))),
                flow(
                    "Load",
                    "back>wide",
                    component("back", raw, output("back", "", "", gives("back.may"))),
                    destination("wide", "back.may>may")))
            .facts();
    assertThat(facts.mappings())
        .containsExactlyInAnyOrder(
            "dw.raw.sales.shop -> rows.shop",
            "dw.raw.sales.month -> rows.may",
            "dw.raw.sales.sum -> rows.may",
            "rows.may -> dw.mart.wide.may");
    assertThat(facts.diagnostics()).isEmpty();
  }
}
