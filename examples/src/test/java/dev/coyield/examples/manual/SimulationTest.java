package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs the models of the pages on simulations and on SimPy. */
@SuppressWarnings("try")
class SimulationTest {
  private final Scheduler scheduler = new Scheduler();
  private final Machine machine = new Machine();
  private final List<String> finished = new ArrayList<>();

  /** Erlang's formula gives 20 seconds for two tellers who are busy half of the time. */
  @Test
  void theBanksMeanWaitIsTheFormulas() {
    Bank bank = new Bank();
    Scheduler scheduler = new Scheduler();
    scheduler.start(bank.arrivals());
    scheduler.simulate(365 * 86_400);
    double meanWait = bank.waits.getAverage();
    assertEquals(20, meanWait, 0.5);
  }

  @Test
  void moreUrgentWorkInterruptsAndTheRestIsDoneLater() {
    scheduler.start(order("routine", 0, 2, 10));
    scheduler.start(order("equal", 1, 2, 1));
    scheduler.start(order("urgent", 3, 1, 4));
    scheduler.start(order("emergency", 5, 0, 1));
    scheduler.simulate(Double.POSITIVE_INFINITY);
    assertEquals(List.of("emergency 6.0", "urgent 8.0", "equal 9.0", "routine 16.0"), finished);
  }

  @Test
  void urgentWorkAlsoInterruptsAUserThatHasJustBeenGivenTheMachine() {
    scheduler.start(twiceInARow());
    scheduler.start(order("routine", 1, 2, 10));
    scheduler.simulate(Double.POSITIVE_INFINITY);
    assertEquals(List.of("twice 4.0", "routine 14.0"), finished);
  }

  @Test
  void aStoppedUserGivesTheMachineBack() {
    scheduler.start(order("routine", 0, 2, 10));
    Job<Void> urgent = scheduler.start(order("urgent", 3, 1, 100));
    scheduler.simulate(5);
    urgent.stop();
    scheduler.simulate(Double.POSITIVE_INFINITY);
    assertEquals(List.of("routine 12.0"), finished);
  }

  @Coroutine
  Routine<Void> order(String name, double arrival, int priority, double seconds) {
    Co.yield(Wait.seconds(arrival));
    Co.yield(machine.use(priority, seconds));
    finished.add(name + " " + Co.time());
    return Co.done();
  }

  @Coroutine
  Routine<Void> twiceInARow() {
    Co.yield(machine.use(0, 2));
    Co.yield(machine.use(0, 2));
    finished.add("twice " + Co.time());
    return Co.done();
  }

  static class Bank {
    final Permits tellers = new Permits(2);
    final Random random = new Random(1);
    final DoubleSummaryStatistics waits = new DoubleSummaryStatistics();

    @Coroutine
    Routine<Void> arrivals() {
      while (true) {
        Co.yield(Wait.seconds(60 * random.nextExponential()));
        Co.scope().start(customer());
      }
    }

    @Coroutine
    Routine<Void> customer() {
      double arrived = Co.time();
      try (Permits.Permit teller = Co.await(tellers.acquire())) {
        waits.accept(Co.time() - arrived);
        Co.yield(Wait.seconds(60 * random.nextExponential()));
      }
      return Co.done();
    }
  }

  static class Machine {
    final Permits permits = new Permits(1);
    final Queue<Integer> priorities = new PriorityQueue<>();
    final Signal<Void> asked = new Signal<>();

    @Coroutine
    Routine<Void> use(int priority, double seconds) {
      priorities.add(priority);
      asked.fire(null);
      try {
        while (seconds > 0) {
          try (Permits.Permit permit = Co.await(permits.acquire(priority))) {
            while (seconds > 0 && priorities.element() == priority) {
              double start = Co.time();
              boolean isDone = Co.await(Routine.select(Wait.seconds(seconds), asked)).index() == 0;
              seconds = isDone ? 0 : seconds - (Co.time() - start);
            }
          }
        }
      } finally {
        priorities.remove(priority);
      }
      return Co.done();
    }
  }
}
