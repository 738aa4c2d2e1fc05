package dev.lineage.sql.lexer;

import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Quoted names that are files' paths. */
public final class QuotedPaths {
  private static final Set<String> FORMATS =
      Set.of("CSV", "JSON", "PARQUET", "ORC", "AVRO", "TEXT", "DELTA", "BINARYFILE", "XML");

  private QuotedPaths() {}

  /** As in {@code delta.`/lake/orders`}. */
  public static boolean isFormatPath(String qualifier, String name) {
    return FORMATS.contains(qualifier.toUpperCase(Locale.ROOT))
        && StringUtils.containsAny(name, '/', '.', '$');
  }

  /** As in {@code s3://lake/orders} or {@code dbfs:/orders}, wherever it stands. */
  static boolean isAddress(String name) {
    return name.contains(":/");
  }
}
