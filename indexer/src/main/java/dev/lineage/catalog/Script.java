package dev.lineage.catalog;

import dev.lineage.ir.Statement;
import dev.lineage.source.Problem;
import dev.lineage.source.SourceText;
import dev.lineage.workspace.Settings;
import java.util.List;

/**
 * One parsed file.
 *
 * @param problems those of the file as a whole; an error among them counts as a failed statement
 */
public record Script(
    SourceText source, Settings settings, List<Statement> statements, List<Problem> problems) {}
