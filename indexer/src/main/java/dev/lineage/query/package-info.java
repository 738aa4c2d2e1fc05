/** The saved queries, and the walks downstream and upstream that are built on them. */
@NullMarked
package dev.lineage.query;

import org.jspecify.annotations.NullMarked;
