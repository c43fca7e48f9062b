/** Compiles doubtful machines on trial, so that a fault is reported on the user's own line. */
@NullMarked
package dev.coyield.processor.trial;

import org.jspecify.annotations.NullMarked;
