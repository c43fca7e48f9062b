package tour;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;

/** Visits the parts of the runtime that a game reaches, the paths of failure among them. */
public class Tour {
  private final Channel<Integer> coins = new Channel<>();
  private int purse;

  @Coroutine
  private static Generator<Integer> countdown(int from) {
    for (int n = from; n > 0; n--) {
      Co.yield(n);
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> collect() {
    try {
      while (true) {
        purse += Co.await(coins.receive());
      }
    } finally {
      System.out.println("tour: purse " + purse);
    }
  }

  @Coroutine
  private Routine<String> trade() {
    for (int coin : countdown(3)) {
      coins.offer(coin);
      Co.yield(Wait.seconds(1));
    }
    try {
      Co.yield(Routine.timeout(1, Wait.until(() -> purse > 100)));
      return Co.result("rich");
    } catch (RoutineTimeoutException e) {
      return Co.result("gave up");
    }
  }

  @Coroutine
  private static Routine<Void> stumble() {
    Co.yield();
    throw new IllegalStateException("a loose stone");
  }

  private Runnable crier(Scope scope, String news) {
    return new Runnable() {
      private int cries;

      @Override
      public void run() {
        scope.launch(
            () -> {
              Co.yield(Co.routine(() -> Co.yield(Wait.seconds(2.5))));
              System.out.println("tour: " + news + " " + ++cries + " with " + purse);
            });
      }
    };
  }

  public static void main(String[] args) {
    Tour tour = new Tour();
    Scheduler scheduler = new Scheduler();
    Scope market = scheduler.newScope();
    market.start(tour.collect());
    Job<String> trade = market.start(tour.trade());
    Job<Void> stumble = scheduler.start(stumble());
    tour.crier(market, "cry").run();
    Job<Void> plain = market.launch(() -> {});
    System.out.println("tour: " + plain.name());
    while (!trade.isDone()) {
      scheduler.update(0.5);
    }
    market.close();
    System.out.println("tour: " + trade.result() + " at frame " + scheduler.frame());
    System.out.println("tour: " + stumble.state());
  }
}
