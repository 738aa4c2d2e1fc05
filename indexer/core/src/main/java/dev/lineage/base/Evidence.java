package dev.lineage.base;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's own text that proves a fact, with its place. There is some for every edge, so where it
 * can it points into its file's text and holds no copy.
 */
public final class Evidence {
  /** Offsets in the file's text as UTF-8 without a byte order mark, the end exclusive. */
  public record Bytes(int start, int end) {}

  private static final int NO_BYTE = -1;

  private final String file;
  private final int startLine;
  private final int endLine;

  /** The text is this, from one offset to the other. */
  private final String around;

  private final int from;
  private final int to;
  private final int startByte;
  private final int endByte;
  private final @Nullable String rendered;
  private final boolean truncated;
  private final boolean redacted;
  private final @Nullable Integer cell;

  public Evidence(
      String file,
      int startLine,
      int endLine,
      String text,
      @Nullable Bytes bytes,
      @Nullable String rendered,
      boolean truncated,
      boolean redacted,
      @Nullable Integer cell) {
    this.file = file;
    this.startLine = startLine;
    this.endLine = endLine;
    around = text;
    from = 0;
    to = text.length();
    startByte = bytes == null ? NO_BYTE : bytes.start();
    endByte = bytes == null ? NO_BYTE : bytes.end();
    this.rendered = rendered;
    this.truncated = truncated;
    this.redacted = redacted;
    this.cell = cell;
  }

  /** Evidence that is in no notebook. */
  public Evidence(
      String file,
      int startLine,
      int endLine,
      String text,
      @Nullable Bytes bytes,
      @Nullable String rendered,
      boolean truncated,
      boolean redacted) {
    this(file, startLine, endLine, text, bytes, rendered, truncated, redacted, null);
  }

  /** A stretch of a file that has nothing to map or hide. */
  private Evidence(SourceText source, int start, int end, int limit) {
    file = source.path();
    startLine = source.line(start);
    endLine = source.line(Math.max(start, end - 1));
    around = source.text();
    from = start;
    to = cut(around, start, end, limit);
    startByte = source.byteOffset(start);
    endByte = source.byteOffset(end);
    rendered = null;
    truncated = to < end;
    redacted = false;
    cell = null;
  }

  static Evidence of(Span span, int limit) {
    SourceText source = span.text().source();
    if (span.text().isFile && source.isPlain()) {
      return new Evidence(source, span.start(), span.end(), limit);
    }
    SqlText.Region origin = span.text().evidence(span.start(), span.end());
    int start = origin.start();
    int end = origin.end();
    String sql = span.text().sql();
    boolean verbatim =
        !source.isExcerpt()
            && end - start == span.end() - span.start()
            && source.text().regionMatches(start, sql, span.start(), end - start);
    int shownEnd = cut(source.text(), start, Math.min(end, source.quotableEnd(start)), limit);
    int sqlEnd = cut(sql, span.start(), span.end(), limit);
    List<Secrets.Range> inSql = span.text().secrets(span.start(), sqlEnd);
    String shownSql = Secrets.hide(sql, span.start(), sqlEnd, inSql);
    String shown = verbatim && !inSql.isEmpty() ? shownSql : source.redacted(start, shownEnd);
    SourceText.FileLine first = source.fileLine(start);
    return new Evidence(
        first.path(),
        first.line(),
        source.fileLine(Math.max(start, end - 1)).line(),
        shown,
        (verbatim || source.isNotebook() || (span.text().isEmbedded() && start < end))
            ? new Bytes(source.byteOffset(start), source.byteOffset(end))
            : null,
        verbatim ? null : shownSql,
        shownEnd < end,
        !inSql.isEmpty()
            || !source.secrets(start, shownEnd).isEmpty()
            || (source.isExcerpt() && shown.contains(Secrets.STARS)),
        source.cell(start));
  }

  public String file() {
    return file;
  }

  public int startLine() {
    return startLine;
  }

  public int endLine() {
    return endLine;
  }

  public String text() {
    return around.substring(from, to);
  }

  /** Null where the SQL is not in the file as such, except in a notebook or a program. */
  public @Nullable Bytes bytes() {
    return startByte == NO_BYTE ? null : new Bytes(startByte, endByte);
  }

  /** The SQL, where it is not in the file as such. */
  public @Nullable String rendered() {
    return rendered;
  }

  public boolean truncated() {
    return truncated;
  }

  public boolean redacted() {
    return redacted;
  }

  /** In a notebook, the cell in which it starts, from 1. */
  public @Nullable Integer cell() {
    return cell;
  }

  /** The SQL that was read: the rendered text if there is any, else the file's. */
  public String sql() {
    return rendered == null ? text() : rendered;
  }

  /** The place as compilers print it, {@code file:line}. */
  public String place() {
    return file + ":" + startLine;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Evidence that && parts().equals(that.parts()));
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return parts().toString();
  }

  private List<@Nullable Object> parts() {
    return Arrays.<@Nullable Object>asList(
        file, startLine, endLine, text(), bytes(), rendered, truncated, redacted, cell);
  }

  private static int cut(String text, int start, int end, int limit) {
    if (end - start <= limit) {
      return end;
    }
    return start + limit - (Character.isLowSurrogate(text.charAt(start + limit)) ? 1 : 0);
  }
}
