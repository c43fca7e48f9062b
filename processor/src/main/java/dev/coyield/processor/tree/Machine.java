package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A lowered coroutine, ready to be written.
 *
 * @param at the name of {@code resume}'s parameter
 * @param arguments the field that keeps each parameter that the body uses
 * @param points the suspension points, from point 1 on
 */
public record Machine(
    Method method,
    String at,
    List<Field> fields,
    Map<Variable, String> arguments,
    Stmt.Block body,
    List<Point> points,
    Set<Helper> helpers) {

  /** A field of the machine, or a constant if it has a literal. */
  public record Field(String name, Type type, @Nullable String literal) {}

  /** A suspension point: its line in the user's file, and whether a {@code try} encloses it. */
  public record Point(int line, boolean inTry) {}

  /** A small method that a machine has only if its body calls it. */
  public enum Helper {
    /** {@code keep(field = binding)}: an assignment as a condition that is always true. */
    KEEP,
    /** {@code restore(field)}: a value whose type no field can name. */
    RESTORE,
    /** {@code resultOf(operand)}: the awaited value, typed after the operand. */
    RESULT_OF
  }
}
