/**
 * Gives coroutine bodies their types, in a scratch compiler that sees the user's classes as stubs.
 */
@NullMarked
package dev.coyield.processor.analyse;

import org.jspecify.annotations.NullMarked;
