package dev.lineage.frontend.logs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.lineage.testing.TestWorkspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values go, and what is left still parses and names the same things. */
class LoggedValuesTest {
  @TempDir Path folder;

  private LoggedFacts logged(String dialect, String... statements) {
    String rows =
        Stream.of(statements)
            .map(
                sql ->
                    JsonNodeFactory.instance
                            .objectNode()
                            .put("query_text", sql)
                            .put("session_id", 1)
                        + "\n")
            .collect(Collectors.joining());
    return LoggedFacts.of(
        TestWorkspace.in(folder)
            .config("dialect: " + dialect + "\nlogs: [q.jsonl]")
            .file("q.jsonl", rows));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '^',
      textBlock =
          """
          postgres ==> select a from t where b=-7777 and c=E'secret\\'s' and d=$x$secret$x$ and e=true ==> select a from t where b=? and c=? and d=? and e=?
          postgres ==> select a/7777*7777, b->>'secret', '7777'::numeric(10, 2), 'secret'||c from t /* secret */ limit 7777 ==> select a/? *?, b->>?, ?::numeric(10, 2), ? ||c from t limit ?
          postgres ==> select a, b from t group by 1, rollup(2) order by 2 desc, f(7777), a + 7777, 7777 - a ==> select a, b from t group by 1, rollup(2) order by 2 desc, f(?), a + ?, ? - a
          postgres ==> select date 'secret', a at time zone $1, interval $2, extract($3 from a) from t ==> select date '?', a at time zone '?', interval '?', extract(? from a) from t
          postgres ==> select a from t where a = any(array[7777, 2]) and b similar to 'secret' and c like 'secret' escape '!' ==> select a from t where a = any(array[?]) and b similar to '?' and c like ? escape '?'
          postgres ==> insert into t (a, b) values (7777, 'secret'), (1, null), (2, (select b from u where c = 7777)) ==> insert into t (a, b) values (?, ?), (?, (select b from u where c = ?))
          postgres ==> create table t (a varchar(20) default 'secret' check (a in ('secret', 'b')), b int null) ==> create table t (a varchar(20) default ? check (a in (?)), b int null)
          postgres ==> create table t as select a from u where 1=0 ==> create table t as select a from u where 1=0
          postgres ==> do 'begin delete from t where a = ''secret'' and b > date ''secret''; end' ==> delete from t where a = ? and b > date '?'
          postgres ==> do $$ begin execute 'delete from t where a = 7777'; raise notice 'secret %', 7777; end $$ ==> delete from t where a = ?
          mysql ==> select char(7777), a as "b" from t where c = "secret" and d = 0x7777 and e = _utf8mb4'secret' limit 7777, 7777 # secret ==> select char(?), a as "b" from t where c = ? and d = ? and e = ? limit ?, ?
          mysql ==> create table t (a enum('secret', 'b') comment 'secret') comment='secret' ==> create table t (a enum(?, ?) comment '') comment=?
          snowflake ==> select a:b::string from identifier('t') sample (7777 rows) where c = $$secret$$ ==> select a:b::string from identifier('t') sample (? rows) where c = ?
          snowflake ==> select top 7777 a, sum(b) over (order by a rows 7777 preceding) from t at(offset => -7777) ==> select top ? a, sum(b) over (order by a rows ? preceding) from t at(offset => ?)
          snowflake ==> copy into t from @inbox/secret/7777.csv ==> copy into t from @inbox/
          bigquery ==> select a-7777 from my-project-17.d.t where b = r"secret" and c > date_sub(d, interval 7777 day) ==> select a-? from my-project-17.d.t where b = ? and c > date_sub(d, interval ? day)
          databricks ==> select a from t version as of 7777 where b = 7777L and c > now() - interval 7777 days ==> select a from t version as of ? where b = ? and c > now() - interval ? days
          """)
  void onlyWhatIsNoValueStays(String dialect, String sql, String rendered) {
    LoggedFacts facts = logged(dialect, sql);
    assertThat(facts.runs()).containsExactly("1 x " + rendered);
    assertThat(facts.diagnostics()).noneMatch(one -> one.endsWith("syntax-error"));
  }

