package dev.lineage.template;

import dev.lineage.ir.Identifier;

/**
 * A value that only a real run could give, such as a query's result. Whatever is computed from it
 * is unknown too. As a list it has one unknown item and holds whatever is looked for, so that the
 * SQL around it keeps its shape and no column is taken to be absent.
 *
 * @param placeholder what printing it gives
 * @param cause what it stands for, as a message would name it
 * @param defined false for a name that nobody gave a value, which is false and takes a default
 */
public record Unknown(String placeholder, String cause, boolean defined) {
  /** A value that prints as a placeholder for something known only at run time. */
  public static Unknown atRunTime(String label, String cause) {
    return new Unknown(Identifier.RUN_TIME + label + "}", cause, true);
  }

  /** A variable that has no value, and prints as an unfilled placeholder. */
  public static Unknown variable(String name) {
    return new Unknown("${" + name + "}", name, false);
  }

  Unknown attribute(String name) {
    return defined ? this : variable(cause + "." + name);
  }
}
