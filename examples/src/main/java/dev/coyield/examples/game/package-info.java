/** A small Swing scene in which everything that moves is a routine. */
@NullMarked
package dev.coyield.examples.game;

import org.jspecify.annotations.NullMarked;
