package dev.lineage.flow.assemble;

/** Counts fingerprints, several for each edge, without the objects that a map would make. */
final class HashCounts {
  private long[] hashes;
  private int[] counts;
  private int size;

  HashCounts(int expected) {
    int capacity = Integer.highestOneBit(expected + 8) * 4;
    hashes = new long[capacity];
    counts = new int[capacity];
  }

  /** How often a hash has now been added. */
  int add(long hash) {
    int slot = slot(hash);
    if (counts[slot] == 0) {
      if (4L * ++size > 3L * hashes.length) {
        grow();
        slot = slot(hash);
      }
      hashes[slot] = hash;
    }
    return ++counts[slot];
  }

  /** Adds a hash, and tells whether it is new. */
  boolean isFirst(long hash) {
    return add(hash) == 1;
  }

  boolean has(long hash) {
    return counts[slot(hash)] > 0;
  }

  private int slot(long hash) {
    int mask = hashes.length - 1;
    int slot = (int) hash & mask;
    while (counts[slot] > 0 && hashes[slot] != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldHashes = hashes;
    int[] oldCounts = counts;
    hashes = new long[2 * oldHashes.length];
    counts = new int[hashes.length];
    for (int i = 0; i < oldHashes.length; i++) {
      if (oldCounts[i] > 0) {
        int slot = slot(oldHashes[i]);
        hashes[slot] = oldHashes[i];
        counts[slot] = oldCounts[i];
      }
    }
  }
}
