package dev.lineage.workspace;

import dev.lineage.sql.dialect.Dialect;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's {@code lineage.yml}, checked.
 *
 * @param name null where it is left to default to the folder's
 * @param defaults the settings outside any rule
 * @param connections by their names in lower case
 * @param samples the path of a CSV file, by the name of the asset whose rows it holds
 * @param maskingFunctions in lower case
 * @param historyDays how long the history of runs is kept; null where it is not set
 */
public record Config(
    @Nullable String name,
    Settings defaults,
    List<Glob> include,
    List<Glob> exclude,
    List<String> catalogs,
    List<Glob> logs,
    List<Rule> rules,
    Dbt dbt,
    Map<String, Connection> connections,
    Map<String, String> samples,
    List<Annotation> annotations,
    Set<String> maskingFunctions,
    List<Acceptance> accept,
    @Nullable Integer historyDays) {

  /** Settings for the files that a pattern matches. */
  public record Rule(Glob path, java.util.function.UnaryOperator<Settings> change) {}

  /**
   * The dbt target.
   *
   * @param target what templates see as {@code target.name}; null for prod
   * @param database null to follow {@code defaultDatabase}
   * @param schema null to follow {@code defaultSchema}
   * @param vars as YAML gives them: strings, longs, doubles, booleans, nulls, lists and maps
   * @param env what {@code env_var} returns; the real environment is never read
   */
  public record Dbt(
      @Nullable String target,
      @Nullable String database,
      @Nullable String schema,
      Map<String, @Nullable Object> vars,
      Map<String, String> env) {}

  /** What a connection that a tool names leads to. What is null is left as the file has it. */
  public record Connection(
      @Nullable String store,
      @Nullable String database,
      @Nullable String schema,
      @Nullable Dialect dialect) {
    static final Connection UNSET = new Connection(null, null, null, null);
  }

  /** Notes for the assets and columns whose qualified names match. */
  public record Annotation(
      String match, @Nullable String description, @Nullable String owner, List<String> tags) {}

  /**
   * Findings of {@code diff} that are not to fail its gate.
   *
   * @param name over a finding's qualified name
   * @param change over the words for its cause
   */
  public record Acceptance(List<String> effects, Glob name, Glob change, String reason) {
    public static final List<String> EFFECTS =
        List.of("breaks", "unknown", "sensitive", "value", "rows", "removed", "additive");
  }

  /** Whether {@code include} and {@code exclude} let a file in. */
  public boolean admits(String path) {
    return (include.isEmpty() || Glob.anyMatches(include, path)) && !excludes(path);
  }

  Config named(String other) {
    return new Config(
        other,
        defaults,
        include,
        exclude,
        catalogs,
        logs,
        rules,
        dbt,
        connections,
        samples,
        annotations,
        maskingFunctions,
        accept,
        historyDays);
  }

  public boolean excludes(String path) {
    return Glob.anyMatches(exclude, path);
  }
}
