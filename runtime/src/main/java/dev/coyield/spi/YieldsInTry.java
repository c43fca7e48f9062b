package dev.coyield.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the factory of a generator that yields inside a {@code try} with a {@code finally} or
 * resources. The processor can then warn of a loop that leaves it open, without seeing its source.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface YieldsInTry {}
