package dev.lineage.frontend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lineage.base.Evidence;
import dev.lineage.engine.FrontEnds;
import dev.lineage.model.AssetKind;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.Node;
import dev.lineage.testing.Facts;
import dev.lineage.testing.FileCases;
import dev.lineage.testing.TestWorkspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases of Dataform, of Python and of the BI models. A case is its files, each after
 * {@code --- path}, and then after {@code =>} all its diagnostics, mappings ({@code ->}) and
 * columns that bear on an exposure ({@code ~>}). What feeds what ({@code >>}) is checked where a
 * case lists any, and so is evidence ({@code @}).
 */
class ProjectCasesTest {
  @TempDir Path folder;

  static Stream<Named<String>> cases() throws IOException {
    List<Named<String>> cases = new ArrayList<>();
    for (String tool : List.of("dataform", "lookml", "powerbi", "python")) {
      FileCases.in(tool + ".txt")
          .forEach(one -> cases.add(Named.of(tool + ": " + one.getName(), one.getPayload())));
    }
    return cases.stream();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesItsEdgesWithExactEvidenceInAnyLineEnding(String written) {
    List<String> expected = FileCases.expected(written);
    for (String ending : List.of("\n", "\r\n")) {
      TestWorkspace workspace = FileCases.write(written, ending, folder);
      Facts facts = workspace.facts();
      assertThat(found(facts, expected))
          .as("with lines that end in %d characters", ending.length())
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(facts.graph().toString()).doesNotContain("hunter2");
      facts
          .graph()
          .edges()
          .map(Edge::evidence)
          .filter(Objects::nonNull)
          .forEach(evidence -> assertIsInItsFile(evidence, workspace));
      assertThat(FrontEnds.inputs(workspace.open())).containsAll(workspace.open().allFiles());
    }
  }

  @Test
  void powerQuerysEdgesPassItsStepsUnderTheirOwnNames() {
    Facts facts =
        TestWorkspace.in(folder)
            .file(
                "m/model.tmdl",
                """
                table Staff
                    column Boss
                        sourceColumn: boss
                    partition Staff = m
                        source =
                            let
                                People = Sql.Database("srv", "dw", [Query="SELECT id, chief, name FROM hr.people"]),
                                Same = People,
                                #"With chiefs" = Table.NestedJoin(Same, {"chief"}, Table.Distinct(Table.SelectRows(People, each [id] > 0)), {"id"}, "c"),
                                Opened = Table.ExpandTableColumn(#"With chiefs", "c", {"name"}, {"boss"})
                            in
                                Opened
                """)
            .facts();
    assertThat(facts.graph().edges().filter(edge -> edge.type() == EdgeType.MAPS_TO))
        .map(edge -> facts.ends(edge) + " " + edge.properties().get("via"))
        .containsExactly("dw.hr.people.name -> powerbi.m.staff.boss [People, With chiefs, Opened]");
    assertThat(facts.graph().toString()).doesNotContainPattern("step\\d");
  }

  private static Set<String> found(Facts facts, List<String> expected) {
    Set<String> exposures =
        facts.graph().assets().stream()
            .filter(asset -> asset.kind() == AssetKind.EXPOSURE)
            .map(Node.Asset::key)
            .collect(Collectors.toSet());
    boolean listsFeeds = expected.stream().anyMatch(line -> line.contains(" >> "));
    Set<String> found = new TreeSet<>(facts.diagnostics());
    for (Edge edge : facts.graph().edges().toList()) {
      String ends = facts.ends(edge) + (edge.basis() == null ? "" : " (inferred)");
      if (edge.type() == EdgeType.MAPS_TO) {
        boolean quoted = expected.stream().anyMatch(line -> line.startsWith(ends + " @ "));
        found.add(quoted ? ends + " @ " + Objects.requireNonNull(edge.evidence()).text() : ends);
      } else if (edge.type() == EdgeType.INFLUENCES && exposures.contains(edge.to())) {
        found.add(ends.replace(" -> ", " ~> "));
      } else if (edge.type() == EdgeType.FEEDS && listsFeeds) {
        found.add(ends.replace(" -> ", " >> "));
      }
    }
    return found;
  }

  private static void assertIsInItsFile(Evidence evidence, TestWorkspace workspace) {
    Evidence.Bytes range = evidence.bytes();
    if (range == null) {
      assertThat(evidence.rendered()).isNotEmpty();
    } else if (!evidence.redacted()) {
      byte[] file = workspace.read(evidence.file()).getBytes(StandardCharsets.UTF_8);
      assertThat(
              new String(file, range.start(), range.end() - range.start(), StandardCharsets.UTF_8))
          .isNotEmpty()
          .isEqualTo(evidence.text());
    }
  }
}
