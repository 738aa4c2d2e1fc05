package dev.lineage.embedded;

import static org.neo4j.io.pagecache.context.CursorContext.NULL_CONTEXT;
import static org.neo4j.io.pagecache.context.CursorContextFactory.NULL_CONTEXT_FACTORY;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.common.EntityType;
import org.neo4j.configuration.Config;
import org.neo4j.dbms.database.readonly.DatabaseReadOnlyChecker;
import org.neo4j.graphdb.Direction;
import org.neo4j.index.internal.gbptree.RecoveryCleanupWorkCollector;
import org.neo4j.internal.id.DefaultIdGeneratorFactory;
import org.neo4j.internal.kernel.api.IndexQueryConstraints;
import org.neo4j.internal.kernel.api.InternalIndexState;
import org.neo4j.internal.kernel.api.PropertyIndexQuery;
import org.neo4j.internal.kernel.api.QueryContext;
import org.neo4j.internal.kernel.api.exceptions.schema.IndexNotApplicableKernelException;
import org.neo4j.internal.recordstorage.RecordStorageIndexingBehaviour;
import org.neo4j.internal.recordstorage.RecordStorageReader;
import org.neo4j.internal.recordstorage.SchemaRuleAccess;
import org.neo4j.internal.recordstorage.StoreTokens;
import org.neo4j.internal.schema.IndexDescriptor;
import org.neo4j.internal.schema.IndexPrototype;
import org.neo4j.internal.schema.IndexType;
import org.neo4j.internal.schema.SchemaDescriptors;
import org.neo4j.io.IOUtils;
import org.neo4j.io.fs.DefaultFileSystemAbstraction;
import org.neo4j.io.fs.FileSystemAbstraction;
import org.neo4j.io.layout.recordstorage.RecordDatabaseLayout;
import org.neo4j.io.pagecache.PageCache;
import org.neo4j.io.pagecache.impl.SingleFilePageSwapperFactory;
import org.neo4j.io.pagecache.impl.muninn.MuninnPageCache;
import org.neo4j.io.pagecache.tracing.FileFlushEvent;
import org.neo4j.io.pagecache.tracing.PageCacheTracer;
import org.neo4j.kernel.api.index.IndexAccessor;
import org.neo4j.kernel.api.index.IndexDirectoryStructure;
import org.neo4j.kernel.api.index.IndexProvider;
import org.neo4j.kernel.api.index.ValueIndexReader;
import org.neo4j.kernel.impl.api.index.IndexSamplingConfig;
import org.neo4j.kernel.impl.index.schema.DatabaseIndexContext;
import org.neo4j.kernel.impl.index.schema.IndexUsageTracking;
import org.neo4j.kernel.impl.index.schema.NodeValueIterator;
import org.neo4j.kernel.impl.index.schema.RangeIndexProvider;
import org.neo4j.kernel.impl.scheduler.JobSchedulerFactory;
import org.neo4j.kernel.impl.store.NeoStores;
import org.neo4j.kernel.impl.store.StoreFactory;
import org.neo4j.kernel.impl.store.cursor.CachedStoreCursors;
import org.neo4j.kernel.impl.transaction.log.LogTailLogVersionsMetadata;
import org.neo4j.logging.NullLogProvider;
import org.neo4j.memory.EmptyMemoryTracker;
import org.neo4j.memory.MemoryTracker;
import org.neo4j.storageengine.api.PropertySelection;
import org.neo4j.storageengine.api.RelationshipSelection;
import org.neo4j.storageengine.api.StorageEntityCursor;
import org.neo4j.storageengine.api.StorageNodeCursor;
import org.neo4j.storageengine.api.StoragePropertyCursor;
import org.neo4j.storageengine.api.StorageRelationshipTraversalCursor;
import org.neo4j.storageengine.api.cursor.StoreCursors;
import org.neo4j.token.TokenHolders;
import org.neo4j.values.ElementIdMapper;
import org.neo4j.values.storable.ArrayValue;
import org.neo4j.values.storable.IntegralValue;
import org.neo4j.values.storable.Value;
import org.neo4j.values.storable.Values;

/**
 * The nodes and edges of a stopped database, read from its files by Neo4j's storage layer alone. It
 * writes nothing, and is for one thread.
 */
final class StoreRecords implements AutoCloseable {
  record StoredNode(long id, List<String> labels, Map<String, Object> properties) {
    boolean is(String label) {
      return labels.contains(label);
    }

    @Nullable Object get(String property) {
      return properties.get(property);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof StoredNode node && id == node.id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(id);
    }
  }

  /** An edge, with the node at its far end. */
  record StoredEdge(String type, Map<String, Object> properties, StoredNode far) {}

  /** 256 MiB at most, taken as it is needed. */
  private static final int PAGES = 1 << 15;

