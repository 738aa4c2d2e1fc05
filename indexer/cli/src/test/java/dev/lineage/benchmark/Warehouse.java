package dev.lineage.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A PostgreSQL warehouse in layers. Each subject is ten statements, from a raw table through views
 * and DML to a report and a procedure, and reads its neighbours and a few hub tables.
 */
final class Warehouse {
  static final int SUBJECT_STATEMENTS = 10;

  /** Rate table {@code k} is read by 2^k subjects, and the last one by all the rest. */
  static final int RATE_TABLES = 7;

  private static final int NEIGHBOURHOOD = 5;
  private static final List<String> AGGREGATES = List.of("sum", "avg", "min", "max");

  private final Map<String, String> files = new LinkedHashMap<>();
  private final Random random;
  private final String suffix;

  Warehouse(int statements, long seed) {
    this(statements, seed, "");
  }

  /** Warehouses of different suffixes are different workspaces, which share only the hubs. */
  Warehouse(int statements, long seed, String suffix) {
    this.suffix = suffix;
    random = new Random(seed);
    addHubs();
    for (int subject = 1; subject < statements / SUBJECT_STATEMENTS; subject++) {
      addSubject(subject);
    }
  }

  Path writeTo(Path folder) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    return configure(folder);
  }

  Path writeAsOneFile(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(folder.resolve("all.sql"), String.join("\n", files.values()));
    return configure(folder);
  }

  /** Changes the filter of one view, as a day's work might. */
  static void editOneFile(Path folder) throws IOException {
    Path file = folder.resolve(path("stg", 1));
    Files.writeString(file, Files.readString(file).replace("WHERE ", "WHERE r.m1 > 0 AND "));
  }

  /** Columns of ever wider reach, each feeding about twice as much as the one before. */
  static List<String> rates() {
    return IntStream.range(0, RATE_TABLES).mapToObj("hub.rate_%s.rate"::formatted).toList();
  }

  private Path configure(Path folder) throws IOException {
    Files.writeString(
        folder.resolve("lineage.yml"), "name: warehouse" + suffix + "\ndialect: postgres\n");
    return folder;
  }

  private void addHubs() {
    files.put(
        "hub/tables.sql",
        """
        CREATE TABLE hub.customer (id bigint, segment text, country text);
        CREATE TABLE hub.product (id bigint, category text);
        CREATE TABLE hub.calendar (sold_on date, period text);
        """
            + IntStream.range(0, RATE_TABLES)
                .mapToObj("CREATE TABLE hub.rate_%s (sold_on date, rate numeric);\n"::formatted)
                .collect(Collectors.joining()));
  }

  private void addSubject(int subject) {
    int band = Math.min(31 - Integer.numberOfLeadingZeros(subject), RATE_TABLES - 1);
    int neighbour = Math.max(1 << band, subject - 1 - random.nextInt(NEIGHBOURHOOD));
    int measures = 3 + random.nextInt(6);
    String declared = list(measures, "m%s numeric"::formatted);
    add(
        "raw",
        subject,
        """
        CREATE TABLE raw.$S (
          id bigint, customer_id bigint, product_id bigint, sold_at timestamp, state text,
          %s);
        """
            .formatted(declared));
    add(
        "stg",
        subject,
        """
        CREATE VIEW stg.$S AS
        SELECT r.id, r.customer_id, r.product_id, CAST(r.sold_at AS date) AS sold_on,
          %s
        FROM raw.$S r
        WHERE r.state <> 'void';
        """
            .formatted(list(measures, "coalesce(r.m%1$s, 0) AS m%1$s"::formatted)));
    add(
        "core",
        subject,
        """
        CREATE VIEW core.$S AS
        WITH related AS (
          SELECT customer_id, sum(m1) AS m1, count(*) AS events FROM stg.%s GROUP BY customer_id)
        SELECT s.id, s.sold_on, c.segment, p.category, related.events,
          %s
        FROM stg.$S s
        JOIN hub.customer c ON c.id = s.customer_id
        JOIN hub.product p ON p.id = s.product_id
        JOIN hub.rate_%s x ON x.sold_on = s.sold_on
        LEFT JOIN related ON related.customer_id = s.customer_id;
        """
            .formatted(table(neighbour), list(measures, this::converted), band));
    add(
        "mart",
        subject,
        """
        CREATE TABLE mart.$S (
          period text, segment text,
          %s);
        INSERT INTO mart.$S
        SELECT d.period, f.segment,
          %s
        FROM core.$S f JOIN hub.calendar d ON d.sold_on = f.sold_on
        GROUP BY d.period, f.segment;
        """
            .formatted(declared, list(measures, this::aggregated)));
    add(
        "report",
        subject,
        """
        CREATE VIEW report.$S AS
        SELECT period, segment, sum(m1) OVER (PARTITION BY segment ORDER BY period) AS running,
          m2 / nullif(m3, 0) AS share
        FROM (SELECT * FROM mart.$S) own
        UNION ALL
        SELECT period, 'related', m1, m2 FROM mart.%s WHERE m3 > %s;
        """
            .formatted(table(neighbour), random.nextInt(1000)));
    add(
        "load",
        subject,
        """
        CREATE PROCEDURE jobs.correct_$S(since date) LANGUAGE plpgsql AS $$
        BEGIN
          CREATE TEMP TABLE late AS
            SELECT segment, sum(m1) AS m1 FROM core.$S WHERE sold_on >= since GROUP BY segment;
          MERGE INTO mart.$S t USING late ON t.segment = late.segment
            WHEN MATCHED THEN UPDATE SET m1 = late.m1
            WHEN NOT MATCHED THEN INSERT (segment, m1) VALUES (late.segment, late.m1);
          DELETE FROM mart.$S WHERE m2 < 0;
        END $$;
        """);
  }

  private String converted(int measure) {
    return switch (random.nextInt(3)) {
      case 0 -> "s.m%1$s * x.rate AS m%1$s".formatted(measure);
      case 1 -> "(s.m%1$s + related.m1) * x.rate AS m%1$s".formatted(measure);
      default ->
          "CASE WHEN c.country = 'NO' THEN s.m%1$s ELSE s.m%1$s * x.rate END AS m%1$s"
              .formatted(measure);
    };
  }

  private String aggregated(int measure) {
    String function = AGGREGATES.get(random.nextInt(AGGREGATES.size()));
    return "%1$s(f.m%2$s) AS m%2$s".formatted(function, measure);
  }

  private void add(String layer, int subject, String sql) {
    files.put(path(layer, subject), sql.replace("$S", table(subject)));
  }

  private String table(int subject) {
    return "s" + subject + suffix;
  }

  private static String path(String layer, int subject) {
    return "%s/%s/s%s.sql".formatted(layer, subject / 100, subject);
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(Collectors.joining(",\n  "));
  }
}
