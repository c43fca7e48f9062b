package dev.coyield.benchmarks.workloads;

import static com.badlogic.gdx.scenes.scene2d.actions.Actions.delay;
import static com.badlogic.gdx.scenes.scene2d.actions.Actions.forever;
import static com.badlogic.gdx.scenes.scene2d.actions.Actions.moveBy;
import static com.badlogic.gdx.scenes.scene2d.actions.Actions.sequence;

import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Actors of libGDX that each rest for 0.2 to 2 s and then walk for 30 frames, again and again. */
public final class Strollers {
  private static final float DELTA = 1 / 60f;
  private static final int STEPS = 30;

  private final Group root = new Group();
  private final float[] rests;

  private Strollers(int count) {
    SplittableRandom random = new SplittableRandom(1);
    rests = new float[count];
    for (int i = 0; i < count; i++) {
      rests[i] = (float) random.nextDouble(0.2, 2);
      root.addActor(new Actor());
    }
  }

  /** A routine moves each actor. */
  public static Trial coyield(int count) {
    return coyield(count, false);
  }

  /** The same in a game that also calls {@code act} on its stage, which visits every actor. */
  public static Trial coyieldAndAct(int count) {
    return coyield(count, true);
  }

  private static Trial coyield(int count, boolean acts) {
    Strollers strollers = new Strollers(count);
    Scheduler scheduler = new Scheduler();
    for (int i = 0; i < count; i++) {
      scheduler.start(stroll(strollers.root.getChild(i), strollers.rests[i]));
    }
    return strollers.steppedBy(
        () -> {
          scheduler.update(DELTA);
          if (acts) {
            strollers.root.act(DELTA);
          }
        });
  }

  /** One counter for each actor, in an array: its frames of rest, and below zero its steps. */
  public static Trial arrays(int count) {
    Strollers strollers = new Strollers(count);
    Actor[] actors = new Actor[count];
    Arrays.setAll(actors, strollers.root::getChild);
    int[] restFrames = new int[count];
    Arrays.setAll(restFrames, i -> (int) Math.ceil(strollers.rests[i] / DELTA));
    int[] counters = restFrames.clone();
    return strollers.steppedBy(
        () -> {
          for (int i = 0; i < count; i++) {
            if (--counters[i] == -STEPS) {
              counters[i] = restFrames[i];
            } else if (counters[i] <= 0) {
              actors[i].moveBy(1, 0);
            }
          }
        });
  }

  /** An action moves each actor. A stage would call {@code act} on its root in the same way. */
  public static Trial actions(int count) {
    Strollers strollers = new Strollers(count);
    for (int i = 0; i < count; i++) {
      Actor actor = strollers.root.getChild(i);
      actor.addAction(
          forever(sequence(delay(strollers.rests[i]), moveBy(STEPS, 0, STEPS * DELTA))));
    }
    return strollers.steppedBy(() -> strollers.root.act(DELTA));
  }

  @Coroutine
  static Routine<Void> stroll(Actor actor, float rest) {
    while (true) {
      Co.yield(Wait.seconds(rest));
      for (int step = 0; step < STEPS; step++) {
        actor.moveBy(1, 0);
        Co.yield();
      }
    }
  }

  /** A trial whose round and operation are a frame. */
  private Trial steppedBy(Runnable frame) {
    return new Trial() {
      private long frames;

      @Override
      public long round() {
        frame.run();
        frames++;
        return 1;
      }

      @Override
      public void finish() {
        for (int i = 0; i < rests.length; i++) {
          double expected = STEPS * frames / (rests[i] / (double) DELTA + STEPS);
          // Each contender rounds a rest and a walk to whole frames in its own way.
          Trial.expectAbout(expected, root.getChild(i).getX(), STEPS + 0.05 * expected);
        }
      }
    };
  }
}
