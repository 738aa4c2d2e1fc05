package dev.lineage.catalog;

import dev.lineage.outline.Body;

/** Where a value comes from: a column, an asset's rows, or what a routine's callers pass. */
public sealed interface Origin permits Asset, Column, Origin.Parameter {

  /** A routine's parameter, counted from 0. */
  record Parameter(Body body, int index) implements Origin {}
}
