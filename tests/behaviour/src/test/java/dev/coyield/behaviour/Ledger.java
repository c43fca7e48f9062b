package dev.coyield.behaviour;

import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * A random tree of jobs, combinators, scopes, futures and channels, which is stopped, killed and
 * timed out at random. It books each resource, {@code finally}, failure and item, and {@link
 * #faults} audits the books.
 */
@Saveable
final class Ledger {
  /** A failure, which may be seen by several waiters, but is reported only if none has seen it. */
  static final class Mishap extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** That of a future which had no waiter left need not be seen. */
    boolean mustBeSeen = true;

    int catches;
    int reports;

    Mishap(int number) {
      super("mishap " + number, null, false, false);
    }
  }

  static final class Lease implements AutoCloseable {
    int closes;

    @Override
    public void close() {
      closes++;
    }
  }

  /** A future of a lease, which the play completes at some time. */
  private static final class Order {
    final CompletableFuture<Lease> future = new CompletableFuture<>();
    boolean isAwaitedDirectly;
  }

  final List<String> log = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  private final Random random;
  private final boolean hasFutures;
  private final Scheduler scheduler = new Scheduler();
  private final Scope stage = scheduler.newScope();
  private final List<Scope> scopes = new ArrayList<>(List.of(stage));
  private final List<Job<?>> jobs = new ArrayList<>();
  private final Channel<Integer> channel = new Channel<>(3);
  private final Permits permits = new Permits(2);
  private final List<Order> orders = new ArrayList<>();

  private final List<Lease> leases = new ArrayList<>();
  private final List<Mishap> mishaps = new ArrayList<>();
  private final List<Integer> finallyRuns = new ArrayList<>();
  private final List<Integer> received = new ArrayList<>();
  private int offered;
  private int budget = 250;

  Ledger(long seed, boolean hasFutures) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.hasFutures = hasFutures;
    scheduler.onError(this::reported);
  }

  /** Plays to the end. Without futures, it can take a snapshot and restore it after each turn. */
  Ledger play(boolean restores) {
    for (int turn = 0; turn < 60; turn++) {
      if (random.nextBoolean()) {
        scheduler.update(0.25);
      } else {
        meddle();
      }
      if (restores) {
        scheduler.restore(stage.snapshot());
      }
    }
    budget = 0;
    if (random.nextBoolean()) {
      stage.close();
      for (int i = 0; i < 20; i++) {
        scheduler.update(0.25);
      }
    }
    scheduler.close();
    while (!orders.isEmpty()) {
      completeAnOrder();
    }
    return this;
  }

  List<String> faults() {
    expect(scheduler.jobs().isEmpty(), "a job is left");
    leases.forEach(
        lease -> expect(lease.closes == 1, "a lease was closed " + lease.closes + " times"));
    finallyRuns.forEach(runs -> expect(runs == 1, "a finally ran " + runs + " times"));
    for (Mishap mishap : mishaps) {
      expect(mishap.catches + mishap.reports > 0 || !mishap.mustBeSeen, "a failure was lost");
    }
    expect(received.size() + channel.size() == offered, "an item was lost or doubled");
    expect(Set.copyOf(received).size() == received.size(), "an item was received twice");
    expect(permits.available() == 2 && permits.waiting() == 0, "a permit was lost");
    return faults;
  }

  private void expect(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }

  private void reported(Job<?> job, Throwable failure) {
    log.add("reported " + failure.getMessage() + " " + job.state());
    if (failure instanceof Mishap mishap) {
      expect(
          mishap.catches + mishap.reports++ == 0, "a failure was reported after it had been seen");
    } else {
      faults.add("reported " + failure);
    }
  }

  private void meddle() {
    Scope scope = scopes.get(random.nextInt(scopes.size()));
    int choice = random.nextInt(jobs.isEmpty() ? 6 : 26);
    log.add("meddles " + choice);
    switch (choice) {
      case 0, 1, 2, 3, 4, 5, 6, 7 -> start(scope, 3);
      case 8, 9, 10, 11 -> someJob().stop();
      case 12 -> someJob().kill();
      case 13 -> someJob().pause();
      case 14 -> someJob().resume();
      case 15 -> scopes.add(scope.newScope());
      case 16 -> endJobsOf(scope);
      case 17 -> scope.stop("twin");
      case 18, 19, 20, 21 -> offer();
      default -> completeAnOrder();
    }
  }

  private void endJobsOf(Scope scope) {
    switch (random.nextInt(scope == stage ? 2 : 3)) {
      case 0 -> scope.stopAll();
      case 1 -> scope.killAll();
      default -> scope.close();
    }
  }

  private void offer() {
    if (channel.size() < 3) {
      expect(channel.offer(offered++), "an offer was refused");
    }
  }

  private Job<?> someJob() {
    return jobs.get(jobs.size() - 1 - random.nextInt(Math.min(jobs.size(), 6)));
  }

  private void start(Scope scope, int depth) {
    if (!scope.isClosed()) {
      jobs.add(scope.start(random.nextInt(4) == 0 ? "twin" : "job", work(depth)));
    }
  }

  private Mishap newMishap() {
    mishaps.add(new Mishap(mishaps.size()));
    return mishaps.get(mishaps.size() - 1);
  }

  private Lease newLease() {
    leases.add(new Lease());
    return leases.get(leases.size() - 1);
  }

  private Order newOrder() {
    Order order = new Order();
    switch (random.nextInt(6)) {
      case 0 -> order.future.completeExceptionally(newMishap());
      case 1 -> order.future.complete(newLease());
      default -> orders.add(order);
    }
    return order;
  }

  private void completeAnOrder() {
    if (orders.isEmpty()) {
      return;
    }
    Order order = orders.remove(random.nextInt(orders.size()));
    if (random.nextInt(3) == 0) {
      Mishap mishap = newMishap();
      mishap.mustBeSeen = order.isAwaitedDirectly;
      order.future.completeExceptionally(mishap);
    } else {
      order.future.complete(newLease());
    }
  }

  @Coroutine
  Routine<Void> work(int depth) {
    for (int steps = 1 + random.nextInt(3); steps > 0 && budget-- > 0; steps--) {
      int choice = random.nextInt(depth > 0 ? 14 : 6);
      log.add("works " + choice);
      if (choice == 0) {
        throw newMishap();
      } else if (choice == 1) {
        meddle();
      } else if (choice < 4) {
        Co.yield(useLease());
      } else if (choice < 10) {
        Co.yield(attempt(depth));
      } else if (choice < 13) {
        Co.yield(withFinally(depth - 1));
      } else {
        start(Co.scope(), depth - 1);
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> withFinally(int depth) {
    int entry = finallyRuns.size();
    finallyRuns.add(0);
    try {
      Co.yield(work(depth));
    } finally {
      finallyRuns.set(entry, finallyRuns.get(entry) + 1);
      log.add("finally " + entry);
      try {
        if (random.nextBoolean()) {
          Co.yield(attempt(depth));
        }
      } catch (IllegalStateException killed) {
        log.add("no time in " + entry);
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> useLease() {
    int form = random.nextInt(hasFutures ? 4 : 2);
    Order order = form < 2 ? new Order() : newOrder();
    order.isAwaitedDirectly = form == 2;
    Routine<Lease> source = form < 2 ? slowLease() : Routine.from(order.future);
    try (Lease lease = Co.await(form % 2 == 0 ? source : Routine.timeout(0.5, source))) {
      order.isAwaitedDirectly = false;
      Co.yield();
      expect(lease.closes == 0, "a lease was closed while in use");
    } catch (Mishap mishap) {
      mishap.catches++;
    } catch (RoutineTimeoutException late) {
      log.add("no lease");
    } finally {
      order.isAwaitedDirectly = false;
    }
    return Co.done();
  }

  /** Its job may be stopped just before it returns. */
  @Coroutine
  Routine<Lease> slowLease() {
    Co.yield(Wait.frames(random.nextInt(4)));
    meddle();
    return Co.result(newLease());
  }

  @Coroutine
  Routine<Void> attempt(int depth) {
    try {
      use(Co.await(awaitable(depth)));
    } catch (Mishap mishap) {
      log.add("caught " + mishap.getMessage());
      mishap.catches++;
    } catch (RoutineTimeoutException | CancellationException e) {
      log.add("caught " + e.getClass().getSimpleName());
    }
    return Co.done();
  }

  private Awaitable<?> awaitable(int depth) {
    return switch (random.nextInt(depth > 0 ? 14 : 7)) {
      case 0 -> Wait.frames(random.nextInt(4));
      case 1 -> Wait.seconds(random.nextInt(4) / 3.0);
      case 2, 3 -> channel.receive();
      case 4 -> permits.acquire(random.nextInt(2));
      case 5 -> hasFutures ? Routine.closing(newOrder().future) : Wait.frames(1);
      case 6 -> jobs.isEmpty() ? Wait.frames(1) : someJob();
      case 7, 8 -> work(depth - 1);
      case 9, 10 -> Routine.all(awaitable(depth - 1), awaitable(depth - 1), awaitable(depth - 1));
      case 11 -> Routine.race(awaitable(depth - 1), awaitable(depth - 1));
      case 12 -> Routine.select(awaitable(depth - 1), awaitable(depth - 1));
      default -> Routine.timeout(random.nextInt(4) / 3.0, awaitable(depth - 1));
    };
  }

  private void use(Object result) {
    if (result instanceof List<?> results) {
      results.forEach(this::use);
    } else if (result instanceof Routine.Winner<?> winner) {
      use(winner.value());
    } else if (result instanceof Integer item) {
      log.add("received " + item);
      received.add(item);
    } else if (result instanceof Lease lease) {
      lease.close();
    } else if (result instanceof Permits.Permit permit) {
      log.add("has a permit");
      permit.close();
    }
  }
}
