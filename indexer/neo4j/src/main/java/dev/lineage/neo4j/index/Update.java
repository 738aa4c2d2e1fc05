package dev.lineage.neo4j.index;

import dev.lineage.base.UsageException;
import dev.lineage.base.text.Escape;
import dev.lineage.base.text.Words;
import dev.lineage.model.Graph;
import dev.lineage.output.diff.Change;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The writes that bring one workspace's stored facts into line with its graph, in their order. */
final class Update {
  private final IndexRun run;
  private final Graph graph;
  private final Ledger ledger;
  private final StaleFacts stale;
  private @Nullable CompletableFuture<ChangeHistory.Difference> difference;

  /** Reads what it needs to know, and writes nothing yet. */
  Update(IndexRun run, IndexSource source) {
    this.run = run;
    source.start();
    ledger = new Ledger(run.database(), run.workspace());
    graph = source.graph();
    stale = new StaleFacts(run.database(), ledger, graph);
  }

  /** A failed checkout or a missing mount looks like the deletion of most files. */
  void refuseShrinking() {
    Set<String> vanished = new HashSet<>(ledger.digests(Ledger.Kind.FILE).keySet());
    int before = vanished.size();
    graph.files().forEach(file -> vanished.remove(file.file().key()));
    if (vanished.size() * 2 > before) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "%,d of the %s of '%s' have vanished, so the graph was left as it was. Check the folder, or give --allow-shrink if that is meant.",
              vanished.size(),
              Words.count(before, "file"),
              Escape.terminal(run.workspace())));
    }
  }

  /** Returns the tally of files. */
  Tally writeFacts(boolean everything) {
    SharedNodes shared = new SharedNodes(run, ledger, graph, stale);
    FileNodes files = new FileNodes(run, ledger, graph, stale);
    shared.grow(everything);
    // While the server writes, a core is free. In a first run all differs, and is too much to hold.
    if (difference == null && !ledger.digests(Ledger.Kind.MEANING).isEmpty()) {
      difference = CompletableFuture.supplyAsync(this::findDifference);
    }
    Tally tally = files.write(everything);
    if (everything) {
      files.sweep();
    }
    shared.prune(files.held());
    return tally;
  }

  List<Change> writeHistory(boolean first) {
    return new ChangeHistory(run)
        .record(ledger, difference == null ? findDifference() : difference.join(), first);
  }

  private ChangeHistory.Difference findDifference() {
    return ChangeHistory.difference(ledger, graph, stale);
  }

  Contents contents() {
    return Contents.of(graph, stale.count());
  }
}
