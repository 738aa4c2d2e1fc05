package dev.lineage.semantic.typing;

import dev.lineage.base.Span;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.dialect.TypeNames;
import dev.lineage.sql.ir.Expr;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Derives the type of an expression from those of its parts. Null is a type that is not known: what
 * depends on one is not known either, and nothing is guessed.
 */
public final class TypeInference {
  /** The type of a NULL literal. {@link #common} passes over it, and no column should show it. */
  public static final String NULL = "NULL";

  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
  private static final Pattern FRACTION = Pattern.compile("[+-]?\\d*\\.\\d*");
  private static final Pattern SCIENTIFIC = Pattern.compile("[+-]?[\\d.]+[eE][+-]?\\d+");
  private static final Set<String> TESTS =
      Set.of(
          "=",
          "==",
          "<>",
          "<",
          ">",
          "<=",
          ">=",
          "<=>",
          "AND",
          "OR",
          "NOT",
          "IN",
          "IS",
          "LIKE",
          "ILIKE",
          "RLIKE",
          "REGEXP",
          "SIMILAR",
          "GLOB",
          "BETWEEN",
          "EXISTS",
          "OVERLAPS",
          "~*",
          "!~",
          "!~*",
          "@>",
          "<@");

  private TypeInference() {}

  public static @Nullable String literal(Expr.Literal literal, Dialect dialect) {
    TypeNames names = dialect.profile().types();
    return switch (literal.kind()) {
      case STRING -> isNational(literal.span()) ? names.national() : names.text();
      case NUMBER -> number(literal.value(), dialect);
      case BOOLEAN -> names.bool();
      case NULL -> NULL;
      case OTHER -> null;
    };
  }

  /** The symbol is as {@link Expr.Operator} has it. */
  public static @Nullable String operator(
      String symbol, List<@Nullable String> operandTypes, Dialect dialect) {
    OperandTypes operands = new OperandTypes(operandTypes, dialect);
    return switch (symbol) {
      case "+", "-", "*", "/", "%" -> Arithmetic.of(symbol.charAt(0), operands);
      case "MOD" -> Arithmetic.of('%', operands);
      case "||" -> FunctionTypes.type("x||y", operands);
      case "DIV" -> operands.names().bigint();
      case "&", "|", "<<", ">>" ->
          operands.family(0) == TypeFamily.INTEGER ? operands.common(0, 1) : null;
      case "~" -> operands.size() == 2 ? operands.names().bool() : null;
      case "(+)", "COLLATE", "PRIOR" -> operands.type(0);
      default -> TESTS.contains(firstWord(symbol)) ? operands.names().bool() : null;
    };
  }

  /** The type of a built-in function's result, or null for a function that is not known. */
  public static @Nullable String call(
      String lowerCaseName, List<@Nullable String> argumentTypes, Dialect dialect) {
    return FunctionTypes.type(lowerCaseName, new OperandTypes(argumentTypes, dialect));
  }

  /** The type of a CASE, COALESCE or UNION of values with these types. */
  public static @Nullable String common(List<@Nullable String> types, Dialect dialect) {
    return new OperandTypes(types, dialect).common(0, 1);
  }

  /** Text, unless the dialect joins arrays or bytes in the same way and an operand may be one. */
  static @Nullable String concatenation(OperandTypes operands) {
    boolean text =
        Semantics.CONCATENATION_IS_TEXT.in(operands.dialect())
            || (operands.any(TypeFamily.TEXT)
                && !(Semantics.TEXT_JOINS_ARRAYS.in(operands.dialect())
                    && operands.any(TypeFamily.OTHER)));
    if (!text || operands.any(TypeFamily.BINARY)) {
      return null;
    }
    String result = operands.names().text();
    for (int i = 0; i < operands.size(); i++) {
      result = Coercion.text(result, operands.type(i), operands.dialect());
    }
    return result;
  }

  private static @Nullable String number(String digits, Dialect dialect) {
    TypeNames names = dialect.profile().types();
    if (digits.length() < 10 && StringUtils.isNumeric(digits)) {
      return names.integer();
    }
    if (WHOLE.matcher(digits).matches()) {
      int bits = digits.length() > 20 ? Long.SIZE : new java.math.BigInteger(digits).bitLength();
      return bits < Integer.SIZE
          ? names.integer()
          : bits < Long.SIZE ? names.longLiteral() : names.decimal();
    }
    if (FRACTION.matcher(digits).matches()) {
      return names.fraction();
    }
    return SCIENTIFIC.matcher(digits).matches() ? names.scientific() : null;
  }

  private static boolean isNational(Span string) {
    return string.text().sql().regionMatches(true, string.start(), "N'", 0, 2);
  }

  private static String firstWord(String symbol) {
    int space = symbol.indexOf(' ');
    return space < 0 ? symbol : symbol.substring(0, space);
  }
}
