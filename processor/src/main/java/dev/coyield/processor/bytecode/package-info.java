/** Reads, edits and writes class files. It knows nothing of coroutines. */
@NullMarked
package dev.coyield.processor.bytecode;

import org.jspecify.annotations.NullMarked;
