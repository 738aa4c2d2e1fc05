package dev.lineage.frontend.shell;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A database's command-line client, and how it is told what to run.
 *
 * @param dialects the first is the one that it shows; a workspace in one of the others keeps its
 *     own
 * @param options what each option that takes a value means
 */
record SqlClient(
    String name, List<Dialect> dialects, Operands operands, Map<String, Meaning> options) {
  enum Meaning {
    SQL,
    FILE,
    VARIABLE,
    DATABASE,
    SCHEMA,
    TARGET,
    OTHER
  }

  /** What the arguments that are no options mean. */
  enum Operands {
    NOTHING,
    SCHEMA,
    /** A login, then {@code @script} and its numbered arguments. */
    SCRIPT,
    /** A database's file or a subcommand, then SQL. */
    SQL
  }

  /**
   * What one command line asks of a client.
   *
   * @param inputs in the order in which they run
   * @param unread a subcommand that moves data, and is not read
   */
  record Call(
      SqlClient client,
      List<Input> inputs,
      Map<String, HostString> variables,
      Map<Meaning, HostString> choices,
      @Nullable String unread,
      Span site) {}

  /** SQL, or the name of a file of it. */
  record Input(HostString value, boolean file) {}

  /** These move data between tables and files by means of their own. */
  static final Set<String> LOADERS =
      Set.of(
          "fastload",
          "mload",
          "fexp",
          "tbuild",
          "tdload",
          "sqlldr",
          "bcp",
          "sqoop",
          "pgloader",
          "mysqlimport",
          "datax.py");

  private static final Pattern TAKES_ROWS =
      Pattern.compile("(?is)\\bp?stdin\\b|^\\s*+insert\\b(?!.*\\bselect\\b).*\\bformat\\s");

  private static final Map<String, SqlClient> BY_NAME = new HashMap<>();

  static {
    String hive =
        "SQL -e; FILE -f -i; VARIABLE --hivevar --hiveconf -hivevar -hiveconf --define; SCHEMA --database; OTHER --conf --master --name --queue";
    add(
        "psql",
        "postgres redshift",
        Operands.NOTHING,
        "SQL -c --command; FILE -f --file; VARIABLE -v --set --variable; OTHER -d -h -p -U -o -F -R -P -L -T");
    add(
        "vsql",
        "vertica",
        Operands.NOTHING,
        "SQL -c --command; FILE -f --file; VARIABLE -v --set; OTHER -d -h -p -U -w -o -F -R -P");
    add(
        "mysql mariadb",
        "mysql",
        Operands.SCHEMA,
        "SQL -e --execute; SCHEMA -D --database; OTHER -h -u -P -S --host --user --port --socket --default-character-set");
    add("sqlplus", "oracle", Operands.SCRIPT, "");
    add("bteq", "teradata", Operands.NOTHING, "");
    add("hive", "hive", Operands.NOTHING, hive + "; VARIABLE -d");
    add("beeline", "hive spark databricks", Operands.NOTHING, hive + "; OTHER -u -n -p -d -w");
    add("spark-sql", "spark databricks", Operands.NOTHING, hive + "; VARIABLE -d");
    add(
        "impala-shell",
        "hive",
        Operands.NOTHING,
        "SQL -q --query; FILE -f --query_file; VARIABLE --var; SCHEMA -d --database; OTHER -i -u -o");
    add(
        "sqlcmd",
        "tsql",
        Operands.NOTHING,
        "SQL -Q -q; FILE -i; VARIABLE -v; DATABASE -d; OTHER -S -U -P -o -h -s -w -l -t -f -m -y -Y");
    add(
        "snowsql",
        "snowflake",
        Operands.NOTHING,
        "SQL -q --query; FILE -f --filename; VARIABLE -D --variable; DATABASE -d --dbname; SCHEMA -s --schemaname; OTHER -a -u -r -w -c -o -h -p");
    add(
        "bq",
        "bigquery",
        Operands.SQL,
        "DATABASE --project_id; SCHEMA --dataset_id; TARGET --destination_table; OTHER --location --format --parameter --label -n --max_rows --time_partitioning_field --time_partitioning_type --clustering_fields --job_id");
    add(
        "trino presto",
        "trino",
        Operands.NOTHING,
        "SQL --execute; FILE -f --file; DATABASE --catalog; SCHEMA --schema");
    add(
        "clickhouse-client",
        "clickhouse",
        Operands.NOTHING,
        "SQL -q --query; FILE --queries-file; SCHEMA -d --database; OTHER -h -u");
    add("duckdb", "duckdb", Operands.SQL, "SQL -c -s; FILE -f -init; OTHER -cmd -separator");
    add("sqlite3", "sqlite", Operands.SQL, "FILE -init; OTHER -cmd -separator");
  }

  /** Finds the name of any client or loader in a script. */
  static final Pattern MENTION =
      Pattern.compile(
          Stream.concat(BY_NAME.keySet().stream(), LOADERS.stream())
              .sorted()
              .map(Pattern::quote)
              .collect(Collectors.joining("|", "\\b(?:", ")\\b")));

  static @Nullable SqlClient named(String program) {
    return BY_NAME.get(program);
  }

  Call call(List<HostString> arguments, @Nullable HostString standardInput, Span site) {
    List<Input> inputs = new ArrayList<>();
    Map<String, HostString> variables = new TreeMap<>();
    Map<Meaning, HostString> choices = new TreeMap<>();
    List<HostString> rest = new ArrayList<>();
    Meaning last = Meaning.OTHER;
    for (int i = 0; i < arguments.size(); i++) {
      HostString argument = arguments.get(i);
      Option option = option(argument);
      // sqlcmd takes several variables after one -v.
      boolean further =
          option == null && last == Meaning.VARIABLE && argument.text().matches("(?s)\\w+=.*");
      if (option == null && !further) {
        last = Meaning.OTHER;
        if (!argument.text().matches("(?s)--?\\w.*")) {
          rest.add(argument);
        }
        continue;
      }
      last = option == null ? last : option.meaning();
      HostString value =
          option == null
              ? argument
              : option.value() != null
                  ? option.value()
                  : ++i < arguments.size() ? arguments.get(i) : HostString.EMPTY;
      int equals = value.text().indexOf('=');
      switch (last) {
        case SQL, FILE -> inputs.add(new Input(value, last == Meaning.FILE));
        case VARIABLE ->
            variables.put(
                value.text().substring(0, Math.max(0, equals)),
                value.slice(equals + 1, value.length()));
        case DATABASE, SCHEMA, TARGET -> choices.put(last, value);
        case OTHER -> {}
      }
    }
    String first = rest.isEmpty() ? "" : rest.get(0).text();
    if (name.equals("bq") && !first.equals("query")) {
      return new Call(
          this,
          List.of(),
          variables,
          choices,
          first.matches("cp|load|extract|mk") ? "bq " + first : null,
          site);
    }
    switch (operands) {
      case NOTHING -> {}
      // An unknown word is more likely options or a login than a database.
      case SCHEMA ->
          rest.stream()
              .filter(one -> one.text().matches("\\w+"))
              .findFirst()
              .ifPresent(schema -> choices.putIfAbsent(Meaning.SCHEMA, schema));
      case SQL -> rest.stream().skip(1).forEach(sql -> inputs.add(new Input(sql, false)));
      case SCRIPT -> {
        List<HostString> script =
            rest.stream().dropWhile(one -> !one.text().startsWith("@")).toList();
        script.stream()
            .limit(1)
            .forEach(file -> inputs.add(new Input(file.slice(1, file.length()), true)));
        IntStream.range(1, script.size())
            .forEach(number -> variables.put(Integer.toString(number), script.get(number)));
      }
    }
    inputs.removeIf(input -> input.file() && input.value().text().matches("-|/dev/stdin"));
    boolean piped =
        standardInput != null
            && standardInput.constant() == null
            && inputs.stream()
                .anyMatch(
                    input -> !input.file() && TAKES_ROWS.matcher(input.value().text()).find());
    if (inputs.isEmpty() && standardInput != null) {
      inputs.add(new Input(standardInput, false));
    }
    return new Call(this, inputs, variables, choices, piped ? "the pipe into " + name : null, site);
  }

  /** An option that takes a value, which is null if it is the next argument. */
  private record Option(Meaning meaning, @Nullable HostString value) {}

  /** {@code --file x}, {@code --file=x}, {@code -fx}, or {@code -qAtf x}. */
  private @Nullable Option option(HostString argument) {
    String text = argument.text();
    String word = StringUtils.substringBefore(text, "=");
    Meaning whole = options.get(word);
    if (whole != null) {
      return new Option(
          whole, word.equals(text) ? null : argument.slice(word.length() + 1, text.length()));
    }
    // What follows mysql's -p is a password, whatever letters it has.
    for (int i = 1;
        text.startsWith("-")
            && operands != Operands.SQL
            && i < text.length()
            && Character.isLetter(text.charAt(i));
        i++) {
      Meaning meaning = options.get("-" + text.charAt(i));
      if (meaning != null) {
        return new Option(
            meaning, i + 1 == text.length() ? null : argument.slice(i + 1, text.length()));
      } else if (text.charAt(i) == 'p') {
        break;
      }
    }
    return null;
  }

  private static void add(String names, String dialects, Operands operands, String options) {
    Map<String, Meaning> meanings = new HashMap<>();
    for (String group : StringUtils.split(options, ';')) {
      String[] words = StringUtils.split(group);
      Stream.of(words).skip(1).forEach(option -> meanings.put(option, Meaning.valueOf(words[0])));
    }
    List<Dialect> known =
        Stream.of(StringUtils.split(dialects))
            .flatMap(dialect -> Dialect.named(dialect).stream())
            .toList();
    Stream.of(StringUtils.split(names))
        .forEach(name -> BY_NAME.put(name, new SqlClient(name, known, operands, meanings)));
  }
}
