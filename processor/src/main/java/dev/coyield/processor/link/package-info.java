/** Patches class files as javac writes them, so that the ordinary call returns the machine. */
@NullMarked
package dev.coyield.processor.link;

import org.jspecify.annotations.NullMarked;
