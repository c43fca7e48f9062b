package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import dev.coyield.test.TestScheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** Runs the snippets of the page on time lines, and checks what it says of them. */
@SuppressWarnings("try")
class TimeLinesTest {
  final TestScheduler scheduler = new TestScheduler();
  Scope menu = scheduler.newScope();
  Scope world = scheduler.newScope();
  Scope enemies = world.newScope();
  Scope cutscene = world.newScope();

  private final Signal<String> choice = new Signal<>();
  private final List<String> inventory = new ArrayList<>();
  private final List<String> sounds = new ArrayList<>();
  private double heroX;
  final Queue<Double> speeds = new PriorityQueue<>(List.of(1.0));

  @Test
  void slowMotionLastsTwoSecondsOfTheWorld() {
    world.start(slowMotion(enemies, 0.25, 2));
    scheduler.advanceFrames(180);
    assertEquals(3, world.time(), 1e-6);
    assertEquals(0.5 + 1, enemies.time(), 1e-6);
  }

  @Test
  void slowMotionsThatOverlapDoNotEndEachOther() {
    world.start(slowMotion(enemies, 0.25, 2));
    scheduler.advanceFrames(60);
    world.start(slowMotion(enemies, 0.25, 2));
    Job<Void> mild = world.start(slowMotion(enemies, 0.5, 60));
    scheduler.advanceFrames(90);
    assertEquals(0.25, enemies.timeScale());
    scheduler.advanceFrames(60);
    assertEquals(0.5, enemies.timeScale());
    mild.stop();
    assertEquals(1, enemies.timeScale());
  }

  @Test
  void aRollbackUndoesTheSlowMotionsThatBeganSince() {
    world.start(slowMotion(enemies, 0.5, 2));
    Snapshot before = world.snapshot();
    world.start(slowMotion(enemies, 0.25, 60));
    scheduler.advanceFrames(180);
    scheduler.restore(before);
    assertEquals(0.5, enemies.timeScale());
    scheduler.advanceFrames(120);
    assertEquals(1, enemies.timeScale());
  }

  @Test
  void slowMotionsEndInTurnAfterALoad() {
    world.start(slowMotion(enemies, 0.25, 1));
    world.start(slowMotion(enemies, 0.5, 2));
    byte[] save = world.snapshot().toBytes(new SaveIds().put("game", this));

    TimeLinesTest game = new TimeLinesTest();
    Scope loaded =
        game.scheduler.restore(Snapshot.fromBytes(save, new SaveIds().put("game", game)));
    Scope loadedEnemies = loaded.scopes().get(0);
    game.scheduler.advanceFrames(60);
    assertEquals(0.5, loadedEnemies.timeScale());
    game.scheduler.advanceFrames(60);
    assertEquals(1, loadedEnemies.timeScale());
  }

  @Test
  void theEndOfAHitStopDoesNotEndTheMenusPause() {
    scheduler.start(hitStop());
    Scope.Hold paused = world.hold();
    scheduler.advanceFrames(60);
    assertEquals(0, world.time());
    assertEquals(1, menu.time(), 1e-6);
    paused.close();
    assertFalse(world.isPaused());
  }

  @Test
  void aSkipGivesTheKeyAndStopsAtTheChoice() {
    cutscene.start(meetTheSmith());
    boolean isOver = cutscene.skip(600);
    assertFalse(isOver);
    assertEquals(100, heroX);
    assertEquals(List.of(), sounds);
    assertEquals(0, world.time());

    choice.fire("sword");
    assertEquals(List.of("key", "sword"), inventory);
    assertTrue(cutscene.jobs().isEmpty());
  }

  @Saveable
  @Coroutine
  Routine<Void> slowMotion(Scope enemies, double speed, double seconds) {
    Runnable begin =
        () -> {
          speeds.add(speed);
          enemies.setTimeScale(speeds.element());
        };
    Runnable end =
        () -> {
          speeds.remove(speed);
          enemies.setTimeScale(speeds.element());
        };
    try (Co.Effect slow = Co.effect(begin, end)) {
      Co.yield(Wait.seconds(seconds));
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> hitStop() {
    try (Scope.Hold frozen = world.hold()) {
      Co.yield(Wait.seconds(0.1));
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> meetTheSmith() {
    Co.yield(Routine.tween(2, share -> heroX = 100 * share));
    if (!Co.isSkipping()) {
      playSound("greeting");
    }
    Co.yield(Wait.seconds(3));
    inventory.add("key");
    inventory.add(Co.await(choice));
    return Co.done();
  }

  private void playSound(String name) {
    sounds.add(name);
  }
}
