package dev.lineage.benchmark;

import dev.lineage.benchmark.Processes.Measure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "benchmark/run",
    description = "Times whole runs of ./lineage on generated warehouses, and prints a table.",
    showDefaultValues = true,
    mixinStandardHelpOptions = true,
    sortOptions = false,
    footerHeading = "%nParts:%n",
    footer = {
      "  startup  analyze fixtures/shop, and impact on it with and without a running serve",
      "  analyze  analysis alone, and its peers' if --python or --npm is given",
      "  file     analysis of the same statements in one file",
      "  index    the first index, an unchanged run, and a run after editing one file",
      "  bare     the same graph by a bare UNWIND ... MERGE",
      "  query    impact with and without a running serve, and its query alone when warm",
      "  survey   saved queries that read the whole graph; 36000 statements give a million edges",
      "  python   what 5,000 Python files with no SQL add to an analysis",
      "  logs     analysis of a query log of a million lines, in a 1 GB heap",
      "",
      "This takes long, and runs only if named:",
      "  many     --workspaces of each size, indexed one after another into one store",
      "",
      "This needs PostgreSQL, and runs only if named:",
      "  pull     a pull of 10,000 tables",
      "",
      "These need Chromium and ChromeDriver, and run only if named:",
      "  picture  the explorer's first picture of the largest impact in --mimic",
      "  search   the explorer's search; 36000 statements give a million edges",
      "  fluid    dragging, zooming and selecting in a picture of 2,000 columns"
    })
final class Benchmark implements Callable<Integer> {
  enum Part {
    STARTUP,
    ANALYZE,
    FILE,
    INDEX,
    BARE,
    QUERY,
    SURVEY,
    PYTHON,
    LOGS,
    MANY,
    PICTURE,
    SEARCH,
    PULL,
    FLUID
  }

