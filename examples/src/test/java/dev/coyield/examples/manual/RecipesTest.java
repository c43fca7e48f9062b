package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.SynchronousAssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.scenes.scene2d.Action;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.utils.Array;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Phase;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the guide's recipes, and checks what it says of them. */
class RecipesTest {
  private long nanos;
  private final Scheduler scheduler = new Scheduler(() -> nanos);
  private final Signal<String> wolfKilled = new Signal<>();
  private final List<String> journal = new ArrayList<>();
  private String pose;
  private double distanceToPlayer;
  private int shots;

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

  @Test
  void anActionFollowsTheSpeedOfItsScope() {
    Actor chest = new Actor();
    Scope slow = scheduler.newScope();
    slow.setTimeScale(0.5);
    Job<Void> job = slow.start(vanish(chest));
    scheduler.update(0.5);
    assertEquals(0.5, chest.getColor().a, 1e-6);
    scheduler.update(0.5);
    assertEquals(Job.State.COMPLETED, job.state());
  }

  @Test
  void aFrameLoadsAsManyAssetsAsFit() {
    AssetManager assets = new AssetManager(FileHandle::new, false);
    assets.setLoader(String.class, new MillisecondLoader());
    for (int i = 0; i < 10; i++) {
      assets.load("asset" + i, String.class);
    }
    Job<Void> job = scheduler.start(load(assets));
    int loaded = assets.getLoadedAssets();
    assertTrue(loaded >= 4 && loaded <= 6, loaded + " assets");
    scheduler.update(0.1);
    scheduler.update(0.1);
    assertEquals(Job.State.COMPLETED, job.state());
    assets.dispose();
  }

  @Test
  void theEndOfAFrameInPiecesComesAfterDrawing() {
    scheduler.start(screenshot());
    double delta = 0.1;
    scheduler.beginFrame(delta);
    scheduler.run(Phase.UPDATE);
    scheduler.run(Phase.LATE_UPDATE);
    draw();
    scheduler.run(Phase.END_OF_FRAME);
    assertEquals(List.of("draw", "screenshot"), journal);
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
  static Routine<Void> play(Actor actor, Action action) {
    action.setActor(actor);
    try {
      do {
        Co.yield();
      } while (!action.act(Co.deltaTime()));
    } finally {
      action.setActor(null);
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Void> load(AssetManager assets) {
    while (!assets.update()) {
      if (Co.overBudget(4)) {
        Co.yield();
      }
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> grenade() {
    List.of("grey", "black", "white").forEach(wolfKilled::fire);
    return Co.done();
  }

  @Coroutine
  static Routine<Void> vanish(Actor chest) {
    Co.yield(play(chest, Actions.fadeOut(0.5f)));
    return Co.done();
  }

  @Coroutine
  Routine<Void> screenshot() {
    Co.yield(Wait.endOfFrame());
    journal.add("screenshot");
    return Co.done();
  }

  private void shoot() {
    shots++;
  }

  private void draw() {
    journal.add("draw");
  }

  /** Each of its assets takes a millisecond on the scheduler's clock. */
  private final class MillisecondLoader
      extends SynchronousAssetLoader<String, AssetLoaderParameters<String>> {
    MillisecondLoader() {
      super(FileHandle::new);
    }

    @Override
    public String load(
        AssetManager assets, String name, FileHandle file, AssetLoaderParameters<String> options) {
      nanos += 1_000_000;
      return name;
    }

    @Override
    @SuppressWarnings("rawtypes") // libGDX declares it so.
    public Array<AssetDescriptor> getDependencies(
        String name, FileHandle file, AssetLoaderParameters<String> options) {
      return null;
    }
  }
}
