package dev.coyield.spi.generator;

import org.jspecify.annotations.Nullable;

/**
 * What a coroutine that is declared as {@code Iterable} returns. Each of its iterators is a new
 * generator, which nobody else holds.
 *
 * @param <T> the type of the elements
 */
@FunctionalInterface
public interface Restarting<T extends @Nullable Object> extends Iterable<T> {}
