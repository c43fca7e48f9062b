/** Coroutines and their scheduler. Start at {@link dev.coyield.Coroutine}. */
@NullMarked
package dev.coyield;

import org.jspecify.annotations.NullMarked;
