package dev.lineage.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.model.Graph;
import org.junit.jupiter.api.Test;

/** Nothing waits for the warm-up, so a fault in it would only show as a slower start. */
class WarmUpTest {
  @Test
  void tracesAllOfItsSql() {
    Graph graph = WarmUp.run();

    assertThat(graph.diagnostics()).isEmpty();
    assertThat(graph.coverage().percent()).isEqualTo(100);
  }
}
