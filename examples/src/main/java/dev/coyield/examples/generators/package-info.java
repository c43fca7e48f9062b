/** A tree iterator and a lazy file tokenizer. */
@NullMarked
package dev.coyield.examples.generators;

import org.jspecify.annotations.NullMarked;
