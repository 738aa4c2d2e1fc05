package dev.lineage.output.advice;

import dev.lineage.model.Graph;
import dev.lineage.model.Node;
import dev.lineage.model.Omissions;
import dev.lineage.model.OperationKind;
import java.util.List;

/** The vars that bring in a project whose models are mostly off until someone asks for them. */
public final class Switches {
  /** A var that enables less of the disabled models than this is left to the user. */
  private static final double LEAST_SHARE = 0.05;

  private Switches() {}

  /**
   * Each as {@code name: true}. There are none if most models are enabled: the rest are then taken
   * to be off on purpose. Turning a var off is not proposed, as that mostly swaps models for
   * others.
   */
  public static List<String> worthSetting(Graph graph) {
    Omissions omissions = graph.omissions();
    if (omissions.disabled() == 0) {
      return List.of();
    }
    long enabled =
        graph.files().stream()
            .filter(file -> !file.file().language().equals("csv"))
            .flatMap(file -> file.operations().stream())
            .map(Node.Operation::kind)
            .filter(OperationKind.MODEL::equals)
            .count();
    return omissions.disabled() <= enabled
        ? List.of()
        : omissions.enablers().stream()
            .filter(enabler -> enabler.count() >= LEAST_SHARE * omissions.disabled())
            .map(Omissions.Tally::name)
            .filter(setting -> setting.matches("[A-Za-z_][\\w.-]*: true"))
            .toList();
  }
}
