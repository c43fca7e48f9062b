package dev.coyield.processor.tree;

import org.jspecify.annotations.Nullable;

/** What a temporary stands for. A saved game needs that to know it again in edited code. */
public sealed interface Purpose {
  /**
   * A value that an expression computes before one of its suspensions.
   *
   * @param site where the operand ends in the source, or -1 for a value that lowering computes
   */
  record Operand(String hint, int site) implements Purpose {}

  /** The iterator, the array or the index of the for-each that declares the element. */
  record Cursor(Variable element, String part) implements Purpose {}

  /**
   * The exception that is pending while a {@code finally} suspends at one of these points.
   *
   * @param ending tells which jump is pending, if several can be
   * @param endings the values that it can have, in the order of their jumps
   * @param result the value of a pending {@code return}, if there can be one
   * @param isDiscarded the block cannot complete normally, so only a stop makes use of the
   *     exception
   */
  record PendingFailure(
      int firstPoint,
      int lastPoint,
      @Nullable Variable ending,
      String endings,
      @Nullable Variable result,
      boolean isDiscarded)
      implements Purpose {}
}
