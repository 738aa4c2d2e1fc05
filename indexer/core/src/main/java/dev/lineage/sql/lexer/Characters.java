package dev.lineage.sql.lexer;

/** Classes of characters, and scans over them. */
final class Characters {
  private static final boolean[] IN_WORDS = new boolean[0x80];

  static {
    for (char c = 0; c < IN_WORDS.length; c++) {
      IN_WORDS[c] = isLetter(c) || isDigit(c);
    }
  }

  private Characters() {}

  /** The character at an offset, or NUL outside the text. */
  static char at(String sql, int offset) {
    return offset >= 0 && offset < sql.length() ? sql.charAt(offset) : '\0';
  }

  static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }

  /** Blanks include no-break and zero-width spaces, and byte order marks of joined files. */
  static boolean isBlank(char c) {
    return c <= ' '
        || (c >= 0x80 && (Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B || c == 0x85));
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Any character outside ASCII counts as a letter, except the mark of an undecoded byte. */
  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || c == '_'
        || (c >= 0x80 && c != 0xFFFD && !isBlank(c));
  }

  static boolean isLetterOrDigit(char c) {
    return c < 0x80 ? IN_WORDS[c] : isLetter(c);
  }

  static int wordEnd(String sql, int from) {
    int end = from;
    while (isLetterOrDigit(at(sql, end))) {
      end++;
    }
    return end;
  }

  static int lineEnd(String sql, int from) {
    int end = from;
    while (end < sql.length() && !isLineBreak(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  /** The first offset from here that is not a blank within the line. */
  static int skipSpaces(String sql, int from) {
    int end = from;
    while (end < sql.length() && isBlank(sql.charAt(end)) && !isLineBreak(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  static boolean startsLine(String sql, int offset) {
    int before = offset - 1;
    while (before >= 0 && isBlank(sql.charAt(before)) && !isLineBreak(sql.charAt(before))) {
      before--;
    }
    return before < 0 || isLineBreak(sql.charAt(before));
  }

  /** Whether nothing but blanks or a comment follows on the line. */
  static boolean endsLine(String sql, int offset) {
    int next = skipSpaces(sql, offset);
    return next == sql.length() || isLineBreak(sql.charAt(next)) || sql.startsWith("--", next);
  }
}
