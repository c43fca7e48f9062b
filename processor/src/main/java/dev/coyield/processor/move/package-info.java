/**
 * Moves each compiled machine's code into its owner, where debuggers and other tools look for it.
 */
@NullMarked
package dev.coyield.processor.move;

import org.jspecify.annotations.NullMarked;
