/** Gives each machine what the runtime's {@code inspect} needs to show the user's variables. */
@NullMarked
package dev.coyield.processor.inspect;

import org.jspecify.annotations.NullMarked;
