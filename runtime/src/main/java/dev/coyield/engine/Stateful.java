package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * An object of the runtime whose state can be taken out as plain values and put back. That is all
 * that snapshots know of the built-in routines and waits, and of what jobs share or hold.
 */
public interface Stateful {
  /** Returns the name of its kind, which saves store. */
  String tag();

  /** Returns its state in a new array. A value may be the user's, or be stateful itself. */
  @Nullable Object[] save();

  /** Undoes {@link #save}, and wakes nobody. A value of another class makes it throw. */
  void load(@Nullable Object[] values);

  /** Tells whether {@link #load} would take these values, for an object that is in use. */
  default boolean fits(@Nullable Object[] values) {
    return true;
  }

  /** Tells whether a saved value is a list that the runtime has made, and nobody has seen yet. */
  default boolean isOwn(int index) {
    return false;
  }

  /** After a restore, wakes for the next update those who have no more reason to wait for it. */
  default void settle() {}
}
