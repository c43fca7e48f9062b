package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Lines are given as offsets from {@link #FIRST_LINE}, so that the code above may change. */
class StackTraceTest extends Stage {
  private static final int FIRST_LINE = new Throwable().getStackTrace()[0].getLineNumber();

  @Coroutine
  Routine<Void> thrower() {
    Co.yield();
    explode(); // 5
    return Co.done();
  }

  private void explode() {
    throw new ArithmeticException(); // 10
  }

  @Coroutine
  Routine<Void> parent(Object child) {
    Co.yield(child); // 15
    return Co.done();
  }

  @Coroutine
  Routine<Void> wrapper(Routine<Void> child) {
    try {
      Co.yield(child); // 22
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(e); // 24
    }
    return Co.done();
  }

  @Coroutine
  Generator<Object> source(int depth) {
    if (depth == 0) {
      explode(); // 32
      return Co.done();
    }
    return source(depth - 1); // 35
  }

  @Coroutine
  Routine<Void> withLambda() {
    Runnable action = () -> explode(); // 40
    Co.yield();
    action.run(); // 42
    return Co.done();
  }

  @Coroutine
  Routine<Void> starter() {
    scheduler.start(parent(Routine.of(source(0)))); // 48
    return Co.done();
  }

  @Coroutine
  Stream<Object> streamed(int depth) {
    return depth == 0 ? source(0).stream() : streamed(depth - 1); // 54
  }

  @Coroutine
  Routine<Void> withResource(Routine<Void> child) throws Exception {
    AutoCloseable resource = this::explode;
    try (resource) { // 60
      Co.yield(child); // 61
    }
    return Co.done();
  }

  private Throwable failureOf(Routine<?> routine) {
    List<Throwable> failures = new ArrayList<>();
    scheduler.onError((job, failure) -> failures.add(failure));
    scheduler.start(routine);
    frames(2);
    assertThat(failures).hasSize(1);
    return failures.get(0);
  }

  /** The frames of the coroutines above, and of the runtime's public methods that come between. */
  private static String trace(Throwable failure) {
    List<String> frames = new ArrayList<>();
    for (StackTraceElement frame : failure.getStackTrace()) {
      int line = frame.getLineNumber() - FIRST_LINE;
      boolean ours = "StackTraceTest.java".equals(frame.getFileName());
      if ("Stage.java".equals(frame.getFileName()) || (ours && line > 64)) {
        break;
      }
      assertThat(frame.getClassName()).doesNotContain("_Coroutines");
      if (!frame.getClassName().startsWith("java.")) {
        frames.add(frame.getMethodName().replaceAll("\\$\\d+", "") + (ours ? ":" + line : ""));
      }
    }
    return String.join(" ", frames);
  }

  @Test
  void showsTheThrowAndEachWaitingRoutine() {
    Throwable failure = failureOf(parent(parent(thrower())));
    assertThat(trace(failure)).isEqualTo("explode:10 thrower:5 parent:15 parent:15 update");
    assertThat(failure.getStackTrace()[1].getClassName()).isEqualTo(getClass().getName());
  }

  @Test
  void goesThroughCombinatorsAndASoleWaiterOfAJob() {
    assertThat(trace(failureOf(parent(Routine.all(scheduler.start(thrower()))))))
        .isEqualTo("explode:10 thrower:5 await all parent:15 update");
  }

  @Test
  void aWrappedFailureHasItsOwnChain() {
    Throwable failure = failureOf(parent(wrapper(thrower())));
    assertThat(trace(failure)).isEqualTo("wrapper:24 parent:15 update");
    assertThat(trace(failure.getCause()))
        .isEqualTo("explode:10 thrower:5 wrapper:22 parent:15 update");
  }

  @Test
  void generatorsShowTheirYieldAlls() {
    assertThat(trace(assertThrows(ArithmeticException.class, () -> source(2).next())))
        .isEqualTo("explode:10 source:32 source:35");
    assertThat(trace(failureOf(parent(source(1)))))
        .isEqualTo("explode:10 source:32 source:35 of parent:15 start");
  }

  @Test
  void aChainGoesOnThroughStreams() {
    assertThat(trace(assertThrows(ArithmeticException.class, () -> streamed(1).toList())))
        .isEqualTo("explode:10 source:32 yieldAll streamed:54 yieldAll streamed:54");
  }

  @Test
  void aSuppressedFailureIsRewrittenToo() throws Exception {
    Throwable failure = failureOf(parent(withResource(thrower())));
    assertThat(trace(failure)).isEqualTo("explode:10 thrower:5 withResource:61 parent:15 update");
    assertThat(trace(failure.getSuppressed()[0]))
        .matches("explode:10 withResource:6[0-2] parent:15 update");
  }

  @Test
  void lambdasHaveTheUsersLines() {
    assertThat(trace(failureOf(withLambda())))
        .isEqualTo("explode:10 lambda$withLambda:40 withLambda:42 update");
  }

  @Test
  void theRoutineThatStartedTheJobHasTheUsersLines() {
    assertThat(trace(failureOf(starter()))).contains("start starter:48");
  }

  @Test
  void theRuntimesOwnFailuresComeFromTheSuspensionPoint() {
    assertThat(trace(failureOf(parent(Routine.timeout(0, never())))))
        .isEqualTo("timeout parent:15");
    assertThat(trace(failureOf(parent(Wait.until(() -> raise("condition")))))).isEmpty();
    Job<?> stopped = scheduler.start(thrower());
    stopped.stop();
    assertThat(trace(failureOf(parent(stopped)))).startsWith("parent:15 ");
  }

  @Test
  void aFailureThatManyShareDoesNotGrow() {
    scheduler.onError((job, failure) -> {});
    CompletableFuture<Void> future = CompletableFuture.failedFuture(new IOException());
    Throwable shared = scheduler.start(parent(future)).failure();
    StackTraceElement[] first = shared.getStackTrace();
    assertThat(first[first.length - 1].getLineNumber()).isEqualTo(FIRST_LINE + 15);
    for (int i = 0; i < 100; i++) {
      scheduler.start(wrapper(parent(future)));
    }
    assertThat(shared.getStackTrace()).hasLength(first.length + 1);
  }
}