  private static final long SEED = 1;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      defaultValue = "1000,10000,100000",
      description = "Statements in each warehouse.")
  private List<Integer> sizes;

  @Option(
      names = "--parts",
      split = ",",
      paramLabel = "PART",
      defaultValue = "startup,analyze,file,index,bare,query,survey,python,logs",
      description = "What to measure.")
  private Set<Part> parts;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Report the median of this many runs. Runs that write are made once.")
  private int runs = 3;

  @Option(names = "--workspaces", paramLabel = "N", description = "How many the part many indexes.")
  private int workspaces = 10;

  @Option(
      names = "--heap",
      paramLabel = "SIZE",
      description = "The largest Java heap, if not the launcher's.")
  private String heap;

  @Option(names = "--python", paramLabel = "FILE", description = "A Python that has sqlglot.")
  private Path python;

  @Option(
      names = "--npm",
      paramLabel = "DIR",
      description = "A folder in which npm has installed Polyglot and FlowScope.")
  private Path npm;

  @Option(
      names = "--mimic",
      paramLabel = "DIR",
      description = "MIMIC-IV's PostgreSQL tables and concepts, as a workspace.")
  private Path mimic;

  private Path scratch;
  private Processes processes;
  private Figures figures;
  private Peers peers;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (parts.contains(Part.PICTURE) && mimic == null) {
      System.err.println("The part picture needs --mimic.");
      return 2;
    }
    if (workspaces < 1) {
      System.err.println("--workspaces must be 1 or more.");
      return 2;
    }
    scratch = Files.createTempDirectory("lineage-benchmark");
    processes = new Processes(scratch, heap);
    try {
      // The first run of each kind makes the launcher's class archive, which is not to be timed.
      Path shop = Processes.ROOT.resolve("fixtures/shop");
      processes.once(processes.lineage("analyze", shop));
      if (!Collections.disjoint(parts, List.of(Part.STARTUP, Part.INDEX, Part.QUERY))) {
        index(shop, scratch.resolve("shop"));
      }
      figures = new Figures();
      peers = new Peers(processes, figures, scratch, SEED);
      if (parts.contains(Part.STARTUP)) {
        figures.row("shop", "analyze", analyze(shop).seconds(), 0, "");
        new Latency(processes, figures, runs)
            .measure("shop", scratch.resolve("shop"), List.of("raw.order_items.discount"));
      }
      if (parts.contains(Part.PYTHON)) {
        idlePython();
      }
      if (parts.contains(Part.LOGS)) {
        queryLog();
      }
      if (parts.contains(Part.PICTURE)) {
        index(mimic, scratch.resolve("mimic"));
        new ExplorerSpeed(processes, figures, runs).firstPicture(scratch.resolve("mimic"));
      }
      if (parts.contains(Part.PULL)) {
        PullSpeed.measure(processes, figures, scratch.resolve("pulled"));
      }
      if (parts.contains(Part.FLUID)) {
        new ExplorerSpeed(processes, figures, runs).fluid(scratch);
      }
      if (!Set.of(Part.STARTUP, Part.PYTHON, Part.PICTURE, Part.FLUID, Part.PULL, Part.LOGS)
          .containsAll(parts)) {
        for (int size : sizes) {
          measure(size);
        }
      }
      return 0;
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }

  private void queryLog() throws IOException, InterruptedException {
    Path folder = ServerLog.writeTo(scratch.resolve("logs"), 1_000_000, SEED);
    Processes small = new Processes(scratch, "1g");
    Measure read = small.median(runs, small.lineage("analyze", folder, "--strict"));
    figures.row(
        "1,000,000 lines of log", "analyze", read.seconds(), read.megabytes(), "in a 1 GB heap");
  }

  private void idlePython() throws IOException, InterruptedException {
    Path folder = new Warehouse(100, SEED).writeTo(scratch.resolve("python"));
    double alone = analyze(folder).seconds();
    for (int file = 0; file < 5_000; file++) {
      StringBuilder code =
          new StringBuilder(
              "import os\nfrom app%d import module%d\n".formatted(file % 50, file / 2));
      for (int function = 0; function < 20; function++) {
        code.append(
            """

    def update_%d(items, limit=10):
        'Select the items from a list, and create a copy of each.'
        kept = [dict(item) for item in items if item["size"] < limit]
        return os.path.join("out", f"{len(kept)}.txt")
    """
                .formatted(function));
      }
      Path app = Files.createDirectories(folder.resolve("app" + file % 50));
      Files.writeString(app.resolve("module" + file + ".py"), code);
    }
    Measure with = analyze(folder);
    figures.row(
        "5,000 Python files",
        "analyze",
        with.seconds(),
        with.megabytes(),
        String.format(Locale.ROOT, "%.1f s more than without them", with.seconds() - alone));
  }

  private void measure(int size) throws IOException, InterruptedException {
    String name = String.format(Locale.ROOT, "%,d", size);
    Path folder = Files.createDirectory(scratch.resolve("size-" + size));
    Warehouse warehouse = new Warehouse(size, SEED);
    Path files = warehouse.writeTo(folder.resolve("files"));
    Path home = folder.resolve("home");
    if (parts.contains(Part.ANALYZE)) {
      Measure ours = analyze(files);
      figures.growing(name, "analyze", ours);
      if (python != null) {
        peers.sqlglot(python, name, size, ours);
      }
      if (npm != null) {
        peers.fromNpm(npm, name, size, ours);
      }
    }
    if (parts.contains(Part.FILE)) {
      figures.growing(
          name, "analyze as one file", analyze(warehouse.writeAsOneFile(folder.resolve("one"))));
    }
    Measure first =
        Collections.disjoint(parts, List.of(Part.INDEX, Part.QUERY, Part.SURVEY, Part.SEARCH))
            ? null
            : index(files, home);
    if (parts.contains(Part.INDEX)) {
      figures.growing(name, "first index", first);
      nightly(name, files, home);
    }
    if (parts.contains(Part.QUERY)) {
      new Latency(processes, figures, runs).measure(name, home, Warehouse.rates());
    }
    if (parts.contains(Part.SURVEY)) {
      SurveySpeed.measure(figures, name, home);
    }
    if (parts.contains(Part.SEARCH)) {
      new ExplorerSpeed(processes, figures, runs).search(name, home);
    }
    if (parts.contains(Part.MANY)) {
      new ManyWorkspaces(processes, figures, folder.resolve("many"))
          .measure(workspaces, size, SEED, runs);
    }
    if (parts.contains(Part.BARE)) {
      bare(name, files, folder.resolve("bare"), first);
    }
    PathUtils.deleteDirectory(folder);
  }

  private void nightly(String name, Path files, Path home)
      throws IOException, InterruptedException {
    Measure idle = index(files, home);
    figures.growing(name, "index, nothing changed", idle);
    Warehouse.editOneFile(files);
    Measure edited = index(files, home);
    figures.row(
        name,
        "index, one file changed",
        edited.seconds(),
        edited.megabytes(),
        Figures.times(edited.seconds(), analyze(files).seconds() + idle.seconds())
            + " an analyze plus a run with nothing changed");
  }

  /** Strict, since skipping statements would be a cheap way to be fast. */
  private Measure analyze(Path workspace) throws IOException, InterruptedException {
    return processes.median(
        runs,
        processes.lineage(
            "analyze", workspace, "--fail-under", workspace.startsWith(scratch) ? 100 : 0));
  }

  private Measure index(Path workspace, Path home) throws IOException, InterruptedException {
    return processes.once(processes.lineage("index", workspace, "--home", home));
  }

  private void bare(String name, Path files, Path home, Measure first)
      throws IOException, InterruptedException {
    String[] printed =
        processes.once(processes.java(BareLoad.class, files, home)).output().strip().split(" ", -1);
    double writing = Double.parseDouble(printed[0]);
    double whole = Double.parseDouble(printed[1]);
    figures.row(
        name,
        "bare load, writing alone",
        writing,
        0,
        printed[2] + " nodes, " + printed[3] + " edges");
    figures.row(
        name,
        "bare load, with the store's start and stop",
        whole,
        0,
        first == null
            ? ""
            : "the first index, with its analysis, takes "
                + Figures.times(first.seconds(), whole)
                + " this");
  }
}
