package dev.lineage.embedded;

import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.LongSupplier;
import org.eclipse.collections.api.set.ImmutableSet;
import org.neo4j.configuration.Config;
import org.neo4j.internal.id.IdGenerator;
import org.neo4j.internal.id.IdSlotDistribution;
import org.neo4j.internal.id.IdType;
import org.neo4j.internal.id.ScanOnOpenReadOnlyIdGeneratorFactory;
import org.neo4j.internal.recordstorage.RecordIdType;
import org.neo4j.io.pagecache.PageCache;
import org.neo4j.io.pagecache.context.CursorContextFactory;

/**
 * Spares a reader the search for the last record of a large file, which goes through up to 32 MB of
 * reserved space. {@link StoreRecords} reaches these records only by id, and never scans them.
 */
final class UnscannedIds extends ScanOnOpenReadOnlyIdGeneratorFactory {
  private static final Set<IdType> LARGE =
      Set.of(
          RecordIdType.NODE,
          RecordIdType.RELATIONSHIP,
          RecordIdType.PROPERTY,
          RecordIdType.STRING_BLOCK,
          RecordIdType.ARRAY_BLOCK);

  @Override
  public IdGenerator open(
      PageCache pages,
      Path file,
      IdType type,
      LongSupplier highId,
      long maxId,
      boolean readOnly,
      Config config,
      CursorContextFactory contexts,
      ImmutableSet<OpenOption> options,
      IdSlotDistribution slots) {
    LongSupplier bound = LARGE.contains(type) ? () -> maxId : highId;
    return super.open(pages, file, type, bound, maxId, readOnly, config, contexts, options, slots);
  }
}
