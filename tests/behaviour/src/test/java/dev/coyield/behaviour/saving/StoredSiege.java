package dev.coyield.behaviour.saving;

import dev.coyield.AsyncGenerator;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.io.IOException;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;

/**
 * The second game whose saves are in {@code resources/saves}. It has what format 2 added. Do not
 * edit it or move it: it stands for a user's code that has not changed since those saves.
 */
@Saveable
@SuppressWarnings({"serial", "try"})
final class StoredSiege implements Serializable {
  private static final long serialVersionUID = 1;
  static final Signal<String> DAWN = new Signal<>();

  record Tower(String name, int height) implements Serializable {}

  final List<String> log = new ArrayList<>();
  final Signal<String> horn = new Signal<>();
  final Channel<String> heard = horn.listen();
  final Permits ladders = new Permits(1);
  Snapshot snapshot;

  SaveIds ids() {
    return new SaveIds()
        .put("siege", this)
        .put("log", log)
        .put("horn", horn)
        .put("heard", heard)
        .put("ladders", ladders)
        .byValue(Tower.class);
  }

  /** Plays the first frame, and takes the snapshot. */
  static StoredSiege begin(Scheduler scheduler) {
    StoredSiege siege = new StoredSiege();
    Scope level = scheduler.newScope("siege");
    level.start(siege.values(new Tower("north", 9), Duration.ofMillis(1500), DayOfWeek.FRIDAY));
    level.start(siege.made("oil", "stones"));
    level.start(siege.climb("Ann", 0));
    level.start(siege.climb("Bob", 5));
    level.start(siege.climb("Cy", 1));
    level.start(siege.watch(level.newScope("camp")));
    level.start(siege.decided());
    level.start(siege.waves());
    level.start("gate", siege.retreat("the old gate"));
    Scope tent = level.newScope("tent");
    tent.start(siege.retreat("the tent"));
    scheduler.update(0.25);
    tent.close();
    level.stop("gate");
    level.start("gate", siege.climb("the new gate", 9));
    siege.snapshot = level.snapshot(siege.heard);
    return siege;
  }

  /** Plays to the end, and returns what happened in each frame. */
  List<String> finish(Scheduler scheduler) {
    log.clear();
    Scope level = scheduler.scopes().get(scheduler.scopes().size() - 1);
    log.add(level.name() + " " + level.scopes().get(0).name() + " " + ladders.waiting());
    for (int frame = 1; frame <= 14; frame++) {
      log.add("frame " + frame);
      if (frame == 3) {
        horn.fire("charge");
      }
      scheduler.update(0.25);
    }
    log.add(level.jobs().size() + " left, " + heard.size() + " heard");
    return log;
  }

  @Coroutine
  private Routine<Void> values(Tower tower, Duration truce, DayOfWeek day) {
    Object plain = List.of(1L, 'c', (short) 2, (byte) 3, 4f, Set.of("a"), Map.of(day, true));
    Exception failure = new IllegalStateException("breach", new IOException("rot"));
    Signal<String> dawn = DAWN;
    Routine.Winner<Integer> winner = Co.await(Routine.select(later(9, 1), Co.result(2)));
    Co.yield(Wait.frames(2));
    log.add(tower + " " + truce + " " + plain + " " + failure + " " + failure.getCause());
    log.add(winner + " " + (dawn == DAWN));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> made(String... weapons) {
    int[][] wall = new int[2][2];
    StringBuilder story = new StringBuilder("made");
    Map<String, Integer> stock = new LinkedHashMap<>();
    List<IntSupplier> plans = new ArrayList<>();
    Channel<String> orders = new Channel<>(2);
    int count = weapons.length;
    plans.add(() -> count);
    orders.offer("hold");
    for (String weapon : weapons) {
      stock.put(weapon, ++wall[1][0]);
      story.append(' ').append(weapon);
      Co.yield();
    }
    log.add(story.toString() + stock + Arrays.deepToString(wall) + plans.get(0).getAsInt());
    log.add(Co.await(orders.receive()));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> climb(String who, int priority) {
    try (Permits.Permit ladder = Co.await(ladders.acquire(priority))) {
      Co.yield(Wait.frames(2));
      log.add(who + " is up");
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> watch(Scope camp) {
    try (Scope.Hold quiet = camp.hold();
        Co.Effect torch = Co.effect(() -> log.add("lit"), () -> log.add("dark"))) {
      log.add(Co.await(horn) + ", camp paused " + camp.isPaused());
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> decided() {
    Object all = Co.await(Routine.<Object>all(Routine.all(later(0, 1)), later(3, 2)));
    log.add("all " + all);
    return Co.done();
  }

  @Coroutine
  private Routine<Integer> later(int frames, int value) {
    Co.yield(Wait.frames(frames));
    return Co.result(value);
  }

  @Coroutine
  private static AsyncGenerator<Integer> numbers() {
    for (int i = 1; i <= 2; i++) {
      Co.emit(i);
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> waves() {
    Job<Void> race = Co.scope().start(Routine.race(retreat("the loser"), Wait.frames(1)));
    for (int wave : Co.each(numbers())) {
      Co.yield(Wait.frames(2));
      log.add("wave " + wave + " " + race.state());
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> retreat(String who) {
    try {
      Co.yield(Wait.seconds(99));
    } finally {
      Co.yield(Wait.frames(2));
      log.add(who + " has fallen");
    }
    log.add("never");
    return Co.done();
  }
}
