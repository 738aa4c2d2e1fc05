package dev.lineage.neo4j.index;

import dev.lineage.base.Workers;
import dev.lineage.model.FileFacts;
import dev.lineage.model.Graph;
import dev.lineage.neo4j.store.Transaction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes what files say: their operations, metrics, diagnostics and edges. */
final class FileNodes {
  /** A guess at the nodes and edges of a file or an operation that has yet to be read. */
  private static final int USUAL_SIZE = 200;

  private final IndexRun run;
  private final Ledger ledger;
  private final StaleFacts stale;
  private final Graph graph;
  private final Map<String, FileFacts> files = new HashMap<>();
  private final Map<String, String> digests = new HashMap<>();
  private final Map<String, Label> labels = new HashMap<>();
  private final Set<String> held = ConcurrentHashMap.newKeySet();
  private final FilePatch.Kept kept = new FilePatch.Kept(held, ConcurrentHashMap.newKeySet());
  private final Map<String, FileRecord> records = new HashMap<>();

  FileNodes(IndexRun run, Ledger ledger, Graph graph, StaleFacts stale) {
    this.run = run;
    this.ledger = ledger;
    this.stale = stale;
    this.graph = graph;
    List<String> all = Workers.map(graph.files(), FileNodes::digest);
    for (int i = 0; i < all.size(); i++) {
      FileFacts file = graph.files().get(i);
      files.put(file.file().key(), file);
      digests.put(file.file().key(), all.get(i));
    }
    graph.nodes().forEach(node -> labels.put(node.key(), Label.of(node)));
  }

  /** Writes the files that differ, and removes those that are gone. */
  Tally write(boolean everything) {
    Map<String, String> stored = ledger.digests(Ledger.Kind.FILE);
    List<String> present = graph.files().stream().map(file -> file.file().key()).toList();
    List<String> changed =
        present.stream()
            .filter(key -> everything || !Objects.equals(digests.get(key), stored.get(key)))
            .toList();
    List<String> gone = stored.keySet().stream().filter(key -> !files.containsKey(key)).toList();
    List<String> touched = Stream.concat(changed.stream(), gone.stream()).toList();
    readRecords(touched.stream().filter(stored::containsKey).toList());
    Batcher.Work<FilePart> work =
        new Batcher.Work<>(
            "Writing files",
            touched.stream()
                .flatMap(key -> FilePart.of(key, files.get(key), records.get(key)).stream())
                .toList(),
            FilePart::weight,
            FilePart::isLast);
    if (!everything && touched.stream().noneMatch(stored::containsKey)) {
      run.sideBySide(work, (transaction, batch) -> patch(transaction, batch, false));
    } else {
      run.inOrder(work, (transaction, batch) -> patch(transaction, batch, everything));
    }
    long added = changed.stream().filter(key -> !stored.containsKey(key)).count();
    return new Tally(added, changed.size() - added, gone.size());
  }

  /** The keys of the nodes that stale facts touch. Known once the files are written. */
  Set<String> held() {
    return held;
  }

  /** Removes what bears this workspace's name, though no file accounts for it. */
  void sweep() {
    Map<String, Object> workspace = Map.of("workspace", run.workspace());
    Predicate<String> stray = key -> !labels.containsKey(key) && !held.contains(key);
    List<String> operations =
        run.read("read-edge-operations", workspace).stream()
            .map(row -> row.text("operation"))
            .filter(key -> key.isEmpty() || stray.test(key))
            .toList();
    run.inBatches("Sweeping edges", operations, key -> USUAL_SIZE, this::sweepEdges);
    for (Label label : Label.OF_FILES) {
      List<String> keys =
          run.database().read(IndexCypher.named("read-stray-nodes", label), workspace).stream()
              .map(row -> String.valueOf(row.get("key")))
              .filter(stray)
              .toList();
      run.inBatches(
          "Sweeping nodes",
          keys,
          key -> 1,
          (transaction, batch) ->
              new FilePatch(
                      transaction,
                      run.workspace(),
                      labels,
                      stale,
                      kept,
                      List.of(FilePart.gone("", label, batch)))
                  .build(true));
    }
  }

  private Patch sweepEdges(Transaction transaction, List<String> operations) {
    Patch patch = new Patch();
    transaction
        .run(
            IndexCypher.named("read-stray-edges"),
            Map.of("workspace", run.workspace(), "operations", operations))
        .stream()
        .forEach(row -> patch.removeEdge(row.text("id")));
    return patch;
  }

  private void readRecords(List<String> keys) {
    for (List<String> batch : IndexCypher.batches(keys, key -> 1)) {
      records.putAll(
          run.database()
              .read(
                  transaction ->
                      ledger.read(transaction, Ledger.Kind.FILE, batch, FileRecord.class)));
    }
  }

  private Patch patch(Transaction transaction, List<FilePart> batch, boolean thorough) {
    Patch patch =
        new FilePatch(transaction, run.workspace(), labels, stale, kept, batch).build(thorough);
    for (FilePart part : batch) {
      if (part.isLast()) {
        finish(patch, part.file());
      }
    }
    // A batch that ends within a file holds no other.
    if (batch.get(0).isFirst() && !batch.get(batch.size() - 1).isLast()) {
      leaveUnfinished(patch, batch.get(0).file());
    }
    return patch;
  }

  /** A file with stale facts is looked at by every run, since the cause may lie in another. */
  private void finish(Patch patch, String key) {
    FileFacts file = files.get(key);
    if (file == null) {
      ledger.delete(patch, Ledger.Kind.FILE, key);
      return;
    }
    FileRecord record = record(file, held::contains);
    boolean settled =
        record.nodes().values().stream().flatMap(List::stream).noneMatch(held::contains);
    String digest = settled ? Objects.requireNonNull(digests.get(key)) : Ledger.UNSETTLED;
    ledger.put(patch, Ledger.Kind.FILE, key, digest, record);
  }

  /** Should the run die, the next one finds the file's old nodes and its new, and looks at all. */
  private void leaveUnfinished(Patch patch, String key) {
    FileFacts file = files.get(key);
    FileRecord record = file == null ? records.get(key) : record(file, old -> true);
    ledger.put(patch, Ledger.Kind.FILE, key, Ledger.UNSETTLED, Objects.requireNonNull(record));
  }

  /** Tonight's nodes of a file, and those of its others that stay. */
  private FileRecord record(FileFacts file, Predicate<String> stays) {
    Map<Label, List<String>> nodes = new EnumMap<>(Label.class);
    BiConsumer<Label, String> add =
        (label, key) -> nodes.computeIfAbsent(label, unused -> new ArrayList<>()).add(key);
    file.nodes().forEach(node -> add.accept(Label.of(node), node.key()));
    FileRecord old = records.get(file.file().key());
    if (old != null) {
      old.nodes()
          .forEach(
              (label, keys) ->
                  keys.stream()
                      .filter(key -> stays.test(key) && !labels.containsKey(key))
                      .forEach(key -> add.accept(label, key)));
    }
    return new FileRecord(file.file().path(), nodes, stale.failures(file.file().key()));
  }

  private static String digest(FileFacts file) {
    Digest digest = new Digest();
    file.nodes().forEach(node -> digest.add(node.key(), node.properties()));
    file.edges()
        .forEach(edge -> digest.add(edge.key(), edge.properties()).add(edge.from()).add(edge.to()));
    file.routines().forEach(digest::add);
    return digest.hex();
  }
}
