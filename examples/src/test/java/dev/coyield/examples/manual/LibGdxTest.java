package dev.coyield.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.SynchronousAssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.scenes.scene2d.Action;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.utils.Array;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Phase;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the recipes of the page on libGDX. */
class LibGdxTest {
  private long nanos;
  private final Scheduler scheduler = new Scheduler(() -> nanos);
  private final List<String> journal = new ArrayList<>();

  @Test
  void anEasedMoveGoesOnAlongItsCurveAfterALoad() {
    Actor door = new Actor();
    Scope level = scheduler.newScope();
    level.start(open(door));
    scheduler.update(0.125);
    assertEquals(Interpolation.bounceOut.apply(0, 100, 0.25f), door.getX());
    byte[] save = level.snapshot().toBytes(new SaveIds().put("door", door));

    Actor loadedDoor = new Actor();
    Scheduler later = new Scheduler();
    later.restore(Snapshot.fromBytes(save, new SaveIds().put("door", loadedDoor)));
    later.update(0.125);
    assertEquals(Interpolation.bounceOut.apply(0, 100, 0.5f), loadedDoor.getX());
    later.update(0.25);
    assertEquals(100, loadedDoor.getX());
    assertEquals(List.of(), later.jobs());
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

  interface FloatSetter {
    void set(float value);
  }

  @Saveable
  @Coroutine
  static Routine<Void> ease(
      float from, float to, float seconds, Interpolation curve, FloatSetter setter) {
    return Routine.tween(seconds, share -> setter.set(curve.apply(from, to, (float) share)));
  }

  @Saveable
  @Coroutine
  static Routine<Void> open(Actor door) {
    Co.yield(ease(0, 100, 0.5f, Interpolation.bounceOut, door::setX));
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
