package dev.lineage.sql.lexer;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The tokens of one text, by index. Any index past the last gives {@link TokenKind#END}. */
public final class SqlTokens {
  private final String sql;
  private Lexeme[] lexemes;
  private int[] starts;
  private int[] ends;
  private int[] closers;
  private int size;
  private int[] open = new int[16];
  private int depth;

  /** The end of each stretch of SQL that gave no tokens, by its start. */
  private final NavigableMap<Integer, Integer> leftOut = new TreeMap<>();

  SqlTokens(String sql) {
    this.sql = sql;
    int capacity = Math.min(sql.length() / 7, 1 << 16) + 64;
    lexemes = new Lexeme[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    closers = new int[capacity];
  }

  public int size() {
    return size;
  }

  public Lexeme lexeme(int index) {
    return index >= 0 && index < size ? lexemes[index] : Lexeme.END;
  }

  public int start(int index) {
    return index < size ? starts[index] : sql.length();
  }

  public int end(int index) {
    return index < size ? ends[index] : sql.length();
  }

  /** The index of the bracket that closes this one within its statement, or 0 if none does. */
  public int closer(int index) {
    return index < size ? closers[index] : 0;
  }

  /** Whether the token touches the one before it. */
  public boolean glued(int index) {
    return index > 0 && index < size && starts[index] <= ends[index - 1];
  }

  public boolean startsLine(int index) {
    if (index == 0 || index >= size) {
      return true;
    }
    for (int i = ends[index - 1]; i < starts[index]; i++) {
      if (Characters.isLineBreak(sql.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** A hash of a run of tokens, blind to layout, comments and the case of bare words. */
  public long fingerprint(int from, int to) {
    long hash = 0;
    for (int i = from; i < Math.min(to, size); i++) {
      Lexeme lexeme = lexemes[i];
      hash =
          lexeme.kind() == TokenKind.STRING
              ? Fingerprint.mix(hash, sql.substring(starts[i], ends[i]).replace("\r\n", "\n"))
              : Fingerprint.mix(hash, lexeme.hash());
    }
    return hash;
  }

  /** The starts and ends of a template's unread branches, from one token up to another. */
  public Map<Integer, Integer> leftOut(int from, int to) {
    return leftOut.isEmpty() ? Map.of() : leftOut.subMap(start(from), start(to));
  }

  void leaveOut(int start, int end) {
    leftOut.put(start, end);
  }

  /**
   * Makes one token stand for those after it too, up to an index. No bracket among them is left
   * open.
   */
  void fold(int into, int end) {
    Lexeme kept = lexemes[into];
    lexemes[into] =
        new Lexeme(
            kept.kind(),
            kept.key(),
            kept.text(),
            kept.lower(),
            kept.unfilled(),
            Fingerprint.mix(kept.hash(), fingerprint(into + 1, end)));
    ends[into] = ends[end - 1];
    int last = size;
    size = into + 1;
    for (int i = end; i < last; i++) {
      add(lexemes[i], starts[i], ends[i]);
    }
  }

  /** Whether the text goes on past {@link Limits#TEXT_TOKENS}, where reading stops. */
  public boolean pastLimit() {
    return size > Limits.TEXT_TOKENS;
  }

  boolean endsWithSemicolon() {
    return depth == 0 && last().key().equals(";");
  }

  Lexeme last() {
    return lexeme(size - 1);
  }

  void add(Lexeme lexeme, int start, int end) {
    if (size == lexemes.length) {
      int capacity = size + size / 2;
      lexemes = Arrays.copyOf(lexemes, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      closers = Arrays.copyOf(closers, capacity);
    }
    lexemes[size] = lexeme;
    starts[size] = start;
    ends[size] = end;
    closers[size] = 0;
    if (lexeme.kind() == TokenKind.SYMBOL) {
      pair(lexeme.key().charAt(0));
    } else if (lexeme.kind() == TokenKind.BATCH_END) {
      depth = 0;
    }
    size++;
  }

  private void pair(char symbol) {
    if (symbol == '(' || symbol == '[' || symbol == '{') {
      if (depth == open.length) {
        open = Arrays.copyOf(open, depth * 2);
      }
      open[depth++] = size;
    } else if ((symbol == ')' || symbol == ']' || symbol == '}') && depth > 0) {
      closers[open[--depth]] = size;
    } else if (symbol == ';') {
      depth = 0;
    }
  }
}
