package dev.lineage.survey;

import dev.lineage.dialect.Dialect;
import dev.lineage.ir.Identifier.Unfilled;
import dev.lineage.script.Lexer;
import dev.lineage.script.Placeholders;
import dev.lineage.script.Tokens;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the placeholders that a script leaves open in its names. */
final class Blanks {
  /** A plain variable. A call, such as a macro's, takes no value. */
  private static final Pattern VARIABLE =
      Pattern.compile("(?:[{(%]\\s*(\\w++(?:[.:]\\w++)*+)\\s*[})%]|[&@](\\w+))");

  private Blanks() {}

  /** The variables' names, without a namespace such as {@code params.}. */
  static List<String> in(String sql, Dialect dialect) {
    Tokens tokens = Lexer.tokenize(sql, dialect, new Placeholders(dialect, Map.of()));
    return IntStream.range(0, tokens.size())
        .mapToObj(tokens::lexeme)
        .filter(lexeme -> lexeme.unfilled() != Unfilled.NONE)
        .flatMap(lexeme -> VARIABLE.matcher(lexeme.text()).results())
        .map(found -> found.group(found.group(1) == null ? 2 : 1).replaceFirst(".*[.:]", ""))
        .distinct()
        .toList();
  }
}
