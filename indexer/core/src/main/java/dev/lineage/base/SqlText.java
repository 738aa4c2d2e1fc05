package dev.lineage.base;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL to be read, with a map back to the file that it came from. A plain file is one slice; a
 * rendered template or the content of a string literal is many.
 */
public final class SqlText {
  /**
   * A stretch of the SQL and its origin. A verbatim one matches it character for character.
   *
   * @param inserted the same text with its own map, if the origin is a hole that it fills
   */
  record Slice(
      int start,
      int end,
      int sourceStart,
      int sourceEnd,
      boolean verbatim,
      @Nullable Span inserted) {
    Slice(int start, int end, int sourceStart, int sourceEnd, boolean verbatim) {
      this(start, end, sourceStart, sourceEnd, verbatim, null);
    }
  }

  /** A stretch of the file. */
  record Region(int start, int end) {}

  /** A template's tag that prints a setting. */
  private static final Pattern SETTING =
      Pattern.compile("\\{\\{-?\\s*+((?:env_)?var\\(\\s*+['\"])?([\\w.-]++)");

  private final SourceText source;
  private final String sql;
  private final List<Slice> slices;

  /** The statement that runs this text, if it is dynamic SQL. */
  private final @Nullable Region runner;

  /** Whether a program in another language holds it, so that all its evidence has a byte range. */
  private final boolean embedded;

  /** Whether it is all of its file, as that stands. */
  final boolean isFile;

  private final int hash = System.identityHashCode(this);

  /** Found when first asked for. Threads that race find the same. */
  private volatile @Nullable List<Secrets.Range> secrets;

  private SqlText(
      SourceText source,
      String sql,
      List<Slice> slices,
      @Nullable Region runner,
      boolean embedded) {
    this.runner = runner;
    this.embedded = embedded;
    this.source = source;
    this.sql = sql;
    this.slices = slices;
    isFile =
        slices.size() == 1 && slices.get(0).verbatim() && sql.length() == source.text().length();
  }

  /** A file that is SQL as it stands. */
  public static SqlText of(SourceText source) {
    int length = source.text().length();
    return new SqlText(
        source, source.text(), List.of(new Slice(0, length, 0, length, true)), null, false);
  }

  public static Builder builder(SourceText source) {
    return new Builder(source);
  }

  /** Spans are hashed for every edge, and the default is a native call until fully compiled. */
  @Override
  public int hashCode() {
    return hash;
  }

  public SourceText source() {
    return source;
  }

  public String sql() {
    return sql;
  }

  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  public Span whole() {
    return span(0, sql.length());
  }

  /** The smallest stretch of the file that holds the origin of all of a span. */
  Region origin(int start, int end) {
    if (isFile) {
      return new Region(Math.min(start, end), end);
    }
    int low = Integer.MAX_VALUE;
    int high = 0;
    int first = sliceAt(start);
    for (int i = first; i < slices.size() && (i == first || slices.get(i).start() < end); i++) {
      Slice slice = clip(slices.get(i), start, end);
      low = Math.min(low, slice.sourceStart());
      high = Math.max(high, slice.sourceEnd());
    }
    return new Region(Math.min(low, high), high);
  }

  /** This text as the dynamic SQL of a statement. */
  public SqlText runBy(Span statement) {
    return new SqlText(
        source,
        sql,
        slices,
        statement.text().evidence(statement.start(), statement.end()),
        embedded);
  }

  /** This text as SQL that a program in another language holds. */
  public SqlText embedded() {
    return new SqlText(source, sql, slices, runner, true);
  }

  boolean isEmbedded() {
    return embedded;
  }

  /** This text with other text in the place of one of its spans. */
  public SqlText replacing(Span part, String text) {
    SqlText edited =
        builder(source)
            .copy(span(0, part.start()))
            .generate(text, part)
            .copy(span(part.end(), sql.length()))
            .build();
    return new SqlText(source, edited.sql, edited.slices, runner, embedded);
  }

  /**
   * What stands as evidence for a span: its origin or, if that is in pieces, the statement that
   * runs it. A span inside an inserted text is shown where that was written.
   */
  Region evidence(int start, int end) {
    if (isFile) {
      return origin(start, end);
    }
    Slice first = slices.isEmpty() ? null : slices.get(sliceAt(start));
    Span inserted = first != null && end <= first.end() ? clip(first, start, end).inserted() : null;
    if (inserted != null) {
      return inserted.text().evidence(inserted.start(), inserted.end());
    }
    for (int i = sliceAt(start) + 1;
        runner != null && i < slices.size() && slices.get(i).start() < end;
        i++) {
      if (slices.get(i).sourceStart() != slices.get(i - 1).sourceEnd()) {
        return runner;
      }
    }
    return origin(start, end);
  }

  /** The secrets in a span of the SQL: those that it shows itself, and those that the file does. */
  List<Secrets.Range> secrets(int start, int end) {
    List<Secrets.Range> all = isFile ? source.secrets() : secrets;
    if (all == null) {
      all = findSecrets();
      secrets = all;
    }
    return Secrets.touching(all, start, end);
  }

