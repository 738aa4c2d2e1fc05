package dev.lineage.neo4j.index;

import dev.lineage.base.Progress;
import dev.lineage.base.text.Escape;
import dev.lineage.neo4j.store.Database;
import dev.lineage.neo4j.store.DatabaseException;
import dev.lineage.neo4j.store.Schema;
import dev.lineage.neo4j.store.Table;
import dev.lineage.neo4j.store.Transaction;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One run's hold on one workspace, through which all its writes go.
 *
 * <p>The lock is an open transaction, so the server frees it when the run dies. A run that lost its
 * lock and lives on is fenced off by its Run node: the next run marks that interrupted, and every
 * transaction looks at it before it commits. A dry run takes no lock, and only counts.
 */
final class IndexRun implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** Frees the lock of a machine that vanished without closing its connection. */
  private static final Duration LONGEST_HOLD = Duration.ofMinutes(30);

  private final Database database;
  private final String workspace;
  private final Clock clock;
  private final Batcher batcher;
  private final Database.@Nullable Hold lock;
  private final String key = "run://" + UUID.randomUUID();
  private Tally nodes = Tally.ZERO;
  private Tally edges = Tally.ZERO;

  /**
   * When a transaction waits for the others. One that reads nothing of theirs need only commit in
   * turn.
   */
  private enum Turn {
    FIRST,
    LAST
  }

  IndexRun(Database database, String workspace, boolean dry, Clock clock, Progress progress) {
    this.database = database;
    this.workspace = workspace;
    this.clock = clock;
    batcher = new Batcher(progress);
    lock = dry ? null : lock(database, workspace);
  }

  /** One limit covers both waiting and holding, so a short try comes first. */
  private static Database.Hold lock(Database database, String workspace) {
    Function<Duration, Database.Hold> take =
        limit ->
            database
                .hold(IndexCypher.named("lock-workspace"), Map.of("workspace", workspace), limit)
                .orElseThrow(
                    () ->
                        new DatabaseException(
                            "another run is writing the workspace '"
                                + Escape.terminal(workspace)
                                + "'. Try again when it has ended."));
    // A server that has just started can spend the short try on planning the statement, so it
    // first runs it on a lock that nobody else wants.
    Map<String, String> unwanted = Map.of("workspace", UUID.randomUUID().toString());
    database
        .hold(IndexCypher.named("lock-workspace"), unwanted, LONGEST_HOLD)
        .ifPresent(Database.Hold::close);
    take.apply(PATIENCE).close();
    return take.apply(LONGEST_HOLD);
  }

  Database database() {
    return database;
  }

  String workspace() {
    return workspace;
  }

  /** The key of its Run. */
  String key() {
    return key;
  }

  boolean dry() {
    return lock == null;
  }

  synchronized Tally nodes() {
    return nodes;
  }

  synchronized Tally edges() {
    return edges;
  }

  Table read(String statement, Map<String, ?> parameters) {
    return database.read(IndexCypher.named(statement), scoped(parameters));
  }

  void begin(Map<String, ?> properties) {
    mark("begin-run", properties);
  }

  void end(Map<String, ?> properties) {
    mark("end-run", properties);
  }

  private void mark(String statement, Map<String, ?> properties) {
    if (!dry()) {
      database.write(
          transaction -> {
            takeTurn(transaction);
            return transaction.run(
                IndexCypher.named(statement), scoped(Map.of("properties", properties)));
          });
    }
  }

  /** Runs one statement, which may use {@code $workspace}, {@code $run} and {@code $now}. */
  Table write(String statement, Map<String, ?> parameters) {
    return dry()
        ? new Table(List.of(), List.of())
        : fenced(
            Turn.FIRST,
            transaction -> transaction.run(IndexCypher.named(statement), scoped(parameters)));
  }

  /** Builds and applies a patch for each batch of items, each in a transaction of its own. */
  <T> void inBatches(
      String phase,
      List<T> items,
      ToIntFunction<T> weight,
      BiFunction<Transaction, List<T>, Patch> builder) {
    inOrder(new Batcher.Work<>(phase, items, weight, item -> true), builder);
  }

  <T> void inOrder(Batcher.Work<T> work, BiFunction<Transaction, List<T>, Patch> builder) {
    batcher.inOrder(work, batch -> commit(Turn.FIRST, batch, builder));
  }

  /** For groups that only add nodes of their own, and edges to nodes that this run has claimed. */
  <T> void sideBySide(Batcher.Work<T> work, BiFunction<Transaction, List<T>, Patch> builder) {
    batcher.sideBySide(work, batch -> commit(Turn.LAST, batch, builder));
  }

  private <T> void commit(
      Turn turn, List<T> batch, BiFunction<Transaction, List<T>, Patch> builder) {
    Patch patch =
        dry()
            ? database.read(transaction -> builder.apply(transaction, batch))
            : fenced(
                turn,
                transaction -> {
                  Patch built = builder.apply(transaction, batch);
                  built.apply(transaction);
                  return built;
                });
    count(patch);
  }

  private synchronized void count(Patch patch) {
    nodes = nodes.plus(patch.nodes());
    edges = edges.plus(patch.edges());
  }

  private <T> T fenced(Turn turn, Function<Transaction, T> work) {
    return database.write(
        transaction -> {
          if (turn == Turn.FIRST) {
            fence(transaction);
          }
          T result = work.apply(transaction);
          if (turn == Turn.LAST) {
            fence(transaction);
          }
          return result;
        });
  }

  private void fence(Transaction transaction) {
    if (!"running".equals(takeTurn(transaction).get("status"))) {
      throw new DatabaseException(
          "a later run has taken over the workspace '"
              + Escape.terminal(workspace)
              + "', so this one has stopped.");
    }
  }

  private Table.Row takeTurn(Transaction transaction) {
    return transaction
        .run(IndexCypher.named("take-turn"), Map.of("run", key))
        .first()
        .filter(row -> Long.valueOf(Schema.FORMAT).equals(row.get("format")))
        .orElseThrow(
            () ->
                new DatabaseException(
                    "the graph's storage format changed during the run, so it has stopped."));
  }

  private Map<String, Object> scoped(Map<String, ?> parameters) {
    Map<String, Object> all = new HashMap<>(parameters);
    all.putAll(Map.of("workspace", workspace, "run", key, "now", clock.instant().toString()));
    return all;
  }

  @Override
  public void close() {
    if (lock != null) {
      lock.close();
    }
  }
}
