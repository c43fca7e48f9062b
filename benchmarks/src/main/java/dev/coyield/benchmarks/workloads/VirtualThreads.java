package dev.coyield.benchmarks.workloads;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads on the JDK's own scheduler, which may use every core. */
public final class VirtualThreads {
  private final ThreadFactory factory = factory();
  private final Thread[] threads;
  private final Thread main = Thread.currentThread();
  private final AtomicInteger running;
  private final AtomicInteger frame = new AtomicInteger();

  private VirtualThreads(int count) {
    threads = new Thread[count];
    running = new AtomicInteger(count);
  }

  /** Starts a thread for each walker. A frame unparks them all, and waits for their steps. */
  public static Trial walkers(Crowd crowd) {
    VirtualThreads all = new VirtualThreads(crowd.size());
    Runnable awaitFrame = all::awaitFrame;
    for (int id = 0; id < crowd.size(); id++) {
      all.threads[id] =
          all.factory.newThread(
              BlockingWalkers.walker(crowd.kinds[id], crowd.positions, id, awaitFrame));
      all.threads[id].start();
    }
    all.awaitArrivals();
    return crowd.steppedBy(all::runFrame);
  }

  /** Starts threads that sleep in a loop. They follow the real clock, so they are only weighed. */
  public static Trial sleepers(int count) {
    VirtualThreads all = new VirtualThreads(count);
    for (int i = 0; i < count; i++) {
      all.factory.newThread(all::sleepInLoop).start();
    }
    all.awaitArrivals();
    return () -> {
      throw new UnsupportedOperationException("Sleeping threads cannot be stepped.");
    };
  }

  private void runFrame() {
    running.set(threads.length);
    frame.incrementAndGet();
    for (Thread thread : threads) {
      LockSupport.unpark(thread);
    }
    awaitArrivals();
  }

  private void awaitFrame() {
    int current = frame.get();
    arrive();
    while (frame.get() == current) {
      LockSupport.park();
    }
  }

  private void sleepInLoop() {
    arrive();
    try {
      while (true) {
        Thread.sleep(600_000);
      }
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
    }
  }

  private void arrive() {
    if (running.decrementAndGet() == 0) {
      LockSupport.unpark(main);
    }
  }

  private void awaitArrivals() {
    while (running.get() > 0) {
      LockSupport.park();
    }
  }

  /** By reflection, so that this compiles on JDK 17. */
  private static ThreadFactory factory() {
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      return (ThreadFactory)
          Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("Virtual threads need JDK 21.", missing);
    }
  }
}
