package dev.lineage.outline;

import dev.lineage.ir.Identifier;
import dev.lineage.source.SourceText;
import dev.lineage.source.Span;
import dev.lineage.source.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The texts that a string expression may have, each a run of spans. A part known only at run time
 * is a placeholder in the text. NULL has no variant.
 *
 * @param lossy whether some variants were left out
 */
record Texts(List<List<Span>> variants, boolean lossy) {
  static final Texts NULL = new Texts(List.of(), false);

  /** Branches multiply variants, so only so many are followed. */
  static final int MOST_VARIANTS = 8;

  private static final int LONGEST = 4 << 20;
  private static final int MOST_PIECES = 20_000;

  static Texts of(Span span) {
    return new Texts(List.of(List.of(span)), false);
  }

  /** Text that is not in the file, standing for what is. */
  static Texts made(String text, Span cause) {
    return of(SqlText.builder(cause.text().source()).generate(text, cause).build().whole());
  }

  static Texts unknown(Span cause) {
    String sql =
        cause.text().sql().substring(cause.start(), Math.min(cause.end(), cause.start() + 40));
    String name = cause.holdsSecret() ? "secret" : sql.replaceAll("[^\\w@.]+", "_");
    return made(Identifier.RUN_TIME + StringUtils.strip(name, "_") + "}", cause);
  }

  /** One of several, without repeats. Past the limit the first and the last are kept. */
  static Texts either(List<Texts> choices) {
    List<List<Span>> all =
        choices.stream().flatMap(choice -> choice.variants.stream()).distinct().toList();
    boolean lossy = choices.stream().anyMatch(Texts::lossy);
    if (all.size() <= MOST_VARIANTS) {
      return new Texts(all, lossy);
    }
    List<List<Span>> kept = new ArrayList<>(all.subList(0, MOST_VARIANTS / 2));
    kept.addAll(all.subList(all.size() - MOST_VARIANTS / 2, all.size()));
    return new Texts(kept, true);
  }

  /** Each variant followed by each of another's, or by an unknown part where that is NULL. */
  Texts then(Texts next, Span cause) {
    List<List<Span>> joined = new ArrayList<>();
    for (List<Span> head : variants) {
      for (List<Span> tail : next.orUnknown(cause).variants) {
        List<Span> pieces = new ArrayList<>(head);
        pieces.addAll(tail);
        if (pieces.size() > MOST_PIECES || length(pieces) > LONGEST) {
          return unknown(cause);
        }
        joined.add(pieces);
      }
    }
    Texts all = new Texts(joined, lossy || next.lossy);
    return joined.size() == 1 ? all : either(List.of(all));
  }

  Texts orUnknown(Span cause) {
    return variants.isEmpty() ? unknown(cause) : this;
  }

  /** Each variant as one text. */
  List<SqlText> joined(SourceText source) {
    List<SqlText> texts = new ArrayList<>();
    for (List<Span> pieces : variants) {
      SqlText.Builder builder = SqlText.builder(source);
      pieces.forEach(builder::copy);
      texts.add(builder.build());
    }
    return texts;
  }

  /** Each variant with every match of a pattern replaced. */
  Texts replace(Pattern pattern, Function<MatchResult, Texts> replacement, Span cause) {
    List<Texts> results = new ArrayList<>(List.of(new Texts(List.of(), lossy)));
    for (SqlText text : joined(cause.text().source())) {
      Texts result = of(text.span(0, 0));
      int position = 0;
      Matcher matcher = pattern.matcher(text.sql());
      for (int count = 0; matcher.find(); count++) {
        if (count > MOST_PIECES / 10) {
          return unknown(cause);
        }
        result = result.then(of(text.span(position, matcher.start())), cause);
        result = result.then(replacement.apply(matcher), cause);
        position = matcher.end();
      }
      results.add(result.then(of(text.span(position, text.sql().length())), cause));
    }
    return either(results);
  }

  private static long length(List<Span> pieces) {
    long length = 0;
    for (Span piece : pieces) {
      length += piece.end() - piece.start();
    }
    return length;
  }
}
