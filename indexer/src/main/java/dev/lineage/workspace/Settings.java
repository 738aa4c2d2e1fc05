package dev.lineage.workspace;

import dev.lineage.dialect.Dialect;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force for one file, after the rules that match it.
 *
 * @param job null for the default, which is the file itself
 * @param output the table that a bare SELECT fills, with {name}, {dir} and {parent} replaced
 */
public record Settings(
    Dialect dialect,
    String store,
    @Nullable String defaultDatabase,
    @Nullable String defaultSchema,
    boolean caseSensitive,
    boolean expandWildcards,
    Charset encoding,
    Map<String, String> variables,
    @Nullable String job,
    @Nullable String session,
    @Nullable String output) {

  public static Settings defaults(Dialect dialect) {
    return new Settings(
        dialect,
        "default",
        null,
        null,
        false,
        true,
        StandardCharsets.UTF_8,
        Map.of(),
        null,
        null,
        null);
  }
}
