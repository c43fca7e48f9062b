package dev.coyield.behaviour.saving;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.function.IntSupplier;

/**
 * The game whose saves are in {@code resources/saves}. It has something of every stored kind. Do
 * not edit it or move it: it stands for a user's code that has not changed since those saves.
 */
@Saveable
@SuppressWarnings({"serial", "UnusedLabel", "LabelledBreakTarget"})
final class StoredGame implements Serializable {
  private static final long serialVersionUID = 1;

  final List<String> log = new ArrayList<>();
  final Signal<String> horn = new Signal<>();
  final Channel<String> mail = new Channel<>(1);
  final Wait nap = Wait.seconds(1);
  Scope level;
  Scope cellar;
  Job<Integer> ended;
  Snapshot snapshot;
  int gold;

  /** Plays the first frame, and takes the snapshot. */
  static StoredGame begin(Scheduler scheduler) {
    StoredGame game = new StoredGame();
    game.level = scheduler.newScope();
    game.cellar = game.level.newScope();
    game.cellar.setTimeScale(0.5);
    game.ended = game.level.start(game.later(0, 7));
    for (Routine<?> routine :
        List.of(
            game.waits(),
            game.loops(),
            game.operands(),
            game.failing(),
            game.jumping(),
            game.groups(),
            game.lambdas(3),
            game.generators(),
            game.channels())) {
      game.level.start(routine);
    }
    game.cellar.start("slow", game.tweening());
    scheduler.update(0.25);
    game.snapshot = game.level.snapshot();
    return game;
  }

  /** Plays to the end, and returns what happened in each frame. */
  List<String> finish(Scheduler scheduler) {
    log.clear();
    for (int frame = 1; frame <= 12; frame++) {
      log.add("frame " + frame);
      gold++;
      if (frame == 3) {
        horn.fire("dawn");
      }
      scheduler.update(0.25);
    }
    log.add(level.jobs().size() + " left");
    return log;
  }

  @Coroutine
  private Routine<Integer> later(int frames, int value) {
    Co.yield(Wait.frames(frames));
    return Co.result(value);
  }

  @Coroutine
  private Routine<Void> waits() {
    Job<Integer> child = Co.scope().start(later(6, 1));
    Wait beat = Wait.every(0.75);
    Wait dusk = Wait.endOfFrame();
    rest:
    Co.yield(nap);
    Co.yield(beat);
    Co.yield(dusk);
    log.add("waits " + Co.await(child.join()) + " " + Co.await(ended));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> loops() {
    for (Map.Entry<String, Integer> purse : new TreeMap<>(Map.of("a", 1, "b", 2)).entrySet()) {
      for (char mark : new char[] {'x', 'y'}) {
        Co.yield();
        log.add("loops " + purse + mark);
      }
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> operands() {
    long[] sums = {5L};
    sums[0] += Math.max(gold - 0.5, 2) * Co.await(later(3, 4)) > 0 ? 10L : 0L;
    log.add("operands " + sums[0]);
    return Co.done();
  }

  @Coroutine
  private Routine<Void> failing() {
    try {
      try {
        NumberFormatException failure = new NumberFormatException("gold");
        failure.setStackTrace(new StackTraceElement[0]);
        throw failure;
      } finally {
        Co.yield(Wait.frames(2));
      }
    } catch (NumberFormatException e) {
      log.add("failing " + e.getMessage());
    }
    return Co.done();
  }

  @Coroutine
  private Routine<String> jumping() {
    outer:
    for (int round = 0; round < 3; round++) {
      while (true) {
        try {
          if (round == 1) {
            break;
          } else if (round == 0) {
            continue outer;
          }
          return Co.result("third");
        } finally {
          Co.yield(Wait.frames(2));
          log.add("jumping " + round);
        }
      }
      log.add("left the inner loop");
    }
    return Co.result("none");
  }

  @Coroutine
  private Routine<Void> groups() {
    try (Scope.Hold hush = Co.scope().hold()) {
      List<Object> all =
          Co.await(
              Routine.<Object>all(
                  later(0, 1),
                  Routine.race(later(2, 2), later(9, 3)),
                  Routine.select(horn, mute())));
      log.add("groups " + all + " " + (hush != null && Co.scope().isPaused()));
    }
    return Co.done();
  }

  @Coroutine
  private Routine<String> mute() {
    try {
      Co.await(Routine.timeout(0.5, new Signal<String>()));
    } catch (RoutineTimeoutException e) {
      log.add("timed out");
    }
    Co.yield(Wait.realSeconds(1e6));
    return Co.result("never");
  }

  @Coroutine
  private Routine<Void> lambdas(int price) {
    IntSupplier lines = log::size;
    Routine<Integer> unstarted = later(1, price);
    Co.yield(
        Routine.all(Wait.until(() -> gold >= price), Wait.custom(since -> since.frames() < 5)));
    log.add("lambdas " + (lines.getAsInt() > 0) + " " + Co.await(unstarted));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> tweening() {
    Co.yield(Routine.tween(0.5, share -> log.add("tween " + share)));
    return Co.done();
  }

  @Coroutine
  private static Generator<String> names(int depth) {
    if (depth > 0) {
      Co.yieldAll(names(depth - 1));
    }
    Co.yieldAll(List.of("rat" + depth, "bat" + depth));
    return Co.done();
  }

  @Coroutine
  private static PrimitiveIterator.OfLong numbers() {
    Co.yield(1L);
    Co.yield(2L);
    return Co.done();
  }

  @Coroutine
  private static Iterable<String> twice(String word) {
    Co.yield(word);
    Co.yield(word);
    return Co.done();
  }

  @Coroutine
  private Routine<Void> generators() {
    Generator<String> closed = names(0);
    closed.close();
    PrimitiveIterator.OfLong ready = numbers();
    log.add("has " + ready.hasNext());
    Iterable<String> echo = twice("ho");
    for (String name : names(1)) {
      Co.yield();
      log.add("generators " + name);
    }
    log.add(closed.hasNext() + " " + ready.nextLong() + " " + String.join("-", echo));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> channels() {
    try (Channel<String> heard = horn.listen()) {
      mail.offer("first");
      Co.scope().start(sending());
      log.add("channels " + Co.await(heard.receive()));
      log.add(Co.await(mail.receive()) + " " + Co.await(mail.receive()));
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> sending() {
    Co.await(mail.send("second"));
    return Co.done();
  }
}
