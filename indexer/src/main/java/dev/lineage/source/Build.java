package dev.lineage.source;

import java.util.Objects;

/** What this build of Lineage calls itself. */
public final class Build {
  private Build() {}

  public static String version() {
    return Objects.requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "dev");
  }
}
