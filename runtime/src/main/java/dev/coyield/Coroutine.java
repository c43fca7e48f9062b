package dev.coyield;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method whose body may suspend. The body means what it means in plain Java, with each
 * {@code Co.yield}, {@code Co.yieldAll} and {@code Co.await} read as a blocking call. Calling the
 * method runs none of it: the call saves the arguments and returns a state machine.
 *
 * <p>The return type picks the kind. A {@code Routine} is stepped by a {@code Scheduler}. An {@code
 * Iterator}, {@code Iterable}, {@code Generator}, {@code Stream}, or a primitive iterator or
 * stream, is a generator, which its consumer pulls.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Coroutine {}
