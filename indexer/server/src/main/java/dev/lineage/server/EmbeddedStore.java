package dev.lineage.server;

import dev.lineage.base.UsageException;
import dev.lineage.neo4j.query.Lookups;
import dev.lineage.server.explorer.ExplorerSite;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;

/** The graph in a home folder, with a Neo4j server that Lineage runs for itself. */
public interface EmbeddedStore {
  /** A service that the full archive has, and the client archive lacks. */
  interface Provider {
    EmbeddedStore at(Path home);

    /** Loads the classes that answer lookups, on an empty store that it makes in this folder. */
    void rehearse(Path scratch);
  }

  /** Touches no file yet. Refuses in the edition that has no server. */
  static EmbeddedStore at(Path home) {
    return provider()
        .orElseThrow(
            () ->
                new UsageException(
                    "this edition has no embedded store. Name a Neo4j server with --uri or"
                        + " NEO4J_URI, or install the full archive."))
        .at(home);
  }

  /** Empty in the edition that has no server. */
  static Optional<Provider> provider() {
    return ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).findFirst();
  }

  boolean exists();

  Path passwordFile();

  /** The running {@code serve}, or else a server of this process's own on a free loopback port. */
  Endpoint open();

  /**
   * The quickest way to read the graph. It starts a server only if the last did not stop cleanly.
   */
  Lookups lookups();

  /** Refuses if another process has the store, which says more than that its ports are taken. */
  void requireFree();

  /** Starts the server with the explorer and Neo4j Browser, and lets other commands find it. */
  Endpoint serve(Addresses addresses, ExplorerSite explorer);
}
