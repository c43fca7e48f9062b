/**
 * Snapshots, which are built on the engine and not exported. {@code Capture} makes an {@code Image}
 * of a scope, {@code Restore} puts one back, and {@code Format} turns one into what is stored and
 * back. {@code docs/save-format.md} describes that.
 */
@NullMarked
package dev.coyield.snapshot;

import org.jspecify.annotations.NullMarked;
