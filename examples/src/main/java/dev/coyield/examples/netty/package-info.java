/** A server on Netty, with one scheduler for each event loop and one routine for each client. */
@NullMarked
package dev.coyield.examples.netty;

import org.jspecify.annotations.NullMarked;
