/** A line-based TCP lobby server with one routine for each connection. */
@NullMarked
package dev.coyield.examples.lobby;

import org.jspecify.annotations.NullMarked;
