package dev.lineage.frontend.dbt;

import static dev.lineage.frontend.dbt.DbtProject.columns;
import static dev.lineage.frontend.dbt.DbtProject.feeds;
import static dev.lineage.frontend.dbt.DbtProject.relations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.model.AssetKind;
import dev.lineage.model.Notes;
import dev.lineage.model.Outcome;
import dev.lineage.model.Status;
import dev.lineage.testing.Facts;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which nodes a project has, and what they are called. */
class ProjectTest {
  private static final String ONE = "select 1 as n";

  @TempDir Path folder;

  @Test
  void settingsApplyFromFoldersThenYamlThenTheModel() {
    Facts facts =
        DbtProject.in(
                folder,
                """
            models:
              +tags: all
              shop:
                +materialized: table
                mart:
                  +schema: folder
                  tags: [mart]
                  hidden: {+enabled: "{{ target.name == 'dev' }}"}
            """)
            .file("models/mart/a.sql", ONE)
            .file("models/mart/b.sql.jinja", ONE)
            .file(
                "models/mart/c.sql",
                "{{ config(schema='own', alias='see', materialized='view', tags='own') }}" + ONE)
            .file("models/mart/hidden/d.sql", ONE)
            .file(
                "models/mart/p.yml",
                "models: [{name: b, config: {schema: yaml}}, {name: c, config: {schema: yaml}}]")
            .facts();
    assertThat(relations(facts))
        .containsExactly(
            "model.shop.a an_folder.a", "model.shop.b an_yaml.b", "model.shop.c an_own.see");
    assertThat(facts.asset("an_folder.a").kind()).isEqualTo(AssetKind.TABLE);
    assertThat(facts.asset("an_own.see").kind()).isEqualTo(AssetKind.VIEW);
    assertThat(facts.asset("an_own.see").toolProperties().get("dbtName")).isEqualTo("c");
    assertThat(facts.asset("an_own.see").notes().tags())
        .containsExactlyInAnyOrder("all", "mart", "own");
  }

  @Test
  void theProjectsOwnMacrosNameItsRelations() {
    Facts facts =
        DbtProject.in(folder)
            .config("dialect: snowflake\ndefaultDatabase: dw\ndbt: {schema: an}")
            .file(
                "macros/names.sql",
                """
                {% macro generate_schema_name(custom, node) %} {{ generate_schema_name_for_env(custom, node) }} {% endmacro %}
                {% macro generate_alias_name(custom, node) %}{{ node.name.split('__')[-1] }}{% endmacro %}
                """)
            .file("models/x__a.sql", "{{ config(schema='mart', database='other') }}" + ONE)
            .file("models/b.sql", "select n from {{ ref('x__a') }}")
            .facts();
    assertThat(facts.mappings()).containsExactly("other.mart.a.n -> dw.an.b.n");
  }

  @Test
  void withNoTargetAModelHasOnlyItsCustomSchema() {
    Facts facts =
        DbtProject.in(folder)
            .config("dialect: duckdb")
            .file("models/orders.sql", "select id from {{ source('raw', 'orders') }}")
            .file("models/b.sql", "{{ config(schema='mart') }} select id from {{ ref('orders') }}")
            .facts();
    assertThat(facts.mappings())
        .containsExactly("orders.id -> mart.b.id", "raw.orders.id -> orders.id");
  }

  @Test
  void anUnpinnedRefMeansTheLatestVersion() {
    Facts facts =
        DbtProject.in(folder)
            .file(
                "models/p.yml",
                "models: [{name: m, latest_version: 2, versions: [{v: 1, defined_in: old}, {v: 2}, {v: 3}]}]")
            .file("models/old.sql", ONE)
            .file("models/m.sql", ONE)
            .file("models/m_v3.sql", ONE)
            .file("models/a.sql", "select n from {{ ref('m') }}")
            .file(
                "models/b.sql",
                "select n from {{ ref('m', v=1) }} union select n from {{ ref('shop', 'm', version='3') }}")
            .facts();
    assertThat(feeds(facts))
        .containsExactly("an.m_v1 -> an.b", "an.m_v2 -> an.a", "an.m_v3 -> an.b");
    assertThat(facts.asset("an.m_v2").toolProperties().get("dbtId")).isEqualTo("model.shop.m.v2");
  }

