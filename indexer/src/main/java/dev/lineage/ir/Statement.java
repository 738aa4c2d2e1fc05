package dev.lineage.ir;

import dev.lineage.source.Span;

/**
 * A statement, at the top of a file or inside a body.
 *
 * @param span without its terminator
 * @param fingerprint of its tokens, blind to layout, comments and the case of bare words
 */
public record Statement(Action action, Span span, long fingerprint) {}
