/** Takes class files from where javac has put them, and puts the linked ones there. */
@NullMarked
package dev.coyield.processor.output;

import org.jspecify.annotations.NullMarked;
