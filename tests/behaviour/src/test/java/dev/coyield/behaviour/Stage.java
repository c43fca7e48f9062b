package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;

/** A scheduler with a clock that tests set, a log, and small routines to build cases from. */
abstract class Stage {
  long nanos;
  final Scheduler scheduler = new Scheduler(() -> nanos);
  private final List<String> log = new ArrayList<>();

  Stage() {
    scheduler.onError(
        (job, failure) ->
            log("onError " + (job == null ? null : job.state()) + " " + describe(failure)));
  }

  @AfterEach
  final void everythingLoggedWasExpected() {
    expect();
  }

  final void log(Object line) {
    log.add(String.valueOf(line));
  }

  /** Checks what has been logged since the last check. */
  final void expect(String... lines) {
    List<String> logged = List.copyOf(log);
    log.clear();
    assertThat(logged).containsExactlyElementsIn(lines).inOrder();
  }

  /** Runs frames of a quarter of a second by both clocks. */
  final void frames(int count) {
    for (int i = 0; i < count; i++) {
      nanos += 250_000_000;
      scheduler.update(0.25);
    }
  }

  /** Gives the message of a test's own failure, and the class of any other. */
  static String describe(Throwable failure) {
    return failure instanceof IOException
        ? failure.getMessage()
        : failure.getClass().getSimpleName();
  }

  @SuppressWarnings({"unchecked", "DoNotCallSuggester"})
  static <X extends Throwable> boolean raise(String message) throws X {
    throw (X) new IOException(message);
  }

  @Coroutine
  final Routine<Void> after(Object wait, Runnable action) {
    Co.yield(wait);
    action.run();
    return Co.done();
  }

  /** Waits, and logs the name with the frame. */
  final Routine<Void> note(Object wait, String name) {
    return after(wait, () -> log(name + "@" + scheduler.frame()));
  }

  /** Logs the outcome of an await. */
  @Coroutine
  final Routine<Void> watch(String name, Awaitable<?> awaitable) {
    try {
      Object result = Co.await(awaitable);
      log(name + " got " + result);
    } catch (Exception e) {
      log(name + " caught " + describe(e));
    }
    return Co.done();
  }

  @Coroutine
  final Routine<Void> guarded(Object wait, Runnable cleanUp) {
    try {
      Co.yield(wait);
    } finally {
      cleanUp.run();
    }
    return Co.done();
  }

  /** Waits, gives its name, and logs when it leaves in any way. */
  @Coroutine
  final Routine<String> work(String name, Object wait) {
    try {
      Co.yield(wait);
      return Co.result(name);
    } finally {
      log(name + " leaves");
    }
  }

  final Routine<Void> failAfter(Object wait, String message) {
    return after(wait, () -> raise(message));
  }

  static Awaitable<Void> never() {
    return new Signal<>();
  }

  static Awaitable<String> atOnce() {
    return Co.result("now");
  }

  /** Runs an action on a new thread, and returns what it threw, or null. */
  static Throwable onAnotherThread(Runnable action) {
    return CompletableFuture.runAsync(action, task -> new Thread(task).start())
        .handle((unused, failure) -> failure == null ? null : failure.getCause())
        .join();
  }
}
