/** What the workspace's names stand for: the identities of assets and routines, and layouts. */
@NullMarked
package dev.lineage.catalog;

import org.jspecify.annotations.NullMarked;
