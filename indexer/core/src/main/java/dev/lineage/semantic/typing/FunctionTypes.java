package dev.lineage.semantic.typing;

import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.ResultType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out the type of a built-in function's result, by what the dialect's profile says of it. */
final class FunctionTypes {
  private FunctionTypes() {}

  static @Nullable String type(String name, Dialect dialect, String... arguments) {
    return type(name, new OperandTypes(Arrays.<@Nullable String>asList(arguments), dialect));
  }

  static @Nullable String type(String name, OperandTypes arguments) {
    for (ResultType result : arguments.dialect().profile().returns(name)) {
      if (applies(result, arguments)) {
        return type(result, arguments);
      }
    }
    return null;
  }

  private static boolean applies(ResultType result, OperandTypes arguments) {
    if (result.arity() >= 0 && result.arity() != arguments.size()) {
      return false;
    }
    TypeFamily family = arguments.family(subject(arguments));
    return switch (result.subject()) {
      case ANY -> true;
      case NUMBER -> family.isNumeric();
      case BIGINT ->
          family == TypeFamily.INTEGER && Coercion.isBig(String.valueOf(arguments.type(0)));
      case INTEGER, DECIMAL, FLOAT, TEXT, DATE, TIMESTAMP, OTHER ->
          family.name().equals(result.subject().name());
    };
  }

  /** The first argument that is dated, or else the first. */
  private static int subject(OperandTypes arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.family(i).isDated()) {
        return i;
      }
    }
    return 0;
  }

  private static @Nullable String type(ResultType result, OperandTypes arguments) {
    String first = arguments.type(0);
    return switch (result.rule()) {
      case NAMED -> result.name();
      case LIKE -> type(result.name(), arguments);
      case UNKNOWN -> null;
      case FIRST -> first;
      case FIRST_NOT_NULL -> TypeInference.NULL.equals(first) ? arguments.type(1) : first;
      case FIRST_AS_TEXT ->
          arguments.any(TypeFamily.BINARY) ? null : Coercion.text(first, null, arguments.dialect());
      case WIDEST -> first == null ? null : Coercion.number(first, first, arguments.dialect());
      case DATED ->
          arguments.family(subject(arguments)).isDated()
              ? arguments.type(subject(arguments))
              : null;
      case COMMON -> arguments.common(0, 1);
      case BRANCH -> arguments.common(1, 1);
      case DECODED -> decoded(arguments);
      case CONCATENATION -> TypeInference.concatenation(arguments);
      case EXACT_OR_REAL -> exactOrReal(arguments);
      case PRODUCT -> Arithmetic.of('*', arguments);
      case QUOTIENT -> Arithmetic.of('/', arguments);
      case REMAINDER -> Arithmetic.of('%', arguments);
    };
  }

  /** DECODE's results are every second argument from the third, and a last one with no pair. */
  private static @Nullable String decoded(OperandTypes arguments) {
    if (arguments.size() < 3) {
      return null;
    }
    String results = arguments.common(2, 2);
    return arguments.size() % 2 == 0
        ? Coercion.common(results, arguments.type(arguments.size() - 1), arguments.dialect())
        : results;
  }

  private static @Nullable String exactOrReal(OperandTypes arguments) {
    if (arguments.any(TypeFamily.FLOAT)) {
      return arguments.names().real();
    }
    if (arguments.any(TypeFamily.OTHER)) {
      return null;
    }
    return arguments.any(TypeFamily.DECIMAL)
        ? arguments.names().decimal()
        : arguments.names().real();
  }
}
