package dev.lineage.semantic.outline;

import dev.lineage.base.Problem;
import dev.lineage.frontend.Script;
import java.util.List;
import java.util.Map;

/**
 * A file laid out.
 *
 * @param plans what runs outside any routine
 * @param steps every statement in order, routines' and dynamic SQL's too
 * @param specifications by a package's name in lower case, the variables and cursors that its
 *     specification declares
 * @param problems those of the file as a whole
 */
public record Outline(
    Place top,
    String language,
    List<Plan> plans,
    List<Body> bodies,
    List<Step> steps,
    Map<String, List<Step>> specifications,
    List<Problem> problems) {

  public static Outline of(Script script, Runners runners) {
    return new ScriptLayout(script, runners).outline();
  }
}
