package dev.lineage.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs and measures whole processes, as a user's shell would see them. */
final class Processes {
  static final Path ROOT = Path.of(System.getProperty("lineage.root", "../.."));

  private final Path log;

  /**
   * Null leaves the launcher as users have it: given any option, it first tries whether Java
   * starts.
   */
  private final String heap;

  /**
   * One finished process.
   *
   * @param megabytes its peak resident memory; 0 where the system does not tell
   */
  record Measure(double seconds, long megabytes, String output) {}

  Processes(Path scratch, String heap) {
    this.log = scratch.resolve("errors.log");
    this.heap = heap == null ? null : "-Xmx" + heap;
  }

  ProcessBuilder lineage(Object... arguments) {
    return command(ROOT.resolve("lineage"), arguments);
  }

  /** A class of the benchmark in a Java of its own, set up as the launcher does for indexing. */
  ProcessBuilder java(Class<?> main, Object... arguments) {
    ProcessBuilder builder =
        command(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            heap == null ? "-XX:MaxRAMPercentage=60" : heap,
            "-XX:+UseParallelGC",
            "-XX:MetaspaceSize=256m",
            "-XX:InitialRAMPercentage=5",
            "-XX:NewRatio=8",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseTransparentHugePages",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dlineage.root=" + ROOT,
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
    return builder;
  }

  ProcessBuilder command(Path program, Object... arguments) {
    List<String> words = new ArrayList<>(List.of(program.toString()));
    Stream.of(arguments).map(String::valueOf).forEach(words::add);
    ProcessBuilder builder = new ProcessBuilder(words).redirectError(log.toFile());
    builder.environment().remove("NEO4J_URI");
    if (heap != null) {
      builder.environment().merge("LINEAGE_OPTS", heap, (theirs, ours) -> ours + " " + theirs);
    }
    return builder;
  }

  /** The run of median time. */
  Measure median(int runs, ProcessBuilder command) throws IOException, InterruptedException {
    List<Measure> measures = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      measures.add(once(command));
    }
    measures.sort(Comparator.comparingDouble(Measure::seconds));
    return measures.get(runs / 2);
  }

  Measure once(ProcessBuilder command) throws IOException, InterruptedException {
    Path output = log.resolveSibling("output.log");
    long start = System.nanoTime();
    Process process = command.redirectOutput(output.toFile()).start();
    long kilobytes = 0;
    while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
      kilobytes = Math.max(kilobytes, peakKilobytes(process));
    }
    double seconds = secondsSince(start);
    if (process.exitValue() != 0) {
      throw failure(command);
    }
    return new Measure(seconds, kilobytes / 1024, Files.readString(output));
  }

  IOException failure(ProcessBuilder command) throws IOException {
    return new IOException(command.command() + " failed: " + Files.readString(log));
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  private static long peakKilobytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException endedOrNotLinux) {
      return 0;
    }
  }
}
