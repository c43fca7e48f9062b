package dev.coyield.spi.save;

import org.jspecify.annotations.Nullable;

/**
 * What the generated machine of a saveable coroutine adds to its superclass. Fields and lambdas
 * have the numbers that its {@link SavePoints} give them. Snapshots go through {@link SaveForm}.
 */
public interface MachineFields {
  /** Returns the table that says what each suspension point and lambda needs. */
  SavePoints savePoints();

  /** Returns a new machine of this class, whose variables are all zero or null. */
  MachineFields blank();

  /** Returns the value of a field, boxed if it is primitive. */
  default @Nullable Object saveField(int field) {
    throw new IndexOutOfBoundsException("There is no field " + field + ".");
  }

  /**
   * Sets a field. A value of another class throws {@link ClassCastException}, and null for a
   * primitive {@link NullPointerException}.
   */
  default void loadField(int field, @Nullable Object value) {
    throw new IndexOutOfBoundsException("There is no field " + field + ".");
  }

  /** Returns a wrapper that has the lambda's interface, and no lambda in it yet. */
  default SavedLambda blankLambda(int lambda) {
    throw new IndexOutOfBoundsException("There is no lambda " + lambda + ".");
  }

  /** Makes a lambda from what it captures, and fails as {@link #loadField} does. */
  default Object loadLambda(int lambda, @Nullable Object[] captured) {
    throw new IndexOutOfBoundsException("There is no lambda " + lambda + ".");
  }

  /**
   * Reads a {@code static final} field that the body names.
   *
   * @param like if it is not null, a field whose type it does not have is not read, and gives null
   */
  default @Nullable Object constant(int constant, @Nullable Object like) {
    return null;
  }
}
