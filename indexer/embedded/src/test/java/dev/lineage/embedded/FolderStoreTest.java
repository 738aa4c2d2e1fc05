package dev.lineage.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lineage.base.UsageException;
import dev.lineage.neo4j.store.DatabaseException;
import dev.lineage.server.EmbeddedStore;
import dev.lineage.server.Endpoint;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.exceptions.AuthenticationException;

class FolderStoreTest {
  @TempDir Path folder;

  @Test
  void keepsItsGraphBehindThePasswordInTheFile() throws IOException {
    EmbeddedStore store = EmbeddedStore.at(folder.resolve("a home"));
    assertThat(store.exists()).isFalse();
    String first;
    try (Endpoint endpoint = store.open()) {
      first = endpoint.password();
      assertThat(URI.create(endpoint.uri()).getHost()).isEqualTo("127.0.0.1");
      assertThat(endpoint.toString()).doesNotContain(first);
      assertThat(run(endpoint, first, "CREATE (n:Kept) RETURN count(n)")).isEqualTo(1);
      assertThatThrownBy(() -> run(endpoint, "neo4j", "RETURN 1"))
          .isInstanceOf(AuthenticationException.class);
      assertThatThrownBy(store::open)
          .isInstanceOf(DatabaseException.class)
          .hasMessageContaining("locked by another lineage command");
    }
    assertThat(store.exists()).isTrue();

    Files.delete(store.passwordFile());
    Files.writeString(folder.resolve("a home/serving"), "left by a serve that was killed\n");
    try (Endpoint endpoint = store.open()) {
      assertThat(store.passwordFile()).content().isEqualToIgnoringNewLines(endpoint.password());
      assertThat(run(endpoint, endpoint.password(), "MATCH (n:Kept) RETURN count(n)")).isEqualTo(1);
      assertThatThrownBy(() -> run(endpoint, first, "RETURN 1"))
          .isInstanceOf(AuthenticationException.class);
    }
  }

  /** The launcher hides a rehearsal that fails, and every command is then slower. */
  @Test
  void rehearsesOnAnEmptyStoreWithAnIndex() {
    EmbeddedStore.provider().orElseThrow().rehearse(folder);
    assertThat(folder).isDirectoryRecursivelyContaining("glob:**/index-1");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadThePassword() throws IOException {
    Path file = folder.resolve("password");
    String password = PasswordFile.readOrCreate(file);

    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(PasswordFile.readOrCreate(file)).isEqualTo(password);
    assertThat(PasswordFile.readOrCreate(folder.resolve("other"))).isNotEqualTo(password);
  }

  @Test
  void aFailedStartNamesItsCauseAndReleasesTheStore() throws IOException {
    EmbeddedStore store = EmbeddedStore.at(folder);
    Files.writeString(store.passwordFile(), "short\n");
    assertThatThrownBy(store::open).isInstanceOf(UsageException.class).hasMessageContaining("8");

    Files.delete(store.passwordFile());
    Files.writeString(folder.resolve("neo4j.conf"), "db.transaction.timeout=soon\n");
    assertThatThrownBy(store::open)
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("neo4j.conf")
        .hasMessageContaining("db.transaction.timeout");
  }

  @Test
  void anEmptyPasswordFileIsFilled() throws IOException {
    Path file = Files.createFile(folder.resolve("password"));
    assertThat(PasswordFile.readOrCreate(file))
        .hasSize(24)
        .isEqualTo(Files.readString(file).strip());
  }

  @Test
  void onlyADatabaseThatNeverHeldAnythingIsDiscarded() throws IOException {
    for (String kept :
        List.of(
            "databases/neo4j/neostore.nodestore.db",
            "databases/neo4j/schema/index",
            "transactions/neo4j/neostore.transaction.db.0",
            "databases/moved-aside/neostore")) {
      StoreFiles files = new StoreFiles(Files.createTempDirectory(folder, "home"));
      File data = files.serverHome().resolve("data").toFile();
      File system = new File(data, "databases/system/neostore");
      FileUtils.touch(system);
      FileUtils.writeByteArrayToFile(new File(data, kept), new byte[8_192]);
      files.discardUnfinished();
      assertThat(new File(data, kept)).exists();
      assertThat(system.exists()).as(kept).isEqualTo(kept.contains("neo4j"));
    }
  }

  @Test
  void aHomeThatIsAFileIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("home"), "mine");

    assertThatThrownBy(EmbeddedStore.at(file)::open)
        .isInstanceOf(DatabaseException.class)
        .hasMessageContaining("--home");
    assertThat(file).hasContent("mine");
  }

  private static int run(Endpoint endpoint, String password, String cypher) {
    try (Driver driver =
        GraphDatabase.driver(endpoint.uri(), AuthTokens.basic(Endpoint.USERNAME, password))) {
      return driver.executableQuery(cypher).execute().records().get(0).get(0).asInt();
    }
  }
}
