package dev.lineage.catalog;

import dev.lineage.source.Problem;
import org.jspecify.annotations.Nullable;

/**
 * What a name refers to.
 *
 * @param asset null where it cannot be known
 * @param basis how it was deduced, if the name alone did not say
 * @param problem why it is in doubt
 */
public record Reference(@Nullable Asset asset, @Nullable String basis, @Nullable Problem problem) {
  static final Reference UNKNOWN = new Reference(null, null, null);

  static Reference to(Asset asset) {
    return new Reference(asset, null, null);
  }
}
