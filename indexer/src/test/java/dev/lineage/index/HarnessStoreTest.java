package dev.lineage.index;

import dev.lineage.store.Database;
import dev.lineage.store.TestNeo4j;

class HarnessStoreTest extends StoreSuite {
  @Override
  Database database() {
    return TestNeo4j.database();
  }
}
