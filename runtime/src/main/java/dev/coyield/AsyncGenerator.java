package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * A lazy sequence that a {@link Coroutine} produces, one {@link Co#emit} at a time, and which may
 * wait in between as a routine does. Loop over it with {@link Co#each(AsyncGenerator)}.
 *
 * <p>It runs as part of that loop's job, only when the loop asks, and only once. Generated code
 * implements this interface. Do not implement it by hand.
 *
 * @param <T> the type of the elements
 */
public interface AsyncGenerator<T extends @Nullable Object> {}
