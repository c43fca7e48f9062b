/** Testing of time-dependent routines without sleeping. */
@NullMarked
package dev.coyield.test;

import org.jspecify.annotations.NullMarked;
