package dev.lineage.semantic.outline;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.parser.RunTimeParts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a string expression may have. A part known only at run time is a placeholder in
 * the text. NULL has no variant.
 *
 * @param lossy whether some variants were left out
 */
record Texts(List<Variant> variants, boolean lossy) {
  static final Texts NULL = new Texts(List.of(), false);

  /** Branches multiply variants, so only so many are followed. */
  static final int MOST_VARIANTS = 8;

  private static final int LONGEST = 4 << 20;
  private static final int MOST_REPLACEMENTS = 2_000;

  /** More pieces are joined into one, so that a further append stays cheap. */
  private static final int MOST_PIECES = 128;

  /** One text, as a run of spans, and the branches in which it is built. */
  record Variant(List<Span> pieces, Assumptions assumed) {
    SqlText joined(SourceText source) {
      SqlText.Builder builder = SqlText.builder(source);
      pieces.forEach(builder::copy);
      return builder.build();
    }
  }

  static Texts of(Span span) {
    return new Texts(List.of(new Variant(List.of(span), Assumptions.NONE)), false);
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
    Map<List<Span>, Assumptions> distinct = new LinkedHashMap<>();
    choices.forEach(
        choice ->
            choice.variants.forEach(
                variant -> distinct.merge(variant.pieces(), variant.assumed(), Assumptions::or)));
    List<Variant> all =
        distinct.entrySet().stream()
            .map(entry -> new Variant(entry.getKey(), entry.getValue()))
            .toList();
    boolean lossy = choices.stream().anyMatch(Texts::lossy);
    if (all.size() <= MOST_VARIANTS) {
      return new Texts(all, lossy);
    }
    List<Variant> kept = new ArrayList<>(all.subList(0, MOST_VARIANTS / 2));
    kept.addAll(all.subList(all.size() - MOST_VARIANTS / 2, all.size()));
    return new Texts(kept, true);
  }

  /** Marks each variant as the one that a choice picks, so that two uses of that choice agree. */
  private Texts pickedBy(long choice) {
    List<Variant> marked = new ArrayList<>();
    for (Variant variant : variants) {
      Assumptions assumed = variant.assumed();
      for (int bit = 1; bit < variants.size(); bit <<= 1) {
        assumed =
            assumed.and(Assumptions.that(Fingerprint.mix(choice, bit), (marked.size() & bit) != 0));
      }
      marked.add(new Variant(variant.pieces(), assumed));
    }
    return new Texts(marked, lossy);
  }

  /** As {@link #pickedBy}, unless tests already keep the variants apart. */
  Texts keptApart(long choice) {
    for (int i = 0; i < variants.size(); i++) {
      for (int j = 0; j < i; j++) {
        if (variants.get(i).assumed().allows(variants.get(j).assumed())) {
          return pickedBy(choice);
        }
      }
    }
    return this;
  }

  /** The variants that can be had on a way, marked as belonging to it. */
  Texts assuming(Assumptions way) {
    if (way.outcomes().isEmpty()) {
      return this;
    }
    return new Texts(
        variants.stream()
            .filter(variant -> way.allows(variant.assumed()))
            .map(variant -> new Variant(variant.pieces(), variant.assumed().and(way)))
            .toList(),
        lossy);
  }

  /**
   * Each variant followed by each of another's that goes with it, or by an unknown part where none
   * does.
   */
  Texts then(Texts next, Span cause) {
    List<Variant> joined = new ArrayList<>();
    for (Variant head : variants) {
      for (Variant tail : next.assuming(head.assumed()).orUnknown(cause).variants) {
        List<Span> pieces = new ArrayList<>(head.pieces());
        pieces.addAll(tail.pieces());
        if (length(pieces) > LONGEST) {
          return unknown(cause);
        }
        Variant longer = new Variant(pieces, head.assumed().and(tail.assumed()));
        joined.add(
            pieces.size() < MOST_PIECES
                ? longer
                : new Variant(
                    List.of(longer.joined(cause.text().source()).whole()), longer.assumed()));
      }
    }
    Texts all = new Texts(joined, lossy || next.lossy);
    return joined.size() <= MOST_VARIANTS ? all : either(List.of(all));
  }

  Texts orUnknown(Span cause) {
    return variants.isEmpty() ? unknown(cause) : this;
  }

  /** Each variant as one text. */
  List<SqlText> joined(SourceText source) {
    return variants.stream().map(variant -> variant.joined(source)).toList();
  }

  boolean isUnknown() {
    return variants.size() == 1
        && variants.get(0).pieces().size() == 1
        && RunTimeParts.PLACEHOLDER.matcher(variants.get(0).pieces().get(0).sql()).matches();
  }

  /** The text, if there is only one and all of it is known. */
  @Nullable String constant() {
    String text =
        variants.size() != 1 || lossy
            ? null
            : variants.get(0).pieces().stream().map(Span::sql).collect(Collectors.joining());
    return text == null || text.contains(Identifier.RUN_TIME) ? null : text;
  }

  /**
   * Each variant with every match of a pattern replaced. The replacements are made afresh for each.
   */
  Texts replace(Pattern pattern, Supplier<Function<MatchResult, Texts>> replacements, Span cause) {
    List<Texts> results = new ArrayList<>(List.of(new Texts(List.of(), lossy)));
    for (Variant variant : variants) {
      SqlText text = variant.joined(cause.text().source());
      Function<MatchResult, Texts> replacement = replacements.get();
      Texts result = of(text.span(0, 0)).assuming(variant.assumed());
      int position = 0;
      Matcher matcher = pattern.matcher(text.sql());
      for (int count = 0; matcher.find(); count++) {
        if (count > MOST_REPLACEMENTS) {
          return unknown(cause);
        }
        result =
            result
                .then(of(text.span(position, matcher.start())), cause)
                .then(replacement.apply(matcher), cause);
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
