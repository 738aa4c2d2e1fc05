package dev.lineage.frontend;

import dev.lineage.base.Progress;
import dev.lineage.base.SqlText;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Statement;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.TextFile;
import java.util.List;

/** What a front end may ask of the rest of the analysis. */
public interface FrontEndHost {
  /** The statements of some SQL. It never throws, and any thread may call it. */
  List<Statement> parse(SqlText text, Settings settings);

  /** The columns of some relations, given these scripts and those of the earlier front ends. */
  List<KnownColumns> layouts(List<Script> scripts, List<Name> names);

  Progress progress();

  /**
   * A file that two front ends need. It is read once, so both see the secrets that either marks.
   */
  TextFile file(String path);
}
