package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CarryTest extends Stage {
  private static final ThreadLocal<String> TAG = new ThreadLocal<>();

  CarryTest() {
    TAG.set("main");
    scheduler.carry(TAG);
  }

  @Coroutine
  Routine<Void> tagged(String name, Object wait) {
    TAG.set(TAG.get() + "/" + name);
    try {
      Co.yield(wait);
    } finally {
      log(TAG.get());
    }
    return Co.done();
  }

  @Test
  void eachJobAndPartKeepsItsOwnValue() {
    Wait condition = Wait.until(() -> TAG.get().equals("main/a/polled"));
    scheduler.start(tagged("a", Routine.all(tagged("frame", null), tagged("polled", condition))));
    Job<Void> other = scheduler.start(tagged("b", never()));
    scheduler.execute(() -> TAG.set("task"));
    TAG.set("loop");
    frames(1);
    other.stop();
    expect("main/a/frame", "main/a/polled", "main/a", "main/b");
    assertThat(TAG.get()).isEqualTo("loop");
    assertThrows(IllegalStateException.class, () -> scheduler.carry(new ThreadLocal<>()));
  }

  @Test
  void onErrorSeesTheValueOfTheJobAndItsFuturesDoNot() {
    scheduler.onError((job, failure) -> log("onError " + TAG.get()));
    assertThat(
            onAnotherThread(
                () -> {
                  TAG.set("web");
                  scheduler.post(tagged("mail", failAfter(null, "no address")));
                }))
        .isNull();
    CompletableFuture<Void> seen =
        scheduler.start(tagged("c", null)).toFuture().thenRun(() -> log("future " + TAG.get()));
    frames(2);
    expect("main/c", "future main", "web/mail", "onError web/mail");
    assertThat(seen.isDone()).isTrue();
  }
}
