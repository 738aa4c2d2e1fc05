package dev.lineage.benchmark;

import dev.lineage.benchmark.Processes.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/** Fills one store with warehouses that share their hub tables, and then times a night on it. */
final class ManyWorkspaces {
  private final Processes processes;
  private final Figures figures;
  private final Path folder;
  private final Path home;

  ManyWorkspaces(Processes processes, Figures figures, Path folder) {
    this.processes = processes;
    this.figures = figures;
    this.folder = folder;
    home = folder.resolve("home");
  }

  void measure(int count, int size, long seed, int runs) throws IOException, InterruptedException {
    for (int number = 1; number <= count; number++) {
      new Warehouse(size, seed + number, "_" + number).writeTo(files(number));
      index(number, name(number, size), "first index of the last");
    }
    String all = name(count, size);
    index(1, all, "index of the first, nothing changed");
    Warehouse.editOneFile(files(1));
    index(1, all, "index of the first, one file changed");
    String column = Warehouse.rates().get(0);
    Measure impact =
        processes.median(
            runs, processes.lineage("impact", column, "--home", home, "--format", "csv"));
    figures.row(
        all,
        "impact with no server",
        impact.seconds(),
        impact.megabytes(),
        String.format(Locale.ROOT, "%s, %,d rows", column, impact.output().lines().count() - 1));
  }

  private void index(int number, String name, String what)
      throws IOException, InterruptedException {
    Measure run =
        processes.once(
            processes.lineage("index", files(number), "--home", home, "--fail-under", 100));
    figures.row(
        name,
        what,
        run.seconds(),
        run.megabytes(),
        String.format(Locale.ROOT, "%,d MB on disk", PathUtils.sizeOfDirectory(home) >> 20));
  }

  private Path files(int number) {
    return folder.resolve("workspace-" + number);
  }

  private static String name(int count, int size) {
    return String.format(Locale.ROOT, "%d of %,d", count, size);
  }
}
