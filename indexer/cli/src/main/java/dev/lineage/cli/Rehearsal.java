package dev.lineage.cli;

import dev.lineage.base.Progress;
import dev.lineage.engine.Analyzer;
import dev.lineage.engine.WarmUp;
import dev.lineage.model.Graph;
import dev.lineage.model.GraphIndex;
import dev.lineage.output.walk.WalkTree;
import dev.lineage.server.EmbeddedStore;
import dev.lineage.traverse.Direction;
import dev.lineage.traverse.GraphReader;
import dev.lineage.traverse.InMemoryGraphReader;
import dev.lineage.traverse.Walk;
import dev.lineage.workspace.Overrides;
import dev.lineage.workspace.Workspace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * Runs the common commands on the demo workspace, so that the launcher can record the classes that
 * they load and share them between later starts. It leaves out the server, whose classes take a
 * minute to record.
 */
final class Rehearsal {
  private static final PrintWriter NOWHERE = new PrintWriter(Writer.nullWriter());

  private Rehearsal() {}

  /** Takes the demo workspace. */
  public static void main(String[] arguments) throws IOException {
    run("analyze", arguments[0]);
    run("analyze", arguments[0], "--format", "json");
    run("query");
    WarmUp.run();
    rehearseWalks(Path.of(arguments[0]));
    rehearseInScratchFolder();
    rehearseDriver();
    System.exit(0);
  }

  private static void rehearseWalks(Path demo) {
    Graph graph = Analyzer.analyze(Workspace.open(demo, Overrides.NONE), Progress.NONE);
    GraphReader reader = new InMemoryGraphReader(new GraphIndex(graph));
    for (Direction direction : Direction.values()) {
      Walk.Options options = new Walk.Options(direction, null, 0, false, false, false);
      Walk walk = Walk.from(reader, "mart.orders.total", options);
      walk.gaps(reader);
      WalkTree.print(walk, false, NOWHERE);
      WalkRows.print(walk, false, Rows.Format.TABLE, NOWHERE);
    }
  }

  private static void rehearseInScratchFolder() throws IOException {
    Path scratch = Files.createTempDirectory("lineage");
    try {
      EmbeddedStore.provider().ifPresent(provider -> provider.rehearse(scratch));
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  /** The driver loads most of itself in greeting a socket of our own, which hangs up. */
  private static void rehearseDriver() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUp(socket)).start();
      run("impact", "orders", "--uri", "bolt://localhost:" + socket.getLocalPort());
    }
  }

  private static void hangUp(ServerSocket socket) {
    try {
      socket.accept().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(String... arguments) {
    Main.run(NOWHERE, NOWHERE, arguments);
  }
}
