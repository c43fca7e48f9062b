/** A short tour of routines, waits and generators, printed as a timeline. */
@NullMarked
package dev.coyield.examples.demo;

import org.jspecify.annotations.NullMarked;
