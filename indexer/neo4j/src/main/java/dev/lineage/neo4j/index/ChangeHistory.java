package dev.lineage.neo4j.index;

import dev.lineage.base.Workers;
import dev.lineage.model.Graph;
import dev.lineage.neo4j.store.Transaction;
import dev.lineage.output.diff.Change;
import dev.lineage.output.diff.Changes;
import dev.lineage.output.diff.Meaning;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records how a workspace's meaning changed since its last run, and forgets old runs. */
final class ChangeHistory {
  private static final List<String> RUN_PROPERTIES =
      List.of(
          "key workspace startedAt finishedAt status error commit version full parsed partial skipped failed total coverage files unread disabled filesWritten filesRemoved staleOperations changes"
              .split(" "));
  private static final List<String> CHANGE_PROPERTIES =
      List.of(
          "key workspace at kind subject qualifiedName lookup node asset before after file startLine"
              .split(" "));

  /** A guess at how many nodes an asset's meaning weighs as much as. */
  private static final int WEIGHT = 10;

  private final IndexRun run;

  ChangeHistory(IndexRun run) {
    this.run = run;
  }

  /**
   * What differs from the stored meaning.
   *
   * @param subjects the keys of the assets that changed, came or went, in order
   * @param after tonight's meaning of those that did not go
   */
  record Difference(List<String> subjects, Map<String, Meaning.Asset> after) {}

  /** Asks nothing of the database, so any thread may work it out. */
  static Difference difference(Ledger ledger, Graph graph, StaleFacts stale) {
    Map<String, String> stored = ledger.digests(Ledger.Kind.MEANING);
    Set<String> subjects = new TreeSet<>(stored.keySet());
    Map<String, Meaning.Asset> after = new TreeMap<>();
    List<Meaning.Asset> assets = Meaning.of(graph).assets();
    List<String> digests = Workers.map(assets, ChangeHistory::digest);
    for (int i = 0; i < assets.size(); i++) {
      Meaning.Asset asset = assets.get(i);
      if (digests.get(i).equals(stored.get(asset.key())) || stale.obscures(asset.key())) {
        subjects.remove(asset.key());
      } else {
        subjects.add(asset.key());
        after.put(asset.key(), asset);
      }
    }
    subjects.removeIf(stale::obscures);
    return new Difference(List.copyOf(subjects), after);
  }

  /**
   * Stores tonight's meaning. An asset's changes are written in the same transaction as its new
   * meaning, so a killed run neither loses nor repeats them.
   *
   * @param first whether there is no finished run to compare with
   */
  List<Change> record(Ledger ledger, Difference difference, boolean first) {
    List<String> subjects = difference.subjects();
    Map<String, Meaning.Asset> after = difference.after();
    List<Change> changes = first ? List.of() : compare(ledger, subjects, after);
    Map<String, List<Change>> byAsset =
        changes.stream().collect(Collectors.groupingBy(Change::asset));
    run.inBatches(
        "Recording history",
        subjects,
        subject -> WEIGHT + byAsset.getOrDefault(subject, List.of()).size(),
        (transaction, batch) -> {
          Patch patch = new Patch();
          for (String subject : batch) {
            Meaning.Asset asset = after.get(subject);
            if (asset == null) {
              ledger.delete(patch, Ledger.Kind.MEANING, subject);
            } else {
              ledger.put(patch, Ledger.Kind.MEANING, subject, digest(asset), asset);
            }
          }
          write(
              transaction,
              batch.stream()
                  .flatMap(subject -> rows(byAsset.getOrDefault(subject, List.of())))
                  .toList());
          return patch;
        });
    return changes;
  }

  /** Deletes the runs that started before a time, or all but this one, with their changes. */
  void expire(@Nullable Instant before) {
    expire("expire-changes", CHANGE_PROPERTIES, before);
    expire("expire-runs", RUN_PROPERTIES, before);
  }

  private void expire(String statement, List<String> properties, @Nullable Instant before) {
    Map<String, Object> parameters =
        Map.of(
            "all",
            before == null,
            "before",
            Objects.requireNonNullElse(before, Instant.EPOCH).toString(),
            "properties",
            properties,
            "limit",
            IndexCypher.BATCH);
    long deleted;
    do {
      deleted =
          run.write(statement, parameters).stream().mapToLong(row -> row.number("deleted")).sum();
    } while (deleted == IndexCypher.BATCH);
  }

  /** An asset whose stored meaning is damaged has nothing to be compared with. */
  private List<Change> compare(
      Ledger ledger, List<String> subjects, Map<String, Meaning.Asset> after) {
    Map<String, Meaning.Asset> before = new TreeMap<>();
    for (List<String> batch : IndexCypher.batches(subjects, subject -> WEIGHT)) {
      before.putAll(
          run.database()
              .read(
                  transaction ->
                      ledger.read(transaction, Ledger.Kind.MEANING, batch, Meaning.Asset.class)));
    }
    Set<String> recorded = ledger.digests(Ledger.Kind.MEANING).keySet();
    List<Meaning.Asset> comparable =
        after.values().stream()
            .filter(asset -> before.containsKey(asset.key()) || !recorded.contains(asset.key()))
            .toList();
    return Changes.between(new Meaning(List.copyOf(before.values())), new Meaning(comparable));
  }

  private void write(Transaction transaction, List<Map<String, Object>> rows) {
    if (!rows.isEmpty() && !run.dry()) {
      transaction.run(IndexCypher.named("record-changes"), Map.of("run", run.key(), "rows", rows));
    }
  }

  private Stream<Map<String, Object>> rows(List<Change> ofOneAsset) {
    return IntStream.range(0, ofOneAsset.size())
        .mapToObj(
            i -> {
              Change change = ofOneAsset.get(i);
              Map<String, Object> row = new HashMap<>(change.properties());
              row.put(
                  "key",
                  String.format(
                      Locale.ROOT,
                      "%s/%s/%06d",
                      run.key(),
                      new Digest().add(change.asset()).hex(),
                      i));
              row.put("lookup", change.qualifiedName().toLowerCase(Locale.ROOT));
              row.putAll(
                  Map.of(
                      "workspace", run.workspace(), "node", change.key(), "asset", change.asset()));
              return row;
            });
  }

  /** Places count too, so that what is removed later is quoted as and where it last stood. */
  private static String digest(Meaning.Asset asset) {
    Digest digest = new Digest().add(asset.digest());
    Stream.of(
            Stream.of(asset.kind()),
            asset.writes().stream(),
            asset.filters().stream(),
            asset.columns().stream().flatMap(column -> column.expressions().stream()))
        .flatMap(terms -> terms.map(Meaning.Term::quote))
        .forEach(
            quote -> digest.add(quote.text()).add(String.valueOf(quote.file())).add(quote.line()));
    return digest.hex();
  }
}
