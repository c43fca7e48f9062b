/** Reads attributed coroutines into the small tree, with every name bound by its symbol. */
@NullMarked
package dev.coyield.processor.read;

import org.jspecify.annotations.NullMarked;
