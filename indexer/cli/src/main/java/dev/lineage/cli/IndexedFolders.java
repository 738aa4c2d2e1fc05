package dev.lineage.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A home's note of the folders that were indexed into its store: a line for each, with the digest
 * of its inputs, a space and its real path. It tells before the server starts how much work a run
 * is likely to have. Only the graph decides what is written, so a wrong note costs just time.
 */
record IndexedFolders(Path home) {
  boolean has(Path folder, @Nullable String inputs) {
    return lines().contains(inputs + ending(folder));
  }

  void note(Path folder, @Nullable String inputs) {
    if (has(folder, inputs)) {
      return;
    }
    String ending = ending(folder);
    Stream<String> others = lines().stream().filter(line -> !line.endsWith(ending));
    try {
      Files.write(file(), Stream.concat(others, Stream.of(inputs + ending)).toList());
    } catch (IOException unwritable) {
      // The next run does without.
    }
  }

  private List<String> lines() {
    try {
      return Files.readAllLines(file());
    } catch (IOException noneOrDamaged) {
      return List.of();
    }
  }

  private Path file() {
    return home.resolve("indexed");
  }

  private static String ending(Path folder) {
    try {
      return " " + folder.toRealPath();
    } catch (IOException gone) {
      return " " + folder;
    }
  }
}
