/** Copies the user's text, and rebinds each name so that it means the same in the machine. */
@NullMarked
package dev.coyield.processor.bind;

import org.jspecify.annotations.NullMarked;
