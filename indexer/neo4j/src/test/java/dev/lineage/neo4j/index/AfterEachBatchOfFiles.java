package dev.lineage.neo4j.index;

import dev.lineage.base.Progress;
import dev.lineage.neo4j.store.Database;
import java.time.Clock;

/** Does something each time that a run has committed files, on the thread that wrote them. */
final class AfterEachBatchOfFiles implements Progress {
  private final Runnable action;
  private volatile boolean inFiles;

  private AfterEachBatchOfFiles(Runnable action) {
    this.action = action;
  }

  static Indexer indexer(Database database, Runnable action) {
    return new Indexer(database, new AfterEachBatchOfFiles(action), Clock.systemUTC());
  }

  @Override
  public void begin(String phase, long total) {
    inFiles = phase.equals("Writing files");
  }

  @Override
  public void step(long count) {
    if (inFiles) {
      action.run();
    }
  }
}
