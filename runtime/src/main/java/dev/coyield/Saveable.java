package dev.coyield;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a snapshot hold a coroutine while it is suspended. On a class, it stands for each of the
 * class's own coroutines, and not for those of nested classes or subclasses.
 *
 * <p>A saveable coroutine differs from any other in three ways:
 *
 * <ul>
 *   <li>A for-each that suspends, and {@code Co.yieldAll}, walk a copy of a {@code Collection},
 *       made when they start. A map's entries are then read-only copies.
 *   <li>An operand that is a {@code static final} field is read again after a suspension.
 *   <li>It cannot declare a class, whether local, anonymous or a record.
 * </ul>
 *
 * <p>A saved game finds its suspension points again after most edits. A label, as in {@code hunt:
 * Co.yield(wolfKilled);}, lets it find one that has been moved or rewritten. {@link
 * dev.coyield.test.ShippedScripts} tells which saves an edit would lose.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Saveable {
  /**
   * The names under which saved games may know this. On a method, each is the name of a method with
   * the same parameter types, as in {@code "talk"} or {@code "old.Smith.talk"}. On a class, each is
   * the name of a class, as in {@code "old.Smith"}.
   */
  String[] was() default {};
}
