/** The small immutable model that is read from javac's trees, lowered, and written as source. */
@NullMarked
package dev.coyield.processor.tree;

import org.jspecify.annotations.NullMarked;
