package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * Something that a routine can wait for with {@link Co#await(Awaitable)} or {@link
 * Co#yield(Object)}.
 *
 * @param <T> the type of the value with which the routine resumes
 */
public sealed interface Awaitable<T extends @Nullable Object> permits Routine, Job, Signal, Wait {}