  @Test
  void aPackageHasItsOwnVarsAndTheRootHasTheLastWord() {
    Facts facts =
        DbtProject.in(folder, "vars: {ads: {column: cost}}\nmodels: {ads: {+schema: root}}")
            .file(
                "dbt_packages/ads/dbt_project.yml",
                "name: ads\nvars: {column: spend, input: \"{{ source('raw', 'orders') }}\"}")
            .file(
                "dbt_packages/ads/models/spend.sql",
                "{{ config(schema='own') }} select {{ var('column') }} as x from {{ var('input') }}")
            .file("dbt_packages/ads/integration_tests/dbt_project.yml", "name: ads_tests")
            .file("dbt_packages/ads/integration_tests/models/t.sql", ONE)
            .file("models/a.sql", "select x from {{ ref('ads', 'spend') }}")
            .facts();
    assertThat(relations(facts))
        .containsExactly("model.ads.spend an_root.spend", "model.shop.a an.a");
    assertThat(facts.mappings())
        .containsExactly("an_root.spend.x -> an.a.x", "raw.orders.cost -> an_root.spend.x");
  }

  @Test
  void projectsShareLocalPackagesAndRefEachOther() {
    Facts facts =
        TestWorkspace.in(folder)
            .config("dialect: postgres\ndefaultSchema: an")
            .file("lib/dbt_project.yml", "name: lib")
            .file("lib/macros/twice.sql", "{% macro twice(c) %}{{ c }} * 2{% endmacro %}")
            .file("core/dbt_project.yml", "name: core\nmodel-paths: [sql]")
            .file("core/sql/base.sql", ONE)
            .file("mart/dbt_project.yml", "name: mart")
            .file("mart/packages.yml", "packages: [{local: ../lib}]")
            .file(
                "mart/models/top.sql",
                "select {{ lib.twice('n') }} as m from {{ ref('core', 'base') }}")
            .facts();
    assertThat(facts.mappings()).containsExactly("an.base.n -> an.top.m");
    assertThat(facts.diagnostics()).isEmpty();
  }

  @Test
  void seedsAndSnapshotsHaveTheirColumns() {
    Facts facts =
        DbtProject.in(folder, "seeds: {shop: {+column_types: {rate: numeric}}}")
            .file("seeds/rates.csv", "\ufeffcode;rate\r\nEUR;1\r\n")
            .file(
                "snapshots/s.sql",
                "{% snapshot old %}{{ config(target_schema='snap') }} select * from {{ ref('rates') }}{% endsnapshot %}")
            .file(
                "snapshots/s.yml",
                "snapshots: [{name: young, relation: \"ref('rates')\", config: {snapshot_meta_column_names: {dbt_valid_to: until}}}]")
            .facts();
    assertThat(facts.column("an.rates.rate").dataType()).isEqualTo("numeric");
    assertThat(columns(facts, "snap.old"))
        .containsExactly(
            "code", "rate", "dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to");
    assertThat(columns(facts, "an.young")).endsWith("until");
    assertThat(facts.mappings())
        .containsExactly(
            "an.rates.code -> an.young.code",
            "an.rates.code -> snap.old.code",
            "an.rates.rate -> an.young.rate",
            "an.rates.rate -> snap.old.rate");
  }

  @Test
  void aSnapshotsDatesComeFromItsUpdatedAt() {
    Facts facts =
        DbtProject.in(folder)
            .file(
                "snapshots/s.sql",
                "{% snapshot old %}{{ config(target_schema='snap', strategy='timestamp', updated_at='seen') }} select seen from raw.rates{% endsnapshot %}")
            .facts();
    assertThat(facts.mappings())
        .containsExactlyInAnyOrder(
            "raw.rates.seen -> snap.old.seen",
            "raw.rates.seen -> snap.old.dbt_updated_at",
            "raw.rates.seen -> snap.old.dbt_valid_from",
            "raw.rates.seen -> snap.old.dbt_valid_to");
  }

