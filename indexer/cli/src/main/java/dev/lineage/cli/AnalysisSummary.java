package dev.lineage.cli;

import dev.lineage.base.Evidence;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Workers;
import dev.lineage.base.text.Escape;
import dev.lineage.base.text.Words;
import dev.lineage.engine.Enrichment;
import dev.lineage.model.Coverage;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.FileFacts;
import dev.lineage.model.Graph;
import dev.lineage.model.Node;
import dev.lineage.model.Omissions;
import dev.lineage.model.Terms;
import dev.lineage.output.advice.Remedies;
import dev.lineage.output.export.CoverageJson;
import dev.lineage.workspace.Workspace;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What commands tell people about an analysis: its problems, and its coverage. */
final class AnalysisSummary {
  /** How many diagnostics are printed unless all are asked for. */
  static final int USUAL_LIMIT = 10;

  private static final int MOST_ENABLERS = 3;

  /** From this share of failed statements on, a wrong dialect is the likely cause. */
  private static final double MANY_FAILED = 0.1;

  /** A message gives the cause, and then, after a full stop or a semicolon, what to do. */
  private static final Pattern CAUSE_END =
      Pattern.compile("(?<=[.?]) (?=[A-Z])|(?<=[^ ]); (?=[a-z])");

  private AnalysisSummary() {}

  /** Prints the problems on {@code err}, then the coverage on {@code out}. */
  static void print(
      PrintWriter out, PrintWriter err, Path folder, Workspace workspace, Graph graph) {
    diagnostics(err, folder, graph, USUAL_LIMIT);
    advice(err, folder, workspace, graph);
    coverage(out, graph);
  }

  /** Prints the gravest diagnostics as a compiler would, and counts the rest by code. */
  static void diagnostics(PrintWriter err, Path folder, Graph graph, int limit) {
    List<Node.Diagnostic> all =
        graph
            .diagnostics()
            .sorted(Comparator.comparing(diagnostic -> diagnostic.code().severity()))
            .toList();
    Map<String, String> dialects = new HashMap<>();
    graph.files().forEach(file -> dialects.put(file.file().path(), file.file().dialect()));
    all.stream()
        .limit(limit)
        .forEach(one -> diagnostic(err, folder, one, dialects.get(one.evidence().file())));
    if (all.size() > limit) {
      Map<String, Long> rest =
          all.stream()
              .skip(limit)
              .collect(
                  Collectors.groupingBy(
                      one -> one.code().id(), LinkedHashMap::new, Collectors.counting()));
      String counts =
          rest.entrySet().stream()
              .map(code -> code.getValue() + " " + code.getKey())
              .collect(Collectors.joining(", "));
      err.println("Not shown: " + counts + ".");
      err.println("To see them all: lineage analyze --all-diagnostics " + argument(folder));
      err.println();
    }
  }

  /** Points out what looks like a fault of the configuration. */
  static void advice(PrintWriter err, Path folder, Workspace workspace, Graph graph) {
    Enrichment.idleSettings(workspace, graph)
        .forEach(idle -> err.println("warning: " + Escape.terminal(idle)));
    Coverage coverage = graph.coverage();
    Path project = workspace.dbtProjects().isEmpty() ? enclosingDbtProject(folder) : null;
    if (project != null) {
      err.println(
          "warning: this folder is inside a dbt project, and ref() is resolved only from the folder"
              + " of dbt_project.yml: "
              + argument(project));
    } else if (graph.files().isEmpty()) {
      err.println(
          "warning: found no SQL files in "
              + shown(folder)
              + ". Check the folder, and any `include` or `exclude`.");
    } else if (coverage.failed() > 1
        && coverage.failed() >= MANY_FAILED * (coverage.total() - coverage.skipped())) {
      err.println(
          "Many statements failed. To find the dialect that reads each folder best: lineage init "
              + argument(folder)
              + (Workspace.configFile(folder).isPresent() ? " --dry-run" : ""));
    }
  }

  /** A folder with a configuration of its own is meant to be a workspace. */
  private static @Nullable Path enclosingDbtProject(Path folder) {
    Path above = folder.toAbsolutePath().normalize().getParent();
    while (above != null && !Files.isRegularFile(above.resolve("dbt_project.yml"))) {
      above = above.getParent();
    }
    return Workspace.configFile(folder).isPresent() ? null : above;
  }

