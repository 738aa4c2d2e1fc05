package dev.lineage.cli;

import dev.lineage.base.SourceText;
import dev.lineage.base.UsageException;
import dev.lineage.neo4j.query.Lookups;
import dev.lineage.neo4j.store.Database;
import dev.lineage.server.EmbeddedStore;
import dev.lineage.server.Endpoint;
import dev.lineage.workspace.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which Neo4j a command uses, as a mixin. Closing the database stops a server started for it. */
final class DatabaseOptions {
  @Option(
      names = "--uri",
      paramLabel = "URI",
      description =
          "A Neo4j server, such as neo4j://host:7687. Default: NEO4J_URI, else the embedded store.")
  private @Nullable String uri;

  @Option(
      names = "--username",
      paramLabel = "NAME",
      description = "The server's user. Default: NEO4J_USERNAME, else neo4j.")
  private @Nullable String username;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "A file that holds the server's password. Default: NEO4J_PASSWORD.")
  private @Nullable Path passwordFile;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description =
          "The server's database. Default: NEO4J_DATABASE, else the user's home database.")
  private @Nullable String database;

  @Mixin private HomeOption home = new HomeOption();

  Path home() {
    return home.path();
  }

  boolean isEmbedded() {
    return given(uri, "NEO4J_URI").isEmpty();
  }

  /** Whether the embedded store is meant, and has yet to be made. */
  boolean isNewStore() {
    return isEmbedded() && !store().exists();
  }

  /** The named server; else a running {@code serve}; else the embedded store, made if need be. */
  Database open() {
    return given(uri, "NEO4J_URI").map(this::server).orElseGet(() -> store().open().connect());
  }

  /** As {@link #open}, for readers: an empty new store would answer that nothing is affected. */
  Database openExisting() {
    requireExisting();
    return open();
  }

  /** As {@link #openExisting}, for a command that needs no Cypher of its own, and so no server. */
  Lookups lookups() {
    requireExisting();
    return given(uri, "NEO4J_URI")
        .map(address -> Lookups.owning(server(address)))
        .orElseGet(() -> store().lookups());
  }

  private void requireExisting() {
    if (isNewStore()) {
      throw new UsageException(
          ("nothing has been indexed in %s. Run `lineage index DIR` first, or name another store"
                  + " with --home or --uri.")
              .formatted(home().toAbsolutePath().normalize()));
    }
  }

  /** As {@link #open}, for a dry run: where there is no store yet, none is left behind. */
  Database openOrScratch() {
    if (!isNewStore()) {
      return open();
    }
    try {
      Path scratch = Files.createTempDirectory("lineage");
      return EmbeddedStore.at(scratch)
          .open()
          .connect()
          .onClose(() -> FileUtils.deleteQuietly(scratch.toFile()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server that {@code serve} is to use. It takes NEO4J_URI only if it has none of its own. */
  Optional<String> servedUri() {
    return EmbeddedStore.provider().isPresent()
        ? Optional.ofNullable(uri)
        : given(uri, "NEO4J_URI");
  }

  @Nullable String databaseName() {
    return given(database, "NEO4J_DATABASE").orElse(null);
  }

  boolean hasPassword() {
    return password() != null;
  }

  EmbeddedStore store() {
    // Left unused, these would hide that the command went to a store that the user did not mean.
    if (username != null || passwordFile != null || database != null) {
      throw new UsageException(
          "--username, --password-file and --database need --uri or NEO4J_URI");
    }
    return EmbeddedStore.at(home());
  }

  private Database server(String address) {
    return Database.connect(
        address,
        given(username, "NEO4J_USERNAME").orElse(Endpoint.USERNAME),
        password(),
        databaseName());
  }

  private @Nullable String password() {
    if (passwordFile == null) {
      return Environment.variable("NEO4J_PASSWORD").orElse(null);
    }
    SourceText file =
        TextFile.require(passwordFile, passwordFile.toString(), StandardCharsets.UTF_8);
    return file.text().lines().findFirst().orElse("");
  }

  private static Optional<String> given(@Nullable String option, String variable) {
    return Optional.ofNullable(option).or(() -> Environment.variable(variable));
  }
}
