/** A bank with several tellers, simulated from event to event. */
@NullMarked
package dev.coyield.examples.bank;

import org.jspecify.annotations.NullMarked;
