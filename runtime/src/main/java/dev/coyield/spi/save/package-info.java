/** The tables of saveable coroutines, and how saved routines are fitted to them. Not for users. */
@NullMarked
package dev.coyield.spi.save;

import org.jspecify.annotations.NullMarked;
