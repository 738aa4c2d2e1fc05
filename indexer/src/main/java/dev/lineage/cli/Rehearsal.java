package dev.lineage.cli;

import dev.lineage.embedded.Addresses;
import dev.lineage.embedded.EmbeddedStore;
import dev.lineage.embedded.Endpoint;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;

/**
 * Runs the common commands on the demo workspace, so that the launcher can record the classes that
 * they load and share them between later starts.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** Takes the demo workspace and, to rehearse the store as well, a scratch home. */
  public static void main(String[] arguments) {
    String demo = arguments[0];
    run("analyze", demo);
    run("analyze", demo, "--format", "json");
    if (arguments.length > 1) {
      rehearseStore(demo, arguments[1]);
    }
    System.exit(0);
  }

  private static void rehearseStore(String demo, String home) {
    try (Endpoint unused =
        new EmbeddedStore(Path.of(home)).serve(Addresses.reserve(Addresses.LOOPBACK, 0, 0))) {
      run("index", demo, "--home", home);
      run("impact", "raw.orders", "--home", home);
    }
  }

  private static void run(String... arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Main.run(nowhere, nowhere, arguments);
  }
}
