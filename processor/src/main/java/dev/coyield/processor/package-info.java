/** The annotation processor: it drives the phases, which lie in the packages below. */
@NullMarked
package dev.coyield.processor;

import org.jspecify.annotations.NullMarked;
