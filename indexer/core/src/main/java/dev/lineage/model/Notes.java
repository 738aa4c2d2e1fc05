package dev.lineage.model;

import dev.lineage.base.Secrets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What people wrote about an asset or column, in comments, dbt's YAML or annotations. */
public record Notes(@Nullable String description, @Nullable String owner, List<String> tags) {
  public static final Notes NONE = new Notes(null, null, List.of());

  public Notes {
    description = description == null ? null : Secrets.redact(description);
  }

  public static Notes described(@Nullable String description) {
    return description == null ? NONE : new Notes(description, null, List.of());
  }

  private boolean isEmpty() {
    return description == null && owner == null && tags.isEmpty();
  }

  /** These notes with later ones laid over them. Tags add up. */
  public Notes with(Notes later) {
    if (later.isEmpty() && tags.size() < 2) {
      return this;
    }
    return new Notes(
        later.description == null ? description : later.description,
        later.owner == null ? owner : later.owner,
        Stream.concat(tags.stream(), later.tags.stream()).distinct().toList());
  }
}
