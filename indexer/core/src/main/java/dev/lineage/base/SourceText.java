package dev.lineage.base;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** A decoded file, without its byte order mark, that can turn offsets into lines and bytes. */
public final class SourceText {
  private final String path;
  private final String text;
  private final int[] lineStarts;

  /** The UTF-8 offset of every 64th character, or null where characters and bytes coincide. */
  private final int @Nullable [] byteMarks;

  /** Grows while the file is parsed, which is before any evidence is taken from it. */
  private volatile List<Secrets.Range> secrets;

  /** Where each cell's code stands, if the file is a notebook. */
  private volatile List<Span> cells = List.of();

  /** By the offset at which each starts, the parts of an excerpt; empty for a whole file. */
  private final NavigableMap<Integer, FileLine> parts;

  private final boolean excerpt;

  /** A line of a file, from 1. */
  public record FileLine(String path, int line) {}

  /** The path is relative to the workspace, with forward slashes. */
  public SourceText(String path, String text) {
    this(path, text, Collections.emptyNavigableMap());
  }

  /**
   * An excerpt: stretches of a log and of its rotated files, with their values starred out.
   *
   * @param parts where each stretch starts in its file, by its offset in the text
   */
  public SourceText(String path, String text, NavigableMap<Integer, FileLine> parts) {
    this.parts = parts;
    excerpt = !parts.isEmpty();
    this.path = path;
    this.text = text;
    int[] starts = new int[text.length() / 32 + 2];
    int lines = 1;
    boolean ascii = true;
    for (int i = 0, length = text.length(); i < length; i++) {
      char c = text.charAt(i);
      ascii &= c < 0x80;
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        if (lines == starts.length) {
          starts = Arrays.copyOf(starts, lines * 2);
        }
        starts[lines++] = i + 1;
      }
    }
    lineStarts = Arrays.copyOf(starts, lines);
    byteMarks = ascii ? null : markBytes(text);
    secrets = Secrets.find(text);
  }

  public String path() {
    return path;
  }

  public String text() {
    return text;
  }

  /** The line, from 1, that holds an offset. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public boolean isExcerpt() {
    return excerpt;
  }

  /** Whether it is a whole file, with no cells and no secrets. */
  boolean isPlain() {
    return secrets.isEmpty() && cells.isEmpty() && !isExcerpt();
  }

  /** Where the text at an offset stands on disk. */
  public FileLine fileLine(int offset) {
    Map.Entry<Integer, FileLine> part = isExcerpt() ? parts.floorEntry(offset) : null;
    return part == null
        ? new FileLine(path, line(offset))
        : new FileLine(
            part.getValue().path(), part.getValue().line() + line(offset) - line(part.getKey()));
  }

  /** The offset at which a line, counted from 1, starts. */
  public int lineStart(int line) {
    return lineStarts[line - 1];
  }

  /** The offset just before a line's ending. */
  public int lineEnd(int line) {
    int end = line < lineStarts.length ? lineStarts[line] : text.length();
    while (end > lineStart(line) && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }

  /** A stretch of the text with passwords and keys starred out. */
  public String redacted(int start, int end) {
    return Secrets.hide(text, start, end, secrets);
  }

  /** Makes this a notebook, before any evidence is taken from it. The spans are in order. */
  public void markCells(List<Span> all) {
    cells = List.copyOf(all);
  }

  public boolean isNotebook() {
    return !cells.isEmpty();
  }

  /** The cell, from 1, that holds an offset. */
  @Nullable Integer cell(int offset) {
    if (cells.isEmpty()) {
      return null;
    }
    int index =
        -2
            - Collections.binarySearch(
                cells, null, (cell, unused) -> cell.start() <= offset ? -1 : 1);
    return index >= 0 && offset <= cells.get(index).end() ? index + 1 : null;
  }

  /** How far evidence from an offset may go. Between a notebook's cells lie their outputs. */
  int quotableEnd(int offset) {
    Integer cell = cell(offset);
    return cell != null ? cells.get(cell - 1).end() : isNotebook() ? offset + 1 : text.length();
  }

  /** Stars out a stretch that a front end knows for a secret, before any evidence is taken. */
  public synchronized void markSecret(int start, int end) {
    List<Secrets.Range> all = new ArrayList<>(secrets);
    all.add(new Secrets.Range(start, end));
    secrets = Secrets.merged(all);
  }

  synchronized void addSecrets(List<String> values) {
    secrets = Secrets.withQuoted(secrets, text, values);
  }

  List<Secrets.Range> secrets() {
    return secrets;
  }

  List<Secrets.Range> secrets(int start, int end) {
    return Secrets.touching(secrets, start, end);
  }

  int byteOffset(int offset) {
    return byteMarks == null
        ? offset
        : byteMarks[offset / 64] + utf8Length(text, offset - offset % 64, offset);
  }

  private static int[] markBytes(String text) {
    int[] marks = new int[text.length() / 64 + 1];
    for (int mark = 1; mark < marks.length; mark++) {
      marks[mark] = marks[mark - 1] + utf8Length(text, (mark - 1) * 64, mark * 64);
    }
    return marks;
  }

  private static int utf8Length(String text, int start, int end) {
    int bytes = 0;
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    }
    return bytes;
  }
}