  @Test
  void aTabMayStandBeforeAValueInYaml() {
    Facts facts =
        DbtProject.in(folder)
            .file("models/a.sql", ONE)
            .file("models/p.yml", "models:\n  - name:\ta\n    description: \t\tOne row\n")
            .facts();
    assertThat(facts.diagnostics()).isEmpty();
    assertThat(facts.asset("an.a").notes().description()).isEqualTo("One row");
  }

  @Test
  void notesComeFromYamlWithItsAnchorsGroupsAndDocs() {
    Facts facts =
        DbtProject.in(folder)
            .file("models/a.sql", ONE)
            .file("models/d.md", "{% docs count %}\nHow many.\n{% enddocs %}")
            .file(
                "models/p.yml",
                """
                shared: &n {name: n, description: "{{ doc('count') }}"}
                groups: [{name: money, owner: {email: money@example.com}}]
                models:
                  - {name: a, description: Café 😀, config: {group: money}, columns: [{<<: *n, config: {tags: [pii]}}]}
                exposures:
                  - {name: board, owner: {name: sales}, depends_on: ["ref('a')", "source('raw', 'orders')"]}
                """)
            .facts();
    assertThat(facts.asset("an.a").notes())
        .isEqualTo(new Notes("Café 😀", "money@example.com", List.of()));
    assertThat(facts.column("an.a.n").notes())
        .isEqualTo(new Notes("How many.", null, List.of("pii")));
    assertThat(facts.asset("board").kind()).isEqualTo(AssetKind.EXPOSURE);
    assertThat(facts.asset("board").notes().owner()).isEqualTo("sales");
    assertThat(feeds(facts)).containsExactly("an.a -> board", "raw.orders -> board");
  }

  @Test
  void whatDbtDoesNotBuildIsNotReadAsSql() {
    String table = "create table t as select a from u";
    Facts facts =
        DbtProject.in(folder, "target-path: out")
            .file("out/run/a.sql", table)
            .file("target/run/a.sql", table)
            .file("tests/t.sql", table)
            .file("tests/fixtures/rows.sql", table)
            .file("analyses/a.sql", table)
            .file(".dbtignore", "draft_*.sql")
            .file("models/draft_a.sql", ONE)
            .file("models/off.sql", "{{ config(enabled=false) }}" + ONE)
            .file("scripts/plain.sql", "create view v as select id from raw.orders")
            .facts();
    assertThat(feeds(facts)).containsExactly("raw.orders -> v");
    assertThat(relations(facts)).isEmpty();
    assertThat(
            facts.graph().files().stream()
                .flatMap(file -> file.outcomes().stream())
                .filter(one -> one.status() == Status.SKIPPED)
                .map(Outcome::kind))
        .contains("DBT TEST", "DBT ANALYSIS", "DISABLED DBT MODEL");
  }

  @Test
  void aBadFileIsReportedAndTheRestIsRead() {
    Facts facts =
        DbtProject.in(folder, "dispatch: [{search_order: [a]}]\nquoting: 4")
            .file("models/bad.yml", "models:\n  - name: [a\n")
            .file("models/loop.yml", "models: &all [*all]")
            .file("macros/bad.sql", "\n{% macro m( %}")
            .file("models/a.sql", "select id from {{ source('raw', 'orders') }}")
            .file("models/z/a.sql", ONE)
            .facts();
    assertThat(facts.mappings()).containsExactly("raw.orders.id -> an.a.id");
    assertThat(facts.diagnostics())
        .containsExactly(
            "macros/bad.sql:2 template-error",
            "models/bad.yml:2 syntax-error",
            "models/loop.yml:1 syntax-error",
            "models/z/a.sql:1 dbt-project");
  }
}