  static void coverage(PrintWriter out, Graph graph) {
    coverage(out, graph.workspace(), graph.files().size(), graph.coverage(), graph.omissions());
    long mappings =
        Workers.map(graph.files(), AnalysisSummary::mappings).stream()
            .mapToLong(Long::longValue)
            .sum();
    out.println(
        "  Lineage   "
            + String.join(
                ", ",
                Words.count(graph.assets().size(), "asset"),
                Words.count(graph.columns().size(), "column"),
                Words.count(graph.routines().size(), "routine"),
                Words.count(mappings, "column mapping")));
    String lead = "  Next      ";
    for (String remedy : Remedies.of(graph)) {
      out.println(lead + Escape.terminal(remedy));
      lead = " ".repeat(lead.length());
    }
    out.flush();
  }

  private static long mappings(FileFacts file) {
    long mappings = 0;
    for (Edge edge : file.edges()) {
      mappings += edge.type() == EdgeType.MAPS_TO ? 1 : 0;
    }
    return mappings;
  }

  static void coverage(
      PrintWriter out, String workspace, int files, Coverage coverage, Omissions omissions) {
    out.println(
        Escape.terminal(workspace)
            + ": "
            + Words.count(files, "file")
            + ", "
            + Words.count(coverage.total(), "statement"));
    out.println(
        String.format(
            Locale.ROOT,
            "  Coverage  %s (%,d parsed, %,d partial, %,d failed, %,d skipped)",
            share(coverage, omissions),
            coverage.parsed(),
            coverage.partial(),
            coverage.failed(),
            coverage.skipped()));
    if (omissions.unread() > 0) {
      out.println(
          "  Unread    "
              + Words.count(omissions.unread(), "file")
              + " that may hold SQL"
              + tallies(": ", omissions.languages(), "%2$,d %1$s"));
    }
    if (omissions.disabled() > 0) {
      out.println(
          "  Disabled  "
              + Words.count(omissions.disabled(), "model")
              + tallies(
                  ". Under `dbt.vars` in lineage.yml, ",
                  omissions.enablers().stream().limit(MOST_ENABLERS).toList(),
                  "`%s` would enable %,d"));
    }
  }

  private static String share(Coverage coverage, Omissions omissions) {
    if (coverage.total() == coverage.skipped()) {
      return "nothing to trace";
    }
    String percent = String.format(Locale.ROOT, "%.1f%%", CoverageJson.percent(coverage));
    return omissions.unread() + omissions.disabled() > 0 ? percent + " of what was read" : percent;
  }

  private static String tallies(String lead, List<Omissions.Tally> tallies, String format) {
    return tallies.isEmpty()
        ? ""
        : tallies.stream()
            .map(
                one -> String.format(Locale.ROOT, format, Escape.terminal(one.name()), one.count()))
            .collect(Collectors.joining(", ", lead, ""));
  }

  private static void diagnostic(
      PrintWriter err, Path folder, Node.Diagnostic diagnostic, @Nullable String dialect) {
    Evidence evidence = diagnostic.evidence();
    String[] sentences = CAUSE_END.split(Escape.terminal(diagnostic.message()), 2);
    String place =
        shown(folder).replaceFirst("^\\.$", "").replaceFirst("(?<=[^/])$", "/")
            + Escape.terminal(evidence.place());
    err.println(
        place
            + ": "
            + Terms.of(diagnostic.code().severity())
            + ": "
            + sentences[0]
            + " ["
            + diagnostic.code().id()
            + "]");
    String line = diagnostic.sourceLine();
    String margin = " ".repeat(Integer.toString(evidence.startLine()).length() + 3);
    if (!line.isBlank()) {
      String before =
          printable(
              line.substring(0, Math.max(0, Math.min(diagnostic.column() - 1, line.length()))));
      err.println("  " + evidence.startLine() + " | " + printable(line));
      err.println(margin + "| " + " ".repeat(before.codePointCount(0, before.length())) + "^");
    }
    if (sentences.length > 1) {
      err.println(margin + "= hint: " + sentences[1]);
    } else if (diagnostic.code() == ProblemCode.SYNTAX_ERROR && dialect != null) {
      err.println(
          margin
              + "= hint: This file was read as "
              + dialect
              + ". If it is another dialect, set `dialect` in lineage.yml.");
    }
    err.println();
  }

  private static String printable(String sourceLine) {
    return Escape.terminal(sourceLine.replace("\t", "    "));
  }

  /** A folder as it is typed in a command that is suggested. */
  static String argument(Path folder) {
    String path = shown(folder);
    return path.matches("[\\w./\\\\:+-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private static String shown(Path folder) {
    return Escape.terminal(folder.toString());
  }
}
