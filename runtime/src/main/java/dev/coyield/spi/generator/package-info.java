/** How generators run, delegate and close. Not for users. */
@NullMarked
package dev.coyield.spi.generator;

import org.jspecify.annotations.NullMarked;