  /**
   * Tells the file of the secrets that only this SQL shows to be such, as a macro's argument may.
   */
  public void shareSecrets() {
    List<Secrets.Range> own = isFile ? List.of() : Secrets.find(sql);
    if (!own.isEmpty()) {
      source.addSecrets(Secrets.values(sql, own).stream().distinct().toList());
    }
  }

  private List<Secrets.Range> findSecrets() {
    List<Secrets.Range> found = new ArrayList<>(Secrets.find(sql));
    for (Slice slice : slices) {
      for (Secrets.Range secret : source.secrets(slice.sourceStart(), slice.sourceEnd())) {
        if (slice.verbatim()) {
          int shift = slice.start() - slice.sourceStart();
          found.add(
              new Secrets.Range(
                  Math.max(slice.start(), secret.start() + shift),
                  Math.min(slice.end(), secret.end() + shift)));
        } else if (secret.start() <= slice.sourceStart() && slice.sourceEnd() <= secret.end()) {
          found.add(new Secrets.Range(slice.start(), slice.end()));
        } else {
          Pattern.compile(source.text().substring(secret.start(), secret.end()), Pattern.LITERAL)
              .matcher(sql)
              .region(slice.start(), slice.end())
              .results()
              .forEach(copy -> found.add(new Secrets.Range(copy.start(), copy.end())));
        }
      }
      if (!slice.verbatim() && printsSecret(slice)) {
        found.add(new Secrets.Range(slice.start(), slice.end()));
      }
    }
    return Secrets.merged(found);
  }

  private boolean printsSecret(Slice slice) {
    Matcher setting = SETTING.matcher(source.text()).region(slice.sourceStart(), slice.sourceEnd());
    // Outside quotes, a plain variable may well hold the name of a column.
    return setting.lookingAt()
        && (setting.group(1) != null || sql.startsWith("'", slice.start() - 1))
        && NamedSecrets.isName(setting.group(2));
  }

  private int sliceAt(int offset) {
    int low = 0;
    int high = slices.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (slices.get(middle).end() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static Slice clip(Slice slice, int start, int end) {
    int from = Math.max(start, slice.start());
    int to = Math.min(end, slice.end());
    Span whole = slice.inserted();
    if (whole != null) {
      int offset = whole.start() - slice.start();
      Span part = whole.text().span(from + offset, to + offset);
      return new Slice(from, to, slice.sourceStart(), slice.sourceEnd(), false, part);
    }
    int shift = slice.sourceStart() - slice.start();
    return slice.verbatim()
        ? new Slice(from, to, from + shift, to + shift, true)
        : new Slice(from, to, slice.sourceStart(), slice.sourceEnd(), false);
  }

  /** Assembles SQL from pieces of one file. */
  public static final class Builder {
    private final SourceText source;
    private final StringBuilder sql = new StringBuilder();
    private final List<Slice> slices = new ArrayList<>();

    /** Where an empty text stands, so that what it gives rise to still has a place. */
    private @Nullable Slice empty;

    private boolean embedded;

    private Builder(SourceText source) {
      this.source = source;
    }

    /** Appends a stretch of the file as it stands. */
    public Builder copy(int sourceStart, int sourceEnd) {
      add(sourceEnd - sourceStart, sourceStart, sourceEnd, true, null);
      sql.append(source.text(), sourceStart, sourceEnd);
      return this;
    }

    /** Appends a span of other SQL from the same file, keeping its map. */
    public Builder copy(Span span) {
      SqlText text = span.text();
      embedded |= text.embedded;
      for (int i = text.sliceAt(span.start());
          i < text.slices.size() && text.slices.get(i).start() < span.end();
          i++) {
        Slice slice = clip(text.slices.get(i), span.start(), span.end());
        add(
            slice.end() - slice.start(),
            slice.sourceStart(),
            slice.sourceEnd(),
            slice.verbatim(),
            slice.inserted());
        sql.append(text.sql, slice.start(), slice.end());
      }
      return this;
    }

    /** Appends text that a stretch of the file, such as a template's tag, gave rise to. */
    public Builder generate(String text, int sourceStart, int sourceEnd) {
      add(text.length(), sourceStart, sourceEnd, false, null);
      sql.append(text);
      return this;
    }

    /** Appends text that stands in for a span, such as the character that an escape means. */
    public Builder generate(String text, Span cause) {
      Region origin = cause.text().origin(cause.start(), cause.end());
      return generate(text, origin.start(), origin.end());
    }

    /** Appends SQL of the same file that fills a hole, such as a variable in a host's string. */
    public Builder insert(Span value, Span hole) {
      add(value.end() - value.start(), hole.sourceStart(), hole.sourceEnd(), false, value);
      sql.append(value.text().sql, value.start(), value.end());
      return this;
    }

    public int length() {
      return sql.length();
    }

    public SqlText build() {
      List<Slice> map = slices.isEmpty() && empty != null ? List.of(empty) : List.copyOf(slices);
      return new SqlText(source, sql.toString(), map, null, embedded);
    }

    private void add(
        int length, int sourceStart, int sourceEnd, boolean verbatim, @Nullable Span inserted) {
      if (length > 0) {
        slices.add(
            new Slice(
                sql.length(), sql.length() + length, sourceStart, sourceEnd, verbatim, inserted));
      } else {
        empty = new Slice(0, 0, sourceStart, sourceEnd, false);
      }
    }
  }
}
