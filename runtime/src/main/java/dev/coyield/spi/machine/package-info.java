/**
 * What every state machine is, where it comes from, and how it shows in a stack trace. Not for
 * users.
 */
@NullMarked
package dev.coyield.spi.machine;

import org.jspecify.annotations.NullMarked;
