/** Writes lowered machines as Java source. */
@NullMarked
package dev.coyield.processor.write;

import org.jspecify.annotations.NullMarked;
