package dev.lineage.sql.ir;

import dev.lineage.base.Lists;
import dev.lineage.base.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dotted name. The sigil of {@code #t}, {@code ##t} and {@code @t} is part of the text.
 *
 * @param link the database link of {@code t@link}
 */
public record Name(List<Identifier> parts, @Nullable String link, Span span) {
  /** In place of a link, it marks a name in a tool's own store. No SQL can spell it. */
  private static final String TOOL = "\0tool";

  public Name(List<Identifier> parts, Span span) {
    this(parts, null, span);
  }

  public static Name of(Identifier only) {
    return new Name(List.of(only), only.span());
  }

  /**
   * A BI dataset or an exposure, in the store of its tool. No default completes it, and it never
   * means a database's table.
   */
  public static Name inTool(String tool, List<String> path, Span span) {
    return new Name(
        Stream.concat(Stream.of(tool), path.stream())
            .map(part -> Identifier.bare(part, span))
            .toList(),
        TOOL,
        span);
  }

  public boolean isInTool() {
    return TOOL.equals(link);
  }

  public Identifier last() {
    return parts.get(parts.size() - 1);
  }

  public int size() {
    return parts.size();
  }

  public String dotted() {
    return parts.size() == 1
        ? parts.get(0).text()
        : String.join(".", Lists.map(parts, Identifier::text));
  }
}
