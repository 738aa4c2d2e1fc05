package dev.lineage.frontend.designer;

import dev.lineage.base.Span;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Operands;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A formula in a tool's own language, as an expression. */
public final class ToolFormula {
  /** Gives what a reference or a bare word means, or null for a constant. */
  public interface Names {
    @Nullable Expr meaning(String written, Span span);
  }

  private static final int LONGEST_STRING = 1 << 20;

  private final HostString text;
  private final FormulaSyntax syntax;
  private final Expr expr;

  /** It never fails: what it cannot parse is taken to be calculated from all that it names. */
  public ToolFormula(HostString text, Span use, FormulaSyntax syntax, Names names) {
    this.text = text;
    this.syntax = syntax;
    expr =
        text.length() == 0
            ? Ir.constant(use)
            : new ToolFormulaParser(Ir.sql(text, use), syntax, names).parse();
  }

  public Expr expr() {
    return expr;
  }

  /** The string that it gives. Literals, casts and concatenation are followed. */
  public HostString string(Function<Expr.Variable, HostString> variables) {
    return string(expr, variables);
  }

  private HostString string(Expr part, Function<Expr.Variable, HostString> variables) {
    Span span = part.span();
    if (part instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.STRING) {
      HostString content = text.slice(span.start() + 1, span.end() - 1);
      return content.replace(
          syntax.escape(),
          escape ->
              HostString.made(
                  unescaped(escape.group(1)), content.site(escape.start(), escape.end())));
    } else if (part instanceof Expr.Variable variable) {
      return variables.apply(variable).insertedAt(span);
    } else if (part instanceof Expr.Operator operator
        && List.of("+", "&", "CAST()").contains(operator.symbol())) {
      List<HostString> parts =
          operator.operands().stream().map(operand -> string(operand, variables)).toList();
      if (parts.stream().mapToLong(HostString::length).sum() < LONGEST_STRING) {
        return HostString.concat(parts);
      }
    } else if (part instanceof Expr.Operator call && !call.operands().isEmpty()) {
      HostString edited = edited(call, variables);
      if (edited != null) {
        return edited;
      }
    }
    return Operands.unwrapped(part) != part
        ? string(Operands.unwrapped(part), variables)
        : HostString.unknown("an expression", span);
  }

  /** What a function of text gives, if it is a known one. */
  private @Nullable HostString edited(
      Expr.Operator call, Function<Expr.Variable, HostString> variables) {
    String name = call.symbol().replace("()", "").toLowerCase(Locale.ROOT);
    if (!name.matches("replace|upper|lower|trim")) {
      return null;
    }
    List<HostString> given = call.operands().stream().map(one -> string(one, variables)).toList();
    HostString first = given.get(0);
    return switch (name) {
      case "upper" -> first.recased(letters -> letters.toUpperCase(Locale.ROOT));
      case "lower" -> first.recased(letters -> letters.toLowerCase(Locale.ROOT));
      case "replace" ->
          given.size() == 3
                  && given.get(1).length() > 0
                  && given.get(1).constant() != null
                  && first.length()
                          + (long) StringUtils.countMatches(first.text(), given.get(1).text())
                              * given.get(2).length()
                      < LONGEST_STRING
              ? first.replace(
                  Pattern.compile(given.get(1).text(), Pattern.LITERAL), found -> given.get(2))
              : null;
      default -> first.strip();
    };
  }

  private static String unescaped(String character) {
    return switch (character) {
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      default -> character;
    };
  }
}
