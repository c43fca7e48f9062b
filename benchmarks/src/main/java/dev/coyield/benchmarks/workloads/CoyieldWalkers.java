package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;

/** A {@link Crowd} of routines. */
public final class CoyieldWalkers {
  private CoyieldWalkers() {}

  /** Starts a job for each walker. */
  public static Trial start(Crowd crowd) {
    Scheduler scheduler = new Scheduler();
    for (int id = 0; id < crowd.size(); id++) {
      scheduler.start(walker(crowd.kinds[id], crowd.positions, id));
    }
    return crowd.steppedBy(() -> scheduler.update(1 / 60.0));
  }

  private static Routine<Void> walker(int kind, int[] positions, int id) {
    return switch (kind) {
      case 1 -> walk1(positions, id);
      case 2 -> walk2(positions, id);
      case 3 -> walk3(positions, id);
      case 4 -> walk4(positions, id);
      case 5 -> walk5(positions, id);
      case 6 -> walk6(positions, id);
      case 7 -> walk7(positions, id);
      default -> walk8(positions, id);
    };
  }

  @Coroutine
  static Routine<Void> walk1(int[] positions, int id) {
    while (true) {
      positions[id] += 1;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk2(int[] positions, int id) {
    while (true) {
      positions[id] += 2;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk3(int[] positions, int id) {
    while (true) {
      positions[id] += 3;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk4(int[] positions, int id) {
    while (true) {
      positions[id] += 4;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk5(int[] positions, int id) {
    while (true) {
      positions[id] += 5;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk6(int[] positions, int id) {
    while (true) {
      positions[id] += 6;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk7(int[] positions, int id) {
    while (true) {
      positions[id] += 7;
      Co.yield();
    }
  }

  @Coroutine
  static Routine<Void> walk8(int[] positions, int id) {
    while (true) {
      positions[id] += 8;
      Co.yield();
    }
  }
}
