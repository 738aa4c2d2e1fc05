/** The SQL dialects, as data: how each is written, and what its names mean. */
@NullMarked
package dev.lineage.dialect;

import org.jspecify.annotations.NullMarked;
