package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the recipes, and checks what their page says of them. */
@SuppressWarnings("try")
class RecipesTest {
  private final Scheduler scheduler = new Scheduler();
  private final Signal<String> wolfKilled = new Signal<>();
  private final List<String> journal = new ArrayList<>();
  private String pose;
  private double distanceToPlayer;
  private int shots;
  private final Signal<Void> advance = new Signal<>();
  private String shown;

  @Test
  void dialogueWaitsForThePlayerOrASkip() {
    Scope cutscene = scheduler.newScope();
    cutscene.start(talk());
    scheduler.update(60);
    assertEquals("Halt!", shown);
    advance.fire(null);
    assertEquals("Who goes there?", shown);

    assertTrue(cutscene.skip(1));
    assertNull(shown);
    assertEquals(List.of("talked"), journal);
  }

  @Test
  void dialogueIsShownAgainAfterALoad() {
    Scope cutscene = scheduler.newScope();
    cutscene.start(talk());
    advance.fire(null);
    byte[] save = cutscene.snapshot().toBytes(ids());

    RecipesTest game = new RecipesTest();
    Scope loaded = game.scheduler.restore(Snapshot.fromBytes(save, game.ids()));
    assertEquals("Who goes there?", game.shown);
    game.advance.fire(null);
    assertEquals("Pass.", game.shown);
    assertTrue(loaded.skip(1));
    assertNull(game.shown);
    assertEquals(List.of("talked"), game.journal);
  }

  @Test
  void statesHandOverToOneAnother() {
    scheduler.start(idle());
    for (int frame = 0; frame < 10; frame++) {
      distanceToPlayer = frame % 2 * 10;
      scheduler.update(0.1);
      assertEquals(frame % 2 == 0 ? "running" : "idle", pose);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 30, 144})
  void theFireRateIsTheSameAtAnyFrameRate(int framesPerSecond) {
    scheduler.start(autofire(0.07));
    for (int frame = 0; frame < 10 * framesPerSecond; frame++) {
      scheduler.update(1.0 / framesPerSecond);
    }
    assertEquals(143, shots);
  }

  @Test
  void aListenerCountsEveryKillOfAGrenade() {
    scheduler.start(wolfQuest());
    scheduler.start(grenade());
    assertEquals(List.of("1 of 3: grey", "2 of 3: black", "3 of 3: white"), journal);
  }

  @Saveable
  @Coroutine
  Routine<Void> say(String line) {
    try (Co.Effect box = Co.effect(() -> show(line), () -> hide())) {
      Co.yield(Routine.race(advance, Wait.until(Co::isSkipping)));
    }
    return Co.done();
  }

  @Saveable
  @Coroutine
  Routine<Void> talk() {
    Co.yield(say("Halt!"));
    Co.yield(say("Who goes there?"));
    Co.yield(say("Pass."));
    journal.add("talked");
    return Co.done();
  }

  @Coroutine
  Routine<Void> idle() {
    pose = "idle";
    Co.yield(Wait.until(() -> distanceToPlayer < 5));
    return chase();
  }

  @Coroutine
  Routine<Void> chase() {
    pose = "running";
    Co.yield(Wait.until(() -> distanceToPlayer > 8));
    return idle();
  }

  @Coroutine
  Routine<Void> autofire(double period) {
    for (double due = Co.time(); ; due += period) {
      while (Co.time() < due) {
        Co.yield();
      }
      shoot();
    }
  }

  @Coroutine
  Routine<Void> wolfQuest() {
    try (Channel<String> kills = wolfKilled.listen()) {
      for (int count = 1; count <= 3; count++) {
        journal.add(count + " of 3: " + Co.await(kills.receive()));
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> grenade() {
    List.of("grey", "black", "white").forEach(wolfKilled::fire);
    return Co.done();
  }

  private SaveIds ids() {
    return new SaveIds().put("game", this).put("advance", advance);
  }

  private void show(String line) {
    shown = line;
  }

  private void hide() {
    shown = null;
  }

  private void shoot() {
    shots++;
  }
}
