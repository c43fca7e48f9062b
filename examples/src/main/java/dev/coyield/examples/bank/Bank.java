package dev.coyield.examples.bank;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Customers come at random, and wait in one queue for the next free teller. */
public final class Bank {
  static final int TELLERS = 3;
  static final double MEAN_GAP_SECONDS = 120;
  static final double MEAN_SERVICE_SECONDS = 300;

  private static final int CUSTOMERS = 1_000_000;
  private static final int SAMPLES = 72;
  private static final int SAMPLES_PER_HOUR = 6;

  /** How long each customer stood in the queue, in seconds. */
  final DoubleSummaryStatistics waits = new DoubleSummaryStatistics();

  /** The length of the queue, at even steps through the first hours. */
  final List<Integer> queue = new ArrayList<>();

  private final Scheduler scheduler = new Scheduler();
  private final Permits tellers = new Permits(TELLERS);
  private final Random random;

  Bank(long seed) {
    random = new Random(seed);
  }

  /** Prints the mean wait beside the formula's, and draws the queue. */
  public static void main(String[] args) {
    System.out.print(new Bank(1).serve(CUSTOMERS).report());
  }

  /** Runs until the last customer has left. */
  Bank serve(int customers) {
    scheduler.start(door(customers));
    scheduler.start(watchTheQueue());
    scheduler.simulate(Double.POSITIVE_INFINITY);
    return this;
  }

  @Coroutine
  private Routine<Void> door(int customers) {
    for (int i = 0; i < customers; i++) {
      Co.yield(Wait.seconds(exponential(MEAN_GAP_SECONDS)));
      scheduler.start(customer(exponential(MEAN_SERVICE_SECONDS)));
    }
    return Co.done();
  }

  @Coroutine
  @SuppressWarnings("try")
  private Routine<Void> customer(double serviceSeconds) {
    double arrival = Co.time();
    try (Permits.Permit teller = Co.await(tellers.acquire())) {
      waits.accept(Co.time() - arrival);
      Co.yield(Wait.seconds(serviceSeconds));
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> watchTheQueue() {
    while (queue.size() < SAMPLES) {
      queue.add(tellers.waiting());
      Co.yield(Wait.every(3600.0 / SAMPLES_PER_HOUR));
    }
    return Co.done();
  }

  private double exponential(double mean) {
    return -mean * Math.log(1 - random.nextDouble());
  }

  String report() {
    return String.format(
        Locale.ROOT,
        """
        %d tellers served %,d customers in %,.0f days.
        Mean wait, simulated:  %.1f s
        Mean wait, Erlang C:   %.1f s

        Customers in the queue
        %s""",
        TELLERS,
        waits.getCount(),
        scheduler.time() / 86_400,
        waits.getAverage(),
        ErlangC.meanWait(TELLERS, MEAN_GAP_SECONDS, MEAN_SERVICE_SECONDS),
        QueueChart.draw(queue, SAMPLES_PER_HOUR));
  }
}
