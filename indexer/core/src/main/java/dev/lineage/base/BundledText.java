package dev.lineage.base;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The text files that ship in Lineage's jars. */
public final class BundledText {
  private BundledText() {}

  /** A path with no leading slash is in the package of the class. */
  public static String read(Class<?> beside, String path) {
    try (InputStream in = beside.getResourceAsStream(path)) {
      return new String(Objects.requireNonNull(in, path).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
