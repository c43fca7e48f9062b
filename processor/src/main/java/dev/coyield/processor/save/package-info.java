/**
 * Works out what a snapshot keeps of a saveable coroutine, and how it finds its place again in
 * edited code. Nothing here runs for any other coroutine.
 */
@NullMarked
package dev.coyield.processor.save;

import org.jspecify.annotations.NullMarked;
