package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import org.junit.jupiter.api.Test;

final class UnusedSavingTest {
  static final class Program {
    private Program() {}

    @Coroutine
    @SuppressWarnings("try")
    static Routine<Integer> play(Signal<Integer> bell, Scope other) {
      try (Channel<Integer> heard = bell.listen();
          Scope.Hold hold = other.hold();
          Permits.Permit permit = Co.await(new Permits(1).acquire());
          Co.Effect effect = Co.effect(() -> bell.fire(7), () -> {})) {
        Co.yield(Routine.select(Wait.seconds(1), Wait.until(() -> true)));
        return Co.result(Co.await(heard.receive()));
      }
    }

    public static void main(String[] args) {
      try (Scheduler scheduler = new Scheduler()) {
        int result = scheduler.runBlocking(play(new Signal<>(), scheduler.newScope()));
        System.out.println("The result is " + result);
      }
    }
  }

  @Test
  void aProgramThatNeverSavesLoadsNoClassOfSaving() throws Exception {
    String output = ChildJvm.run(Program.class, "-verbose:class");
    assertThat(output).contains("The result is 7");
    assertThat(output).contains("dev.coyield.Scheduler ");
    assertThat(
            output
                .lines()
                .filter(
                    line ->
                        line.matches(
                            ".* dev\\.coyield\\.(snapshot|spi\\.save|Snapshot|Save|Blanks).*"))
                .toList())
        .isEmpty();
  }
}
