package dev.lineage.cli;

import dev.lineage.query.DefiningSql;
import dev.lineage.query.Listing;
import dev.lineage.store.Database;
import dev.lineage.text.Escape;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "show",
    description = "Print the SQL that defines an asset, or a column with its expression marked.",
    footerHeading = "%nExamples:%n",
    footer = {"  lineage show mart.orders", "  lineage show mart.orders.total --format json"})
final class ShowCommand implements Runnable {
  /** What is printed. */
  enum Format {
    TEXT,
    JSON,
    CSV
  }

  private static final List<String> COLUMNS =
      List.of(
          "qualifiedName",
          "workspace",
          "file",
          "startLine",
          "endLine",
          "evidence",
          "rendered",
          "statement");

  @Parameters(
      paramLabel = "NAME",
      description =
          "An asset or column, in any letter case: its whole name, an end of it that is unique, its dbt name or its key.")
  private String name;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), or json or csv with a row for each expression.")
  private Format format = Format.TEXT;

  @Mixin private DatabaseOptions databases;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    List<DefiningSql> found;
    try (Database database = databases.openExisting()) {
      found = DefiningSql.of(database, name);
    }
    PrintWriter out = spec.commandLine().getOut();
    if (format == Format.TEXT) {
      for (int i = 0; i < found.size(); i++) {
        if (i > 0) {
          out.println();
        }
        Listing.print(found.get(i), out, ShowCommand::emphasized);
      }
    } else {
      Rows.print(
          out,
          format == Format.JSON ? Rows.Format.JSON : Rows.Format.CSV,
          COLUMNS,
          found.stream().flatMap(ShowCommand::rows).toList());
    }
    if (found.isEmpty()) {
      spec.commandLine()
          .getErr()
          .println(
              "No statement in the graph defines "
                  + Escape.terminal(name)
                  + ". It is a source, or is written by something that was not indexed.");
    }
  }

  private static String emphasized(String text) {
    return Ansi.AUTO.enabled() ? Ansi.Style.reverse.on() + text + Ansi.Style.reset.on() : text;
  }

  private static Stream<List<@Nullable Object>> rows(DefiningSql sql) {
    return (sql.expressions().isEmpty() ? Stream.of(sql.statement()) : sql.expressions().stream())
        .map(
            part ->
                Arrays.asList(
                    sql.qualifiedName(),
                    sql.workspace(),
                    part.file(),
                    part.startLine(),
                    part.endLine(),
                    part.text(),
                    part.rendered(),
                    sql.statement().text()));
  }
}
