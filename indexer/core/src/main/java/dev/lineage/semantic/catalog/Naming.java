package dev.lineage.semantic.catalog;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Lists;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.workspace.Settings;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns names as written into the normal form by which they are compared, keyed and shown. */
public final class Naming {
  /** Keys are indexed, and Neo4j refuses an index entry of more than about 8,100 bytes. */
  private static final int LONGEST_PART = 600;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Naming() {}

  /** The normal form of a part of a table's or routine's name, or of an alias. */
  public static String table(Identifier part, Settings settings) {
    return settings.caseSensitive() ? exactly(part, settings.dialect()) : part.lower();
  }

  public static String column(Identifier name, Settings settings) {
    return settings.caseSensitive() ? column(name.text(), name.quoted(), settings) : name.lower();
  }

  public static String column(String text, boolean quoted, Settings settings) {
    return fold(text, quoted, settings, Semantics.COLUMNS_IGNORE_CASE);
  }

  static String table(@Nullable String text, boolean quoted, Settings settings) {
    return text == null ? "" : fold(text, quoted, settings, Semantics.TABLES_IGNORE_CASE);
  }

  private static String fold(String text, boolean quoted, Settings settings, Semantics ignoring) {
    return settings.caseSensitive()
        ? fold(text, quoted, settings.dialect(), ignoring)
        : text.toLowerCase(Locale.ROOT);
  }

  /** A table's name as its dialect compares it, whatever the workspace has set. */
  static String exactly(Identifier part, Dialect dialect) {
    return fold(part.text(), part.quoted(), dialect, Semantics.TABLES_IGNORE_CASE);
  }

  private static String fold(String text, boolean quoted, Dialect dialect, Semantics ignoring) {
    if (ignoring.in(dialect) || (!quoted && Semantics.BARE_NAMES_FOLD_DOWN.in(dialect))) {
      return text.toLowerCase(Locale.ROOT);
    }
    return !quoted && Semantics.BARE_NAMES_FOLD_UP.in(dialect)
        ? text.toUpperCase(Locale.ROOT)
        : text;
  }

  /** A part as {@code qualifiedName} has it. */
  public static String shown(String part) {
    return part.indexOf('.') < 0 ? part : '"' + part + '"';
  }

  static String dotted(List<String> parts) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).isEmpty()) {
        name.append(name.isEmpty() ? "" : ".").append(shown(parts.get(i)));
      }
    }
    return name.toString();
  }

  /** A key: the scheme, then the slots, each percent-escaped. */
  public static String key(String scheme, List<String> slots) {
    return scheme + "://" + String.join("/", Lists.map(slots, Naming::escaped));
  }

  public static String escaped(String part) {
    int plain = 0;
    while (plain < part.length() && isUnreserved(part.charAt(plain))) {
      plain++;
    }
    String escaped = part;
    if (plain < part.length()) {
      StringBuilder text = new StringBuilder(part.length() + 16);
      for (byte unit : part.getBytes(StandardCharsets.UTF_8)) {
        if (isUnreserved((char) unit)) {
          text.append((char) unit);
        } else {
          HEX.toHexDigits(text.append('%'), unit);
        }
      }
      escaped = text.toString();
    }
    return escaped.length() <= LONGEST_PART
        ? escaped
        : escaped.substring(0, LONGEST_PART) + "~" + Fingerprint.hex(Fingerprint.of(part));
  }

  private static boolean isUnreserved(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '-'
        || c == '.'
        || c == '~';
  }
}
