package dev.coyield.benchmarks.workloads;

import java.util.function.Consumer;

/**
 * Takes {@link Naps} with a hand-written timer structure. These peers are no schedulers: a wake
 * calls no coroutine, and nothing can be stopped or paused.
 */
public abstract class TimerQueue {
  static final long FRAME_NANOS = 1_000_000_000L / Naps.FRAMES_PER_SECOND;

  private long now;
  private long lastSequence;

  /** Ordered by deadline and then by when it fell asleep, as coyield orders its timers. */
  static final class Sleeper implements Comparable<Sleeper> {
    final Naps naps;
    long deadline;
    long sequence;

    Sleeper(Naps naps) {
      this.naps = naps;
    }

    @Override
    public int compareTo(Sleeper other) {
      return deadline != other.deadline
          ? Long.compare(deadline, other.deadline)
          : Long.compare(sequence, other.sequence);
    }
  }

  abstract void add(Sleeper sleeper);

  /** Takes out those that are due, and passes each to an action that adds it again. */
  abstract void expire(long time, Consumer<Sleeper> wake);

  /** Fills this queue with sleepers. */
  public final Trial start(Naps naps) {
    for (int i = 0; i < naps.sleepers; i++) {
      sleep(new Sleeper(naps));
    }
    Consumer<Sleeper> wake = this::sleep;
    return naps.steppedBy(
        () -> {
          now += FRAME_NANOS;
          expire(now, wake);
        });
  }

  private void sleep(Sleeper sleeper) {
    sleeper.deadline = now + (long) (sleeper.naps.next() * 1e9);
    sleeper.sequence = ++lastSequence;
    add(sleeper);
  }
}
