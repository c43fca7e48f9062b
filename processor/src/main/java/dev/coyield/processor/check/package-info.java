/** The rules of the language, checked on attributed trees. */
@NullMarked
package dev.coyield.processor.check;

import org.jspecify.annotations.NullMarked;
