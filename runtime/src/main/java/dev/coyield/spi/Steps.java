package dev.coyield.spi;

import dev.coyield.AsyncGenerator;
import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Routine;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.spi.generator.Cursor;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Small functions for the {@code resume} methods of generated machines. They are here because a hot
 * swap cannot add a method to a machine that starts to need one.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // Typed by callers.
public final class Steps {
  private Steps() {}

  /** Always throws. Stand-ins call it, and only the linker's failure to replace them runs one. */
  public static LinkageError unlinked() {
    throw new LinkageError(
        "This state machine was compiled without coyield's processor, so it cannot reach the"
            + " private members of its coroutine's class. Run a clean build with the processor on,"
            + " and do not compile the generated sources a second time.");
  }

  /** Is always true, so that a condition can store a pattern's binding in its field. */
  public static boolean keep(@Nullable Object assignment) {
    return true;
  }

  /** Is always true, so that a condition can store a pattern's binding in its field. */
  public static boolean keep(double assignment) {
    return true;
  }

  /** Gives back the saved value of a local whose type no field can name. */
  public static <V extends @Nullable Object> V restore(@Nullable Object saved) {
    return (V) saved;
  }

  /** Types an awaited value after its source, where that type cannot be spelled. */
  public static <V extends @Nullable Object> V resultOf(
      Awaitable<V> source, @Nullable Object awaited) {
    return (V) awaited;
  }

  /** Types an awaited value after its source, where that type cannot be spelled. */
  public static <V extends @Nullable Object> V resultOf(
      CompletionStage<V> source, @Nullable Object awaited) {
    return (V) awaited;
  }

  /** Gives an expression such as a lambda the target type that its marker gave it. */
  public static <V extends @Nullable Object> V typed(V value) {
    return value;
  }

  /** Begins a loop over a generator that waits. */
  public static <T extends @Nullable Object> Cursor<T> each(AsyncGenerator<? extends T> generator) {
    return new Cursor<>(machineOf(Objects.requireNonNull(generator, "Co.each was given null.")));
  }

  /** Begins a loop over a channel. */
  public static <T extends @Nullable Object> Cursor<T> each(Channel<? extends T> channel) {
    return new Cursor<>(Objects.requireNonNull(channel, "Co.each was given null."));
  }

  static BaseRoutine machineOf(AsyncGenerator<?> generator) {
    if (generator instanceof AsyncGeneratorMachine<?> machine) {
      return machine;
    }
    throw new IllegalArgumentException(
        generator.getClass().getName()
            + " implements AsyncGenerator by hand. Return one from a @Coroutine method instead.");
  }

  /** Gives the routine of a block that never suspends the default name of a block. */
  public static <T extends @Nullable Object> Routine<T> named(Routine<T> plain, String name) {
    ((BuiltInRoutine) plain).setName(name);
    return plain;
  }
}
