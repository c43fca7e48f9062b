package dev.coyield.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Co;
import dev.coyield.Scheduler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays random adds, removals and steps of time against a sorted list. */
class TimerWheelTest {
  private static final Comparator<Fiber> ORDER =
      Comparator.<Fiber>comparingLong(fiber -> fiber.due).thenComparingLong(fiber -> fiber.ticket);

  private final Fiber job = new Scheduler().start(Co.result(0));
  private final TimerWheel wheel = new TimerWheel();
  private final List<Fiber> model = new ArrayList<>();
  private long now;
  private long tickets;

  /** The steps go up to a few nanoseconds, a microsecond, a frame, a day and 50 days. */
  @ParameterizedTest
  @ValueSource(ints = {2, 10, 24, 47, 52})
  void expiresInTheOrderOfASortedList(int stepBits) {
    play(stepBits, false);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10, 24, 47, 52})
  void keepsThatOrderWhenACrowdLengthensTheRings(int stepBits) {
    play(stepBits, true);
  }

  private void play(int stepBits, boolean withCrowd) {
    Random random = new Random(stepBits);
    int expired = 0;
    for (int round = 0; round < 2_000; round++) {
      for (int i = withCrowd && round == 500 ? 2 * TimerWheel.CROWD : 0; i > 0; i--) {
        add(deadline(random, stepBits));
      }
      for (int i = random.nextInt(round % 100 == 0 ? 300 : 8); i > 0; i--) {
        add(deadline(random, stepBits));
      }
      for (int i = random.nextInt(4); i > 0 && !model.isEmpty(); i--) {
        wheel.remove(model.remove(random.nextInt(model.size())));
      }
      now += anyMagnitude(random, stepBits);
      wheel.expire(now);
      model.sort(ORDER);
      if (random.nextInt(10) > 0) { // Otherwise the due ones stay for the next round.
        expired += takeAllDue(random);
        checkEarliest();
      }
    }
    assertTrue(expired > 3_000, "only " + expired + " expired");
  }

  private long deadline(Random random, int stepBits) {
    return switch (random.nextInt(10)) {
      case 0 -> now - random.nextInt(3);
      case 1, 2 -> model.isEmpty() ? now : model.get(random.nextInt(model.size())).due;
      case 3 -> Math.min(Clock.NEVER - 1, Clock.plus(now, anyMagnitude(random, 63)));
      default -> Clock.plus(now, anyMagnitude(random, stepBits + 8));
    };
  }

  private int takeAllDue(Random random) {
    int count = 0;
    for (; !model.isEmpty() && model.get(0).due <= now; count++) {
      assertSame(model.remove(0), wheel.takeDue());
      if (!model.isEmpty() && random.nextInt(8) == 0) {
        wheel.remove(model.remove(random.nextInt(Math.min(3, model.size()))));
      }
    }
    assertSame(null, wheel.takeDue());
    return count;
  }

  private void checkEarliest() {
    long first = model.isEmpty() ? Clock.NEVER : model.get(0).due;
    long bound = wheel.earliest(0);
    assertTrue(now < bound && bound <= first, now + " < " + bound + " <= " + first);
    assertEquals(first, wheel.earliest(Clock.NEVER));
    assertEquals(first == Clock.NEVER, bound == Clock.NEVER);
    assertEquals(first == Clock.NEVER, wheel.isEmpty());
  }

  private void add(long due) {
    Fiber fiber = new Part(job, 0);
    fiber.due = due;
    fiber.ticket = ++tickets;
    wheel.add(fiber);
    model.add(fiber);
  }

  private static long anyMagnitude(Random random, int maxBits) {
    return random.nextLong() >>> (Long.SIZE - 1 - random.nextInt(maxBits));
  }
}
