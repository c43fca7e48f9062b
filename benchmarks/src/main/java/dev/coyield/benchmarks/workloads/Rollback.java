package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Wait;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves the scripts of guards who rest and walk in turn, and puts them back, in every frame. */
public final class Rollback {
  private static final double DELTA = 1 / 60.0;
  private static final int STEPS = 30;

  /** A checksum of all steps taken, in which a step counts by its place in the patrol. */
  private long walked;

  private Rollback() {}

  /** Each guard is a job, and a snapshot saves them all. */
  public static Trial coyield(int count) {
    Rollback game = new Rollback();
    Scheduler scheduler = new Scheduler();
    Scope level = scheduler.newScope();
    for (int i = 0; i < count; i++) {
      level.start(game.patrol(restOf(i)));
    }
    return game.trial(count, () -> scheduler.update(DELTA), level::snapshot, scheduler::restore);
  }

  /** Each guard is a hand-written state object, which is copied out and back. */
  public static Trial handWritten(int count) {
    Rollback game = new Rollback();
    Patrol[] guards = new Patrol[count];
    for (int i = 0; i < count; i++) {
      guards[i] = new Patrol(restOf(i));
    }
    return game.trial(
        count,
        () -> {
          for (Patrol guard : guards) {
            game.walked += guard.update();
          }
        },
        () -> {
          Patrol[] copies = new Patrol[count];
          for (int i = 0; i < count; i++) {
            copies[i] = new Patrol(guards[i].rest);
            copies[i].copyFrom(guards[i]);
          }
          return copies;
        },
        copies -> {
          for (int i = 0; i < count; i++) {
            guards[i].copyFrom(copies[i]);
          }
        });
  }

  @Saveable
  @Coroutine
  Routine<Void> patrol(double rest) {
    for (int lap = 1; ; lap++) {
      Co.yield(Wait.seconds(rest));
      for (int step = 0; step < STEPS; step++) {
        walked += lap + step;
        Co.yield();
      }
    }
  }

  private static final class Patrol {
    final double rest;
    double restLeft;
    int lap = 1;
    int step;

    Patrol(double rest) {
      this.rest = rest;
      restLeft = rest;
    }

    int update() {
      restLeft -= DELTA;
      if (restLeft > 0) {
        return 0;
      }
      if (step < STEPS) {
        return lap + step++;
      }
      lap++;
      step = 0;
      restLeft = rest;
      return 0;
    }

    void copyFrom(Patrol other) {
      restLeft = other.restLeft;
      lap = other.lap;
      step = other.step;
    }
  }

  private static double restOf(int guard) {
    return 0.2 + guard * 37 % 181 / 100.0;
  }

  private <S> Trial trial(int count, Runnable frame, Supplier<S> save, Consumer<S> restore) {
    return new Trial() {
      /** A field, so that the JIT cannot leave out making the copy. */
      private @Nullable S saved;

      @Override
      public void prepare() {
        frame.run();
      }

      @Override
      public long round() {
        saved = save.get();
        restore.accept(saved);
        return count;
      }

      @Override
      public void finish() {
        S start = save.get();
        long first = play();
        restore.accept(start);
        Trial.expect(first, play());
      }

      private long play() {
        walked = 0;
        for (int i = 0; i < 200; i++) {
          frame.run();
        }
        return walked;
      }
    };
  }
}
