package dev.lineage.base;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user's own text that proves a fact, with its place.
 *
 * @param bytes null where the SQL is not in the file as such, except in a notebook or a program
 * @param rendered the SQL, where it is not in the file as such
 * @param cell in a notebook, the cell in which it starts, from 1
 */
public record Evidence(
    String file,
    int startLine,
    int endLine,
    String text,
    @Nullable Bytes bytes,
    @Nullable String rendered,
    boolean truncated,
    boolean redacted,
    @Nullable Integer cell) {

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

  /** Offsets in the file's text as UTF-8 without a byte order mark, the end exclusive. */
  public record Bytes(int start, int end) {}

  static Evidence of(Span span, int limit) {
    SourceText source = span.text().source();
    if (span.text().isFile && source.isPlain()) {
      return plain(source, span.start(), span.end(), limit);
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

  /** Most evidence has nothing to map or hide, and there is some for every edge. */
  private static Evidence plain(SourceText source, int start, int end, int limit) {
    int shownEnd = cut(source.text(), start, end, limit);
    int first = source.line(start);
    return new Evidence(
        source.path(),
        first,
        source.line(Math.max(start, end - 1)),
        source.text().substring(start, shownEnd),
        new Bytes(source.byteOffset(start), source.byteOffset(end)),
        null,
        shownEnd < end,
        false);
  }

  /** The SQL that was read: the rendered text if there is any, else the file's. */
  public String sql() {
    return rendered == null ? text : rendered;
  }

  /** The place as compilers print it, {@code file:line}. */
  public String place() {
    return file + ":" + startLine;
  }

  private static int cut(String text, int start, int end, int limit) {
    if (end - start <= limit) {
      return end;
    }
    return start + limit - (Character.isLowSurrogate(text.charAt(start + limit)) ? 1 : 0);
  }
}