  private static final MemoryTracker UNTRACKED = EmptyMemoryTracker.INSTANCE;

  private final Deque<AutoCloseable> opened;
  private final NeoStores stores;
  private final TokenHolders tokens;
  private final IndexProvider indexProvider;
  private final StorageNodeCursor nodeCursor;
  private final StorageRelationshipTraversalCursor edgeCursor;
  private final StoragePropertyCursor propertyCursor;
  private final Map<List<String>, IndexDescriptor> indexes = new HashMap<>();
  private final Map<List<String>, ValueIndexReader> indexReaders = new HashMap<>();
  private final Map<Long, StoredNode> nodes = new HashMap<>();

  static StoreRecords open(Path database) {
    return open(database, false);
  }

  /** Makes the files of an empty database, with one index that stands for all that are named. */
  static StoreRecords empty(Path scratch, List<List<String>> indexNames) {
    IndexDescriptor index;
    try (StoreRecords made = open(scratch, true)) {
      index =
          IndexPrototype.forSchema(
                  SchemaDescriptors.forLabel(0, 0), made.indexProvider.getProviderDescriptor())
              .withName("empty")
              .materialise(1);
      made.accessor(index, false).force(FileFlushEvent.NULL, NULL_CONTEXT);
    }
    StoreRecords store = open(scratch);
    indexNames.forEach(name -> store.indexes.put(name, index));
    return store;
  }

  private static StoreRecords open(Path database, boolean create) {
    Deque<AutoCloseable> opened = new ArrayDeque<>();
    try {
      return new StoreRecords(database, create, opened);
    } catch (RuntimeException e) {
      IOUtils.closeAllSilently(opened);
      throw e;
    }
  }

  private StoreRecords(Path database, boolean create, Deque<AutoCloseable> opened) {
    this.opened = opened;
    Config config = Config.defaults();
    FileSystemAbstraction files = kept(new DefaultFileSystemAbstraction());
    PageCache pages =
        kept(
            new MuninnPageCache(
                new SingleFilePageSwapperFactory(files, PageCacheTracer.NULL, UNTRACKED),
                kept(JobSchedulerFactory.createInitialisedScheduler()),
                MuninnPageCache.config(PAGES).disableEvictionThread()));
    stores =
        kept(
            new StoreFactory(
                    RecordDatabaseLayout.ofFlat(database),
                    config,
                    create
                        ? new DefaultIdGeneratorFactory(
                            files,
                            RecoveryCleanupWorkCollector.immediate(),
                            PageCacheTracer.NULL,
                            "")
                        : new UnscannedIds(),
                    pages,
                    PageCacheTracer.NULL,
                    files,
                    NullLogProvider.getInstance(),
                    NULL_CONTEXT_FACTORY,
                    !create,
                    LogTailLogVersionsMetadata.EMPTY_LOG_TAIL)
                .openAllNeoStores());
    StoreCursors cursors = kept(new CachedStoreCursors(stores, NULL_CONTEXT));
    tokens = StoreTokens.readOnlyTokenHolders(stores, cursors, UNTRACKED);
    RecordStorageReader reader = new RecordStorageReader(stores);
    nodeCursor = kept(reader.allocateNodeCursor(NULL_CONTEXT, cursors, UNTRACKED));
    edgeCursor = kept(reader.allocateRelationshipTraversalCursor(NULL_CONTEXT, cursors, UNTRACKED));
    propertyCursor = kept(reader.allocatePropertyCursor(NULL_CONTEXT, cursors, UNTRACKED));
    indexProvider =
        new RangeIndexProvider(
            DatabaseIndexContext.builder(
                    pages, files, NULL_CONTEXT_FACTORY, PageCacheTracer.NULL, "")
                .withReadOnlyChecker(
                    create
                        ? DatabaseReadOnlyChecker.writable()
                        : DatabaseReadOnlyChecker.readOnly())
                .build(),
            IndexDirectoryStructure.directoriesByProvider(database),
            RecoveryCleanupWorkCollector.ignore(),
            config);
    SchemaRuleAccess.getSchemaRuleAccess(stores.getSchemaStore(), tokens)
        .indexesGetAll(cursors, UNTRACKED)
        .forEachRemaining(this::note);
  }

  private <T extends AutoCloseable> T kept(T part) {
    opened.push(part);
    return part;
  }

  private void note(IndexDescriptor index) {
    int[] properties = index.schema().getPropertyIds();
    if (index.getIndexType() == IndexType.RANGE
        && index.schema().entityType() == EntityType.NODE
        && properties.length == 1) {
      indexes.put(
          List.of(
              tokens.labelGetName(index.schema().getLabelId()),
              tokens.propertyKeyGetName(properties[0])),
          index);
    }
  }

  boolean isIndexed(String label, String property) {
    IndexDescriptor index = indexes.get(List.of(label, property));
    return index != null
        && indexProvider.getInitialState(index, NULL_CONTEXT, stores.getOpenOptions())
            == InternalIndexState.ONLINE;
  }

