/** Builds the tree of a coroutine: it takes apart what suspends, and has the rest copied. */
@NullMarked
package dev.coyield.processor.read;

import org.jspecify.annotations.NullMarked;
