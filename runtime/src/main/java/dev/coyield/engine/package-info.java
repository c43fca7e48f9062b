/**
 * The scheduler's engine, which is not exported. It knows nothing of the API's types or of stored
 * formats. {@code docs/runtime.md} is the guide to it.
 *
 * <p>{@link dev.coyield.engine.BaseRoutine} and {@link dev.coyield.engine.BaseJob} are superclasses
 * of the API's {@code Routine} and {@code Job}, so they have no public members. Other packages work
 * on them through the static methods of {@code Routines}, {@code Requests} and {@code Jobs}.
 */
@NullMarked
package dev.coyield.engine;

import org.jspecify.annotations.NullMarked;
