package dev.lineage.workspace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an export of {@code information_schema.columns}, or of a vendor's view like it. */
final class CatalogReader {
  /** What a catalog may say, with the headers that vendors give it, in letters only. */
  private enum Field {
    DATABASE("tablecatalog", "databasename", "database", "catalog", "catalogname", "tablecat"),
    SCHEMA("tableschema", "schemaname", "schema", "owner", "tableschem", "tabschema"),
    TABLE("tablename", "table", "tabname"),
    COLUMN("columnname", "column", "colname"),
    POSITION("ordinalposition", "columnid", "position", "ordinal", "colno"),
    TYPE("datatype", "type", "typename", "columntype"),
    COMMENT("comment", "columncomment", "description", "comments", "remarks");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> headers;

    Field(String... headers) {
      this.headers = List.of(headers);
    }
  }

  private record Placed(int position, CatalogTable.Column column) {}

  private final CsvFile file;
  private final Map<Field, Integer> places = new java.util.EnumMap<>(Field.class);

  private CatalogReader(CsvFile file) {
    this.file = file;
    List<String> header =
        file.header().cells().stream()
            .map(cell -> cell.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", ""))
            .toList();
    for (Field field : Field.values()) {
      field.headers.stream()
          .filter(header::contains)
          .findFirst()
          .ifPresent(name -> places.put(field, header.indexOf(name)));
    }
    if (!places.containsKey(Field.TABLE) || !places.containsKey(Field.COLUMN)) {
      throw file.fault(
          file.header(),
          "a catalog needs a header with table_name and column_name, and this one has: "
              + String.join(", ", file.header().cells())
              + ". Export information_schema.columns with its column names.");
    }
  }

  static List<CatalogTable> tables(CsvFile file) {
    return new CatalogReader(file).tables();
  }

  private List<CatalogTable> tables() {
    Map<List<String>, Map<String, Placed>> tables = new LinkedHashMap<>();
    for (CsvFile.Row row : file.rows()) {
      String table = cell(row, Field.TABLE);
      String column = cell(row, Field.COLUMN);
      if (table.isEmpty() || column.isEmpty()) {
        throw file.fault(
            row, "this row has no " + (table.isEmpty() ? "table_name" : "column_name"));
      }
      CatalogTable.Column described =
          new CatalogTable.Column(column, optional(row, Field.TYPE), optional(row, Field.COMMENT));
      tables
          .computeIfAbsent(name(row, table), name -> new LinkedHashMap<>())
          .putIfAbsent(column, new Placed(position(row), described));
    }
    List<CatalogTable> result = new ArrayList<>();
    tables.forEach(
        (name, columns) ->
            result.add(
                new CatalogTable(
                    name,
                    columns.values().stream()
                        .sorted(Comparator.comparingInt(Placed::position))
                        .map(Placed::column)
                        .toList(),
                    file.path())));
    return result;
  }

  private List<String> name(CsvFile.Row row, String table) {
    String database = Objects.requireNonNullElse(optional(row, Field.DATABASE), "");
    String schema = Objects.requireNonNullElse(optional(row, Field.SCHEMA), "");
    // MySQL has no catalogs, and calls every table's "def".
    return Stream.of(database.equals("def") ? "" : database, schema, table)
        .dropWhile(String::isEmpty)
        .toList();
  }

  private int position(CsvFile.Row row) {
    String text = optional(row, Field.POSITION);
    if (text == null) {
      return Integer.MAX_VALUE;
    }
    if (!text.matches("\\d{1,9}(?:[.,]0+)?")) {
      throw file.fault(row, "ordinal_position must be a whole number, not '" + text + "'");
    }
    return Integer.parseInt(text.replaceFirst("[.,].*", ""));
  }

  private @Nullable String optional(CsvFile.Row row, Field field) {
    String cell = cell(row, field);
    return CsvFile.isNull(cell) ? null : cell;
  }

  private String cell(CsvFile.Row row, Field field) {
    Integer place = places.get(field);
    return place == null ? "" : row.cells().get(place);
  }
}
