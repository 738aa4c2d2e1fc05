package dev.lineage.lineage;

import dev.lineage.graph.OperationKind;
import dev.lineage.outline.Step;
import dev.lineage.resolve.Findings;
import java.util.List;

/** All that one statement was found to do. */
record Effects(Step step, OperationKind kind, Findings findings, List<Write> writes) {}
