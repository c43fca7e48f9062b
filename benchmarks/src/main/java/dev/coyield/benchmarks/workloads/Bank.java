package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Scheduler;
import dev.coyield.Wait;

/**
 * A bank with three tellers, whose customers give up if they wait too long. {@code bank.py} is its
 * twin.
 */
public final class Bank {
  private final Scheduler scheduler = new Scheduler();
  private final Permits tellers = new Permits(3);
  private long dice = 1;
  private long served;
  private long gaveUp;

  private Bank() {}

  /** A round is a whole day of the bank, and an operation is a customer. */
  public static Trial coyield(int customers) {
    return () -> {
      Bank bank = play(customers);
      Trial.expect(customers, bank.served + bank.gaveUp);
      return customers;
    };
  }

  /** How many customers are served. SimPy has to count the same. */
  static long servedOf(int customers) {
    return play(customers).served;
  }

  private static Bank play(int customers) {
    Bank bank = new Bank();
    bank.scheduler.start(bank.door(customers));
    bank.scheduler.simulate(Double.POSITIVE_INFINITY);
    return bank;
  }

  @Coroutine
  Routine<Void> door(int customers) {
    for (int i = 0; i < customers; i++) {
      scheduler.start(customer(exponential(120), exponential(150)));
      Co.yield(Wait.seconds(exponential(60)));
    }
    return Co.done();
  }

  @Coroutine
  @SuppressWarnings("try") // The permit is only held.
  Routine<Void> customer(double patience, double service) {
    try (Permits.Permit teller = Co.await(Routine.timeout(patience, tellers.acquire()))) {
      Co.yield(Wait.seconds(service));
      served++;
    } catch (RoutineTimeoutException tooLong) {
      gaveUp++;
    }
    return Co.done();
  }

  /** Python can roll the same numbers. */
  private double exponential(double mean) {
    dice = dice * 16_807 % Integer.MAX_VALUE;
    return -mean * Math.log(dice / (double) Integer.MAX_VALUE);
  }
}
