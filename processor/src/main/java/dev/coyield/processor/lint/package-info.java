/** Finds the warnings that javac could give in generated source, so that just those are hidden. */
@NullMarked
package dev.coyield.processor.lint;

import org.jspecify.annotations.NullMarked;
