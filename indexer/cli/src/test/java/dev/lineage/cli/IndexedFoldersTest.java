package dev.lineage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexedFoldersTest {
  @TempDir Path home;

  @Test
  void keepsTheLastInputsOfEachFolderByItsRealPath() throws IOException {
    Path sales = Files.createDirectory(home.resolve("the sales")).toRealPath();
    Path stock = Files.createDirectory(home.resolve("stock")).toRealPath();
    IndexedFolders indexed = new IndexedFolders(home);
    assertThat(indexed.has(sales, "a1")).isFalse();

    indexed.note(sales, "a1");
    indexed.note(stock, "b1");
    indexed.note(stock.resolve("../the sales"), "a2");
    assertThat(indexed.has(sales, "a1")).isFalse();
    assertThat(indexed.has(sales, "a2")).isTrue();
    assertThat(Files.readAllLines(home.resolve("indexed")))
        .containsExactly("b1 " + stock, "a2 " + sales);
  }

  @Test
  void aNoteThatCannotBeReadOrWrittenCountsAsNone() throws IOException {
    Files.createDirectory(home.resolve("indexed"));
    IndexedFolders indexed = new IndexedFolders(home);
    indexed.note(home, "a1");
    assertThat(indexed.has(home, "a1")).isFalse();
  }
}
