package dev.coyield.behaviour;

import dev.coyield.Job;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A random play of actors, which start, stop, pause, slow, skip and wake each other: from their
 * bodies, their clean-up, their conditions and the error handler. A subclass carries it out, with
 * the real scheduler or with a model of it. Both draw the same numbers for as long as they do the
 * same things in the same order.
 */
abstract class World {
  /** How many signals, channels and futures there are at a time. */
  static final int SOURCES = 2;

  static final int CAPACITY = 2;

  private static final List<Double> SPEEDS = List.of(0.0, 0.5, 1.0, 1.0, 2.0);

  enum Kind {
    FRAMES,
    SECONDS,
    CONDITION,
    SIGNAL,
    RECEIVE,
    SEND,
    FUTURE,
    JOB,
    END,
    FAIL
  }

  /** What an actor waits for, and in which of the wrappers that should make no difference. */
  record Plan(Kind kind, int operand, double seconds, int wrapper) {}

  /** What actors, their clean-up, their conditions and futures throw. */
  static final class Mishap extends RuntimeException {
    private static final long serialVersionUID = 1;

    Mishap(String message) {
      super(message, null, false, false);
    }
  }

  final List<String> log = new ArrayList<>();
  final Set<Integer> entered = new HashSet<>();
  final List<Integer> left = new ArrayList<>();

  /** The parent of each scope. The first holds the whole play. */
  final List<Integer> parents = new ArrayList<>(List.of(-1));

  /** Whether the play keeps to what a skip of the first scope can do as well as updates. */
  boolean isSelfContained;

  private final List<Integer> openScopes = new ArrayList<>(List.of(0));
  private final Random random;
  private int actors;
  private int holds;
  private int values;
  private int budget;
  private int handlers;

  World(long seed) {
    random = new Random(seed);
  }

  abstract void start(int actor, int scope);

  abstract void post(int actor, int scope);

  abstract void stop(int actor);

  abstract void stopAll(int scope);

  abstract void newScope(int parent);

  abstract void close(int scope);

  abstract void setPaused(int actor, boolean paused);

  abstract void setScopePaused(int scope, boolean paused);

  abstract void hold(int scope);

  abstract void release(int hold);

  abstract void setSpeed(int scope, double speed);

  /** Returns its result, or "refused". */
  abstract Object skip(int scope, int frames);

  abstract void fire(int signal, int value);

  abstract boolean offer(int channel, int value);

  /** Closes it, and puts a new one in its place. */
  abstract void closeChannel(int channel);

  /** Completes it with a value or a mishap, and puts a new one in its place. */
  abstract void complete(int future, Object outcome);

  abstract void update(double delta);

  /** Called when the outermost call is over. */
  abstract void rest();

  abstract Job.State state(int actor);

  abstract double time(int scope);

  final void play(int turns) {
    for (int turn = 0; turn < turns; turn++) {
      budget = 15;
      if (random.nextInt(3) == 0) {
        log.add("update");
        update(random.nextInt(4) / 4.0);
      } else {
        command(true);
      }
      rest();
      logStates();
      log.add(openScopes.stream().map(this::roundedTime).toList().toString());
    }
  }

  final void setBudget(int commands) {
    budget = commands;
  }

  final void finish() {
    budget = 0;
    close(0);
    rest();
    logStates();
  }

  final void logStates() {
    log.add(IntStream.range(0, actors).mapToObj(this::state).toList().toString());
  }

  /** The odd numbers keep the rounding away from the times that occur. */
  private long roundedTime(int scope) {
    return (long) (time(scope) * 997 + 0.3701);
  }

  final boolean isInside(int inner, int outer) {
    return inner == outer || (inner > 0 && isInside(parents.get(inner), outer));
  }

  /** An actor's turn, which begins with what it resumed with. */
  final Plan act(int actor, Object received) {
    entered.add(actor);
    log.add(actor + " runs with " + received + " at " + roundedTime(0));
    for (int i = random.nextInt(3); i > 0; i--) {
      command();
    }
    Kind kind = Kind.values()[random.nextInt(random.nextBoolean() ? 2 : Kind.values().length)];
    int operand =
        switch (kind) {
          case FRAMES -> random.nextInt(4) == 0 ? 3 : 1;
          case JOB -> recentActor();
          default -> random.nextInt(SOURCES);
        };
    // Deadlines that are meant to be equal may differ by rounding, so only zeros are.
    double seconds = Math.max(0, random.nextInt(5) / 4.0 - 1e-4 - random.nextDouble() / 1000);
    return new Plan(kind, operand, seconds, random.nextInt(8));
  }

  final void cleanUp(int actor) {
    left.add(actor);
    log.add(actor + " leaves");
    meddle("clean-up");
  }

  final boolean poll(int actor) {
    log.add(actor + " is polled");
    meddle("condition");
    return random.nextInt(3) == 0;
  }

  private void meddle(String where) {
    if (random.nextInt(3) == 0) {
      command();
    }
    if (random.nextInt(12) == 0) {
      throw new Mishap(where);
    }
  }

  final void onError(int actor, Throwable failure) {
    log.add("onError " + actor + " " + state(actor) + " " + failure.getMessage());
    if (++handlers < 3) { // Deeper ones are put off until the next update.
      command();
    }
    handlers--;
  }

  private void command() {
    command(false);
  }

  private void command(boolean isOutermost) {
    if (budget-- <= 0) {
      return;
    }
    int choice = actors == 0 ? 0 : random.nextInt(100);
    int scope = openScopes.get(random.nextInt(openScopes.size()));
    int source = random.nextInt(SOURCES);
    boolean mayChangeScope = scope > 0 || !isSelfContained;
    if (choice < 20) {
      start(actors++, scope);
    } else if (choice < 28) {
      stop(recentActor());
    } else if (choice < 29) {
      stopAll(scope);
    } else if (choice < 42) {
      setPaused(recentActor(), choice < 33);
    } else if (choice < 53 && mayChangeScope) {
      setScopePaused(scope, choice < 43);
    } else if (choice < 54 && mayChangeScope) {
      holds++;
      hold(scope);
    } else if (choice < 63 && holds > 0) {
      release(holds - 1 - random.nextInt(Math.min(holds, 3)));
    } else if (choice < 67 && mayChangeScope) {
      setSpeed(scope, SPEEDS.get(random.nextInt(SPEEDS.size())));
    } else if (choice < 71) {
      changeScopes(scope, choice < 70 && openScopes.size() < 5);
    } else if (choice < 79) {
      fire(source, values++);
    } else if (choice < 86) {
      logResult("offered " + offer(source, values++), isOutermost);
    } else if (choice < 88) {
      closeChannel(source);
    } else if (isSelfContained) {
      fire(source, values++);
    } else if (choice < 90) {
      post(actors++, scope);
    } else if (choice < 97) {
      complete(source, choice < 92 ? new Mishap("future") : values++);
    } else {
      logResult("skipped " + skip(scope, random.nextInt(40)), isOutermost);
    }
  }

  /** Those whom the outermost call wakes have run when it returns. */
  private void logResult(String result, boolean isOutermost) {
    if (isOutermost) {
      rest();
    }
    log.add(result);
  }

  private void changeScopes(int scope, boolean grow) {
    if (grow) {
      openScopes.add(parents.size());
      parents.add(scope);
      newScope(scope);
    } else if (scope > 0) {
      openScopes.removeIf(inner -> isInside(inner, scope));
      close(scope);
    }
  }

  private int recentActor() {
    return actors - 1 - random.nextInt(Math.min(actors, 12));
  }
}
