import static support.Script.*;

import dev.coyield.*;

/** Constants stay constant, and loops on them end as javac thinks they do. */
public class ConstantsAndReachability {
  private static final int LIMIT = 3;
  private static final String PREFIX = "p" + LIMIT;
  final byte small = -4;
  private final char letter = '\'';

  @Coroutine
  Routine<Integer> spin() {
    Co.yield();
    int n = 0;
    while (LIMIT * 2 > (1 << 2) && PREFIX != "" ? true : false) {
      if (++n == LIMIT) return Co.result(n);
    }
  }

  @Coroutine
  Routine<Integer> spinAndYield() {
    int n = 0;
    do {
      Co.yield();
      if (++n == LIMIT) return Co.result(n);
    } while (0.1f + 0.2f != 0.3);
  }

  @Coroutine
  Routine<Void> all() {
    final int two = 2;
    final String word = PREFIX + two;
    final long big = 1L << 40;
    final double nan = 0.0 / 0;
    Co.yield();
    byte narrowed = two;
    char c = Co.await(later(true)) ? 'a' : two;
    say(narrowed + " " + c + (word == "p32") + big + nan + -small + letter);
    switch ((int) Co.await(later(-4))) {
      case two: say("two"); break;
      case small: Co.yield(); say("small");
      case LIMIT: say("limit");
    }
    for (Co.yield(); LIMIT > 0; ) break;
    do { Co.yield(); continue; } while (false);
    say(Co.await(spin()) + Co.await(spinAndYield()));
    return Co.done();
  }

  public static Routine<?> run() { return new ConstantsAndReachability().all(); }
}
