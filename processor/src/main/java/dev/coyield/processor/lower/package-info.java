/** Turns a method's statements into the body of {@code resume}, one difficulty per pass. */
@NullMarked
package dev.coyield.processor.lower;

import org.jspecify.annotations.NullMarked;