  @Test
  void statementsThatDifferInValuesAreOne() {
    assertThat(
            logged(
                    "postgres",
                    "SELECT a FROM t WHERE b IN (1, 2, 3) AND c = 'x' -- one",
                    "/* two */ select a\nfrom t where b in ($1) and c = -4;",
                    "select a, b from t order by 1",
                    "select a, b from t order by 2")
                .runs())
        .containsExactly(
            "2 x SELECT a FROM t WHERE b IN (?) AND c = ?",
            "1 x select a, b from t order by 1",
            "1 x select a, b from t order by 2");
  }

  @Test
  void rowsBeyondThoseThatTheLexerKeepsAreMaskedToo() {
    String rows = "(7777, 'secret'), ".repeat(1_500);
    assertThat(logged("postgres", "insert into t (a, b) values " + rows + "(1, 'secret')").runs())
        .containsExactly("1 x insert into t (a, b) values (?, ?)");
  }

  @Test
  void whatIsNotUnderstoodIsReportedWithoutItsValues() {
    assertThat(
            logged(
                    "postgres",
                    "select a from t where b = 'secret",
                    "select from where 'secret' 7777 join",
                    "create function f() returns int language plpython3u as $$ return secret $$",
                    "create role r password 'secret'",
                    "comment on table t is 'secret'")
                .diagnostics())
        .containsExactly(
            "q.jsonl:1 log-gap", "q.jsonl:2 syntax-error", "q.jsonl:3 foreign-language");
  }

  @Test
  void withoutADialectDoubleQuotesMayHoldAValue() {
    assertThat(logged("generic", "select a from t where b = \"secret\"").diagnostics())
        .containsExactly("q.jsonl:1 log-gap");
  }

  @Test
  void filesWithoutTheirPathsDoNotJoinUp() {
    LoggedFacts facts =
        logged(
            "redshift",
            "unload ('select a from t where b = ''secret''') to 's3://secret/1' iam_role 'secret'",
            "copy u (a) from 's3://secret/2' credentials 'secret' null as 'secret'");
    assertThat(facts.operations()).hasSize(2);
    assertThat(facts.paths()).isEmpty();
    assertThat(facts.diagnostics()).contains("q.jsonl:1 log-gap", "q.jsonl:2 log-gap");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '^',
      textBlock =
          """
          databricks ==> insert into u (a) select a from delta.`/mnt/secret/7777`
          databricks ==> insert into u (a) select a from parquet.`s3://key:secret@lake/x`
          databricks ==> insert into u (a) select a from `csv`.`wasbs://c@a.example/x?sv=7777&sig=secret`
          databricks ==> insert into delta.`/mnt/secret` (a) select a from t
          databricks ==> merge into delta.`/mnt/secret` d using t on d.a = t.a when matched then update set b = t.b
          databricks ==> delete from delta.`dbfs:/secret` where a in (select a from t)
          databricks ==> create table u deep clone delta.`/mnt/secret`
          spark ==> insert into u (a) select a from iceberg.`s3://lake/secret`
          duckdb ==> insert into u (a) select a from "https://lake.example/x.parquet?k=secret"
          """)
  void aPathGoesThoughItIsWrittenAsAName(String dialect, String sql) {
    LoggedFacts facts = logged(dialect, sql);
    assertThat(facts.operations()).hasSize(1);
    assertThat(facts.paths()).isEmpty();
    assertThat(facts.diagnostics())
        .contains("q.jsonl:1 log-gap")
        .doesNotContain("q.jsonl:1 syntax-error");
  }

  @Test
  void aNameWithASlashIsNoPath() {
    assertThat(
            logged("databricks", "insert into u (a) select t.`km/h` from sap.`/bic/speed` t")
                .paths())
        .containsExactly("sap./bic/speed.km/h -> u.a");
  }

  @Test
  void aValueThatIsGoneChoosesNoBranchAndNamesNoColumn() {
    LoggedFacts facts =
        logged(
            "snowflake",
            "create procedure p(side string) returns int language sql as $$ begin if (side = 'secret') then insert into x (v) select a from t; else insert into x (v) select b from t; end if; end $$",
            "call p('secret')",
            "create table y as select * from (select k, m, n from t) pivot (sum(n) for m in ('secret', 'b'))");
    assertThat(facts.paths())
        .contains("t.a -> x.v", "t.b -> x.v", "t.k -> y.k")
        .noneMatch(path -> path.contains("?"));
  }
}