  /** The nodes in which an indexed property has this value. */
  Stream<StoredNode> find(String label, String property, String value) {
    return seek(label, property, PropertyIndexQuery.exact(tokens.propertyForName(property), value))
        .mapToObj(this::node);
  }

  Stream<StoredNode> keysStartingWith(String label, String start) {
    PropertyIndexQuery query =
        PropertyIndexQuery.stringPrefix(tokens.propertyForName("key"), Values.stringValue(start));
    return seek(label, "key", query).mapToObj(this::node);
  }

  /** Each node of a label that has a key, with these properties alone. */
  Stream<StoredNode> all(String label, String... properties) {
    PropertySelection some =
        PropertySelection.selection(
            Stream.of(properties)
                .mapToInt(tokens::propertyForName)
                .filter(id -> id >= 0)
                .toArray());
    return seek(label, "key", PropertyIndexQuery.allEntries()).mapToObj(id -> read(id, some));
  }

  private LongStream seek(String label, String property, PropertyIndexQuery query) {
    LongStream.Builder found = LongStream.builder();
    try (NodeValueIterator ids = new NodeValueIterator()) {
      indexReaders
          .computeIfAbsent(List.of(label, property), this::openIndex)
          .query(ids, QueryContext.NULL_CONTEXT, IndexQueryConstraints.unconstrained(), query);
      while (ids.hasNext()) {
        found.add(ids.next());
      }
    } catch (IndexNotApplicableKernelException e) {
      throw new IllegalStateException(e);
    }
    return found.build();
  }

  private ValueIndexReader openIndex(List<String> name) {
    return kept(
        accessor(Objects.requireNonNull(indexes.get(name)), true)
            .newValueReader(IndexUsageTracking.NO_USAGE_TRACKING));
  }

  private IndexAccessor accessor(IndexDescriptor index, boolean readOnly) {
    var behaviour =
        new RecordStorageIndexingBehaviour(
            stores.getNodeStore().getRecordsPerPage(),
            stores.getRelationshipStore().getRecordsPerPage());
    try {
      return kept(
          indexProvider.getOnlineAccessor(
              indexProvider.completeConfiguration(index, behaviour),
              new IndexSamplingConfig(0, 0, false),
              tokens,
              ElementIdMapper.PLACEHOLDER,
              stores.getOpenOptions(),
              readOnly,
              behaviour));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<StoredEdge> edges(StoredNode near, Direction direction, Collection<String> types) {
    record Link(int type, Map<String, Object> properties, long far) {}
    int[] known =
        types.stream().mapToInt(tokens::relationshipForName).filter(id -> id >= 0).toArray();
    List<Link> links = new ArrayList<>();
    nodeCursor.single(near.id());
    if (known.length > 0 && nodeCursor.next()) {
      nodeCursor.relationships(edgeCursor, RelationshipSelection.selection(known, direction));
      while (edgeCursor.next()) {
        links.add(
            new Link(
                edgeCursor.type(),
                properties(edgeCursor, PropertySelection.ALL_PROPERTIES),
                edgeCursor.neighbourNodeReference()));
      }
    }
    return links.stream()
        .map(
            link ->
                new StoredEdge(
                    tokens.relationshipTypeGetName(link.type()),
                    link.properties(),
                    node(link.far())))
        .toList();
  }

  private StoredNode node(long id) {
    return nodes.computeIfAbsent(id, unused -> read(id, PropertySelection.ALL_PROPERTIES));
  }

  private StoredNode read(long id, PropertySelection selection) {
    nodeCursor.single(id);
    if (!nodeCursor.next()) {
      throw new IllegalStateException("the store lacks node " + id);
    }
    List<String> labels = IntStream.of(nodeCursor.labels()).mapToObj(tokens::labelGetName).toList();
    return new StoredNode(id, labels, properties(nodeCursor, selection));
  }

  private Map<String, Object> properties(StorageEntityCursor entity, PropertySelection selection) {
    Map<String, Object> properties = new HashMap<>();
    entity.properties(propertyCursor, selection);
    while (propertyCursor.next()) {
      properties.put(
          tokens.propertyKeyGetName(propertyCursor.propertyKey()),
          plain(propertyCursor.propertyValue()));
    }
    return properties;
  }

  /** As the driver gives it: the store keeps a small number in fewer bytes. */
  private static Object plain(Value value) {
    if (value instanceof ArrayValue array) {
      List<Object> items = new ArrayList<>();
      array.forEach(item -> items.add(plain((Value) item)));
      return items;
    }
    return value instanceof IntegralValue number ? (Object) number.longValue() : value.asObject();
  }

  @Override
  public void close() {
    IOUtils.closeAllUnchecked(opened);
  }
}
