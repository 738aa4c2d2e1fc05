package dev.lineage.sql.dialect;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * All that is particular to one dialect, read from the resource {@code ID.yml} in this package. The
 * file's keys are these components, each {@link Vocabulary} in camel case, and {@code like}, which
 * names a profile to start from in place of {@code common.yml}.
 *
 * @param syntax by their ordinals, the traits that {@link Syntax#in} finds; likewise semantics
 * @param quotes the two marks around a name that needs quotes
 * @param defaultSchema the schema that the engine uses when none is chosen, in lower case, or empty
 * @param firstValuesColumn what the engine calls the first column of VALUES, or empty
 * @param dbtAdapters the adapter's name, and then those whose macros it falls back on
 */
public record Profile(
    BitSet syntax,
    BitSet semantics,
    Map<Vocabulary, Set<String>> words,
    String quotes,
    String defaultSchema,
    String firstValuesColumn,
    List<String> dbtAdapters,
    TypeNames types,
    Map<String, List<ResultType>> returns,
    Map<String, ShapeRule> shapes) {

  public String quoted(String name) {
    String closer = quotes.substring(1);
    return quotes.charAt(0) + name.replace(closer, closer + closer) + closer;
  }

  /** What the engine calls a column of VALUES, counted from 0; empty if it has no name. */
  public String valuesColumn(int index) {
    return firstValuesColumn.isEmpty()
        ? ""
        : StringUtils.chop(firstValuesColumn)
            + (firstValuesColumn.endsWith("0") ? index : index + 1);
  }

  public List<ResultType> returns(String function) {
    return returns.getOrDefault(function, List.of());
  }

  public ShapeRule shape(String function) {
    return shapes.getOrDefault(function, ShapeRule.NONE);
  }
}
