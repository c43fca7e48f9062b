package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import org.junit.jupiter.api.Test;

class PermitsTest extends Stage {
  private final Permits desk = new Permits(1);

  @Coroutine
  Routine<Void> visit(String name, Awaitable<Permits.Permit> turn) {
    Permits.Permit permit = Co.await(turn);
    try {
      log(name + "@" + scheduler.frame());
      Co.yield();
    } finally {
      permit.close();
      permit.close();
    }
    return Co.done();
  }

  @Test
  void lowerNumbersGoFirstAndThenTheOrderOfAsking() {
    scheduler.start(visit("holder", desk.acquire(9)));
    scheduler.start(visit("low", desk.acquire(3)));
    scheduler.start(visit("first", desk.acquire()));
    scheduler.start(visit("gone", desk.acquire(-5))).stop();
    scheduler.start(visit("second", desk.acquire()));
    scheduler.start(visit("high", desk.acquire(-1)));
    assertThat(desk.waiting()).isEqualTo(4);
    frames(5);
    expect("holder@0", "high@1", "first@2", "second@3", "low@4");
    assertThat(desk.available()).isEqualTo(1);
  }

  @Test
  void aPermitThatIsKeptForAStoppedWaiterPassesOn() {
    scheduler.start(visit("holder", desk.acquire()));
    Job<Void> paused = scheduler.start(visit("paused", desk.acquire()));
    scheduler.start(visit("next", desk.acquire()));
    paused.pause();
    frames(2);
    assertThat(desk.available()).isEqualTo(0);
    paused.stop();
    expect("holder@0", "next@2");
  }

  @Test
  void aCloseFromAnotherThreadIsRefusedAndChangesNothing() {
    frames(1);
    Permits.Permit permit = scheduler.start(Routine.race(desk.acquire())).result();
    scheduler.start(visit("next", desk.acquire()));
    assertThat(onAnotherThread(permit::close)).isInstanceOf(IllegalStateException.class);
    assertThat(desk.waiting()).isEqualTo(1);
    permit.close();
    expect("next@1");
    assertThrows(IllegalArgumentException.class, () -> new Permits(0));
  }
}
