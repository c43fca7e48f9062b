package dev.coyield.behaviour;

import dev.coyield.Job;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A random play of actors, which start, stop, pause and wake each other. A subclass carries it out,
 * with the real scheduler or with a model of it. Both draw the same numbers for as long as they do
 * the same things in the same order.
 */
abstract class World {
  static final int SIGNALS = 2;

  /** The parent of each scope. The scopes are in the order in which the root lists them. */
  static final List<Integer> PARENTS = List.of(-1, 0, 1, 0);

  enum Kind {
    FRAMES,
    QUARTERS,
    THIRD_FRAME,
    SIGNAL,
    JOB,
    END
  }

  /** What an actor waits for, and in which of the wrappers that should make no difference. */
  record Plan(Kind kind, int operand, int wrapper) {}

  final List<String> log = new ArrayList<>();
  final Set<Integer> entered = new HashSet<>();
  final List<Integer> left = new ArrayList<>();
  private final Random random;
  private int actors;
  private int fired;
  private int budget;

  World(long seed) {
    random = new Random(seed);
  }

  abstract void start(int actor, int scope);

  abstract void stop(int actor);

  abstract void stopAll(int scope);

  abstract void setPaused(int actor, boolean paused);

  abstract void setScopePaused(int scope, boolean paused);

  abstract void fire(int signal, int value);

  abstract void update(int quarters);

  abstract Job.State state(int actor);

  final void play() {
    for (int turn = 0; turn < 200; turn++) {
      budget = 20;
      if (random.nextInt(3) == 0) {
        log.add("update");
        update(random.nextInt(4));
      } else {
        command();
      }
      log.add(IntStream.range(0, actors).mapToObj(this::state).toList().toString());
    }
    budget = 0;
    stopAll(0);
  }

  /** An actor's turn, which begins with what it resumed with. */
  final Plan act(int actor, Object received) {
    entered.add(actor);
    log.add(actor + " runs with " + received);
    for (int i = random.nextInt(3); i > 0; i--) {
      command();
    }
    Kind kind = Kind.values()[random.nextInt(2) == 0 ? 0 : random.nextInt(Kind.values().length)];
    int operand =
        switch (kind) {
          case FRAMES -> random.nextInt(4) == 0 ? 3 : 1;
          case SIGNAL -> random.nextInt(SIGNALS);
          case JOB -> recentActor();
          default -> random.nextInt(5);
        };
    return new Plan(kind, operand, random.nextInt(8));
  }

  final void cleanUp(int actor) {
    left.add(actor);
    log.add(actor + " leaves");
    if (random.nextInt(3) == 0) {
      command();
    }
  }

  private void command() {
    if (budget-- <= 0) {
      return;
    }
    int choice = actors == 0 ? 0 : random.nextInt(100);
    int scope = random.nextInt(PARENTS.size());
    if (choice < 20) {
      start(actors++, scope);
    } else if (choice < 32) {
      stop(recentActor());
    } else if (choice < 33) {
      stopAll(scope);
    } else if (choice < 60) {
      setPaused(recentActor(), choice < 42);
    } else if (choice < 80) {
      setScopePaused(scope, choice < 62);
    } else {
      fire(random.nextInt(SIGNALS), fired++);
    }
  }

  private int recentActor() {
    return actors - 1 - random.nextInt(Math.min(actors, 12));
  }
}
