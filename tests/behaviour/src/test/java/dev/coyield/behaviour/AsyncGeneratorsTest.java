package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static dev.coyield.Co.emit;

import dev.coyield.AsyncGenerator;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Generators that wait, and the loops over them. */
final class AsyncGeneratorsTest extends Stage {
  @Coroutine
  AsyncGenerator<Byte> counting() {
    try {
      Co.emit(1);
      Co.yield();
      emit((byte) 2);
    } finally {
      Co.yield();
      log("closed@" + scheduler.frame());
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> take(AsyncGenerator<?> source, int count) {
    for (var element : Co.each(source)) {
      log(element + "@" + scheduler.frame());
      if (--count == 0) {
        break;
      }
    }
    log("left@" + scheduler.frame());
    return Co.done();
  }

  @Test
  void aLoopWaitsForTheCleanUpHoweverItEnds() {
    scheduler.start(take(counting(), 9));
    frames(2);
    expect("1@0", "2@1", "closed@2", "left@2");

    scheduler.start(take(counting(), 1));
    frames(1);
    expect("1@2", "closed@3", "left@3");

    Job<Void> job = scheduler.start(take(counting(), 9));
    job.stop();
    assertThat(job.isStopping()).isTrue();
    frames(1);
    expect("1@3", "closed@4");
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
  }

  @Coroutine
  AsyncGenerator<Byte> guarding(AsyncGenerator<Byte> other) {
    try {
      return other;
    } finally {
      log("guard leaves");
    }
  }

  @Test
  void aHandOverInATryComesBeforeItsFinally() {
    scheduler.start(take(guarding(counting()), 1));
    frames(1);
    expect("1@0", "closed@1", "guard leaves", "left@1");

    scheduler.start(take(guarding(null), 1));
    expect("guard leaves", "left@1");
  }

  @Coroutine
  AsyncGenerator<String> after(int rounds) {
    if (rounds > 0) {
      return after(rounds - 1);
    }
    Co.emit("end");
    return Co.done();
  }

  @Test
  void aHandOverElsewhereIsATailCall() {
    scheduler.start(take(after(1_100_000), 9));
    expect("end@0", "left@0");
  }

  @Coroutine
  <T> AsyncGenerator<T> flatten(Channel<? extends List<? extends T>> batches) {
    for (var batch : Co.each(batches)) {
      for (T element : batch) {
        Co.emit(element);
      }
    }
    return Co.done();
  }

  @Test
  void aLoopLeavesItsChannelOpen() {
    Channel<List<String>> batches = new Channel<>();
    scheduler.start(take(flatten(batches), 2));
    batches.offer(List.of("a", "b", "c"));
    expect("a@0", "b@0", "left@0");
    assertThat(batches.isClosed()).isFalse();
  }
}
