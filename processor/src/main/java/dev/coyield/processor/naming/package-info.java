/**
 * Names generated files and classes, so that they never clash and stay the same from build to
 * build.
 */
@NullMarked
package dev.coyield.processor.naming;

import org.jspecify.annotations.NullMarked;
