package dev.lineage.flow.assemble;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HashCountsTest {
  @Test
  void countsAsAMapDoesWhileItGrowsAndSlotsCollide() {
    Random random = new Random(1);
    HashCounts counts = new HashCounts(0);
    Map<Long, Integer> expected = new HashMap<>();
    for (int i = 0; i < 5_000; i++) {
      // Zero is among them, and many differ only in bits that choose no slot.
      long hash = ((long) random.nextInt(40) << 58) - random.nextInt(30);
      assertThat(counts.has(hash)).isEqualTo(expected.containsKey(hash));
      assertThat(counts.add(hash)).isEqualTo(expected.merge(hash, 1, Integer::sum));
    }
  }
}
