package dev.coyield.examples.demo;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Steps a few coroutines in real time, and prints what happens in which frame. */
public final class Demo {
  private static final long FRAME_MILLIS = 16;

  private final Scheduler scheduler = new Scheduler();
  private final PrintStream out;
  private double charge;

  Demo(PrintStream out) {
    this.out = out;
  }

  /** Runs the demo, which takes about two seconds. */
  public static void main(String[] args) throws InterruptedException, URISyntaxException {
    new Demo(System.out).run();
  }

  void run() throws InterruptedException, URISyntaxException {
    out.println(" time  frame  event");
    Job<Void> tour = scheduler.start(tour());
    while (!tour.isDone()) {
      Thread.sleep(FRAME_MILLIS);
      scheduler.update();
    }
    out.println();
    out.println("The state machines are in " + generatedSource());
  }

  @Coroutine
  private Routine<Void> tour() {
    say("waiting for one second");
    Co.yield(Wait.seconds(1));
    say("one second has passed");
    Co.yield();
    say("one frame later");
    Co.yield();
    say("another frame later");

    say("quest: sets out");
    int gold = Co.await(dungeon());
    say("quest: returns with " + gold + " gold");

    scheduler.start("charger", chargeForever());
    Co.yield(Wait.custom(since -> charge < 0.5 && since.seconds() < 10));
    say("custom wait: the battery is half full");
    Co.yield(Wait.endOfFrame());
    say("end of the same frame");

    scheduler.stop("charger");
    say("stopped the charger by name");

    List<Long> numbers = fibonacci().limit(10).boxed().toList();
    say("generator: " + numbers);
    return Co.done();
  }

  @Coroutine
  private Routine<Integer> dungeon() {
    say("  dungeon: enters");
    int gold = Co.await(chest(30)) + Co.await(chest(12));
    say("  dungeon: leaves");
    return Co.result(gold);
  }

  @Coroutine
  private Routine<Integer> chest(int gold) {
    Co.yield(Wait.seconds(0.25));
    say("    chest: holds " + gold + " gold");
    return Co.result(gold);
  }

  @Coroutine
  private Routine<Void> chargeForever() {
    say("charger: plugged in");
    try {
      while (true) {
        Co.yield();
        charge += scheduler.deltaTime();
      }
    } finally {
      say("charger: unplugged by its finally block");
    }
  }

  @Coroutine
  private static LongStream fibonacci() {
    long current = 0;
    long next = 1;
    while (true) {
      Co.yield(current);
      long sum = current + next;
      current = next;
      next = sum;
    }
  }

  private void say(String event) {
    out.printf(Locale.ROOT, "%4.2fs  %5d  %s%n", scheduler.time(), scheduler.frame(), event);
  }

  /** Maven puts generated source beside the classes, or the jar, that this runs from. */
  private static Path generatedSource() throws URISyntaxException {
    return Path.of(Demo.class.getProtectionDomain().getCodeSource().getLocation().toURI())
        .resolveSibling("generated-sources/annotations")
        .resolve(Demo.class.getName().replace('.', '/') + "_Coroutines.java");
  }
}
