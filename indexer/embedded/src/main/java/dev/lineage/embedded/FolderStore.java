package dev.lineage.embedded;

import dev.lineage.neo4j.query.Lookups;
import dev.lineage.neo4j.store.DatabaseException;
import dev.lineage.server.Addresses;
import dev.lineage.server.EmbeddedStore;
import dev.lineage.server.Endpoint;
import dev.lineage.server.explorer.ExplorerSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The store in a home folder: who has it, how to reach it, and starting it when nobody does. */
public final class FolderStore implements EmbeddedStore {
  private static final Duration SERVE_START = Duration.ofSeconds(90);
  private static final Duration POLL = Duration.ofMillis(100);

  /** Another command may hold the lock for this long just to read the store. */
  private static final Duration BRIEF_HOLD = Duration.ofSeconds(5);

  private final Path home;
  private final StoreFiles files;

  /** There while {@code serve} runs: empty during its start, then its Bolt URI and a newline. */
  private final Path announcement;

  /** The HTTP address of the {@code serve} that has announced itself. */
  private final Path webAddress;

  private interface Way<F, T> {
    T from(F found) throws IOException;
  }

  /** How {@link EmbeddedStore#at} finds this module. */
  public static final class Factory implements EmbeddedStore.Provider {
    @Override
    public EmbeddedStore at(Path home) {
      return new FolderStore(home);
    }

    @Override
    public void rehearse(Path scratch) {
      RecordLookups.rehearse(scratch);
      ServedLookups.rehearse();
    }
  }

  private FolderStore(Path home) {
    this.home = home.toAbsolutePath().normalize();
    this.files = new StoreFiles(this.home);
    this.announcement = this.home.resolve("serving");
    this.webAddress = this.home.resolve("serving-http");
  }

  @Override
  public boolean exists() {
    return files.holdDatabase();
  }

  @Override
  public Path passwordFile() {
    return home.resolve("password");
  }

  @Override
  public Endpoint open() {
    return reach(lock -> start(lock, null, null), this::served);
  }

  @Override
  public Lookups lookups() {
    return reach(this::ownLookups, this::servedLookups);
  }

  private Lookups ownLookups(StoreLock lock) throws IOException {
    Optional<Lookups> records =
        files.areAsStopped() ? RecordLookups.open(files.database()) : Optional.empty();
    return records.isPresent()
        ? records.get().onClose(() -> IOUtils.closeQuietly(lock))
        : Lookups.owning(start(lock, null, null).connect());
  }

  private Lookups servedLookups(String boltUri) throws IOException {
    Endpoint endpoint = served(boltUri);
    // An earlier release's `serve` writes no HTTP address, and removes none that a kill left.
    return webAddress.toFile().lastModified() >= announcement.toFile().lastModified()
            && Files.size(webAddress) > 0
        ? new ServedLookups(Files.readString(webAddress), endpoint.password())
        : Lookups.owning(endpoint.connect());
  }

  private Endpoint served(String boltUri) throws IOException {
    return new Endpoint(
        boltUri, PasswordFile.readOrCreate(passwordFile()), () -> {}, files::explain);
  }

  /** Takes the store if it is free, or else the Bolt URI of the server that has it. */
  private <T> T reach(Way<StoreLock, T> own, Way<String, T> served) {
    try {
      createHome();
      for (Duration waited = Duration.ZERO; ; waited = waited.plus(POLL)) {
        Optional<StoreLock> lock = StoreLock.tryAcquire(home);
        if (lock.isPresent()) {
          return own.from(lock.get());
        }
        Optional<String> announced = announced();
        if (announced.isPresent() && announced.get().endsWith("\n")) {
          return served.from(announced.get().strip());
        }
        if (waited.compareTo(announced.isPresent() ? SERVE_START : BRIEF_HOLD) > 0) {
          throw locked();
        }
        LockSupport.parkNanos(POLL.toNanos());
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  @Override
  public void requireFree() {
    try {
      if (Files.isDirectory(home)) {
        StoreLock.tryAcquire(home).orElseThrow(this::locked).close();
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  @Override
  public Endpoint serve(Addresses addresses, ExplorerSite explorer) {
    try {
      createHome();
      return start(StoreLock.tryAcquire(home).orElseThrow(this::locked), addresses, explorer);
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private Endpoint start(
      StoreLock lock, @Nullable Addresses addresses, @Nullable ExplorerSite explorer)
      throws IOException {
    try {
      Files.deleteIfExists(announcement);
      if (addresses != null) {
        Files.createFile(announcement);
      }
      String password = PasswordFile.readOrCreate(passwordFile());
      files.discardUnfinished();
      files.noteRunning();
      Neo4jServer server =
          Neo4jServer.start(files, home.resolve("neo4j.conf"), password, addresses);
      if (explorer != null) {
        server.host(explorer);
      }
      if (addresses != null) {
        Files.writeString(announcement, addresses.boltUri() + "\n");
        Files.writeString(webAddress, addresses.httpUri());
      }
      String uri = addresses == null ? server.loopbackUri() : addresses.boltUri();
      return new Endpoint(uri, password, new Stop(server, lock).alsoAtExit(), files::explain);
    } catch (DatabaseException e) {
      release(lock);
      throw files.explain(e);
    } catch (IOException | RuntimeException e) {
      release(lock);
      throw e;
    }
  }

  private void release(StoreLock lock) throws IOException {
    try (lock) {
      Files.deleteIfExists(announcement);
    }
  }

  private void createHome() throws IOException {
    if (!Files.isDirectory(home)) {
      Files.createDirectories(home);
      Files.writeString(home.resolve(".gitignore"), "*\n");
    }
  }

  private Optional<String> announced() throws IOException {
    try {
      return Optional.of(Files.readString(announcement));
    } catch (NoSuchFileException notServed) {
      return Optional.empty();
    }
  }

  private DatabaseException locked() {
    return new DatabaseException(
        Files.exists(announcement)
            ? "the store in %s is locked: `lineage serve` is already running on it.".formatted(home)
            : ("the store in %s is locked by another lineage command. Wait for it to finish, or"
                    + " keep `lineage serve` running, so that commands can share the store.")
                .formatted(home));
  }

  private DatabaseException unusable(IOException cause) {
    return files.explain(
        new DatabaseException(
            "cannot use %s for the store (%s). Choose another folder with --home or LINEAGE_HOME."
                .formatted(home, cause),
            cause));
  }

  /** Stops the server once, whether the command ends or Ctrl-C ends it. */
  private final class Stop implements Runnable {
    private final Neo4jServer server;
    private final StoreLock lock;
    private boolean stopped;

    Stop(Neo4jServer server, StoreLock lock) {
      this.server = server;
      this.lock = lock;
    }

    Runnable alsoAtExit() {
      Runtime.getRuntime().addShutdownHook(new Thread(this, "lineage-stop"));
      return this;
    }

    @Override
    public synchronized void run() {
      if (stopped) {
        return;
      }
      stopped = true;
      try (lock) {
        try (server) {
          Files.deleteIfExists(announcement);
          Files.deleteIfExists(webAddress);
        }
        if (server.leftNothingToRecover()) {
          files.noteStopped();
        }
      } catch (IOException e) {
        throw unusable(e);
      }
    }
  }
}
