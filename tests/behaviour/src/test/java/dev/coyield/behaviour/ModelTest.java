package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code -Dmodel.seeds=5000} plays more than the usual number of seeds. */
class ModelTest {
  private static final int SEEDS = Integer.getInteger("model.seeds", 100);

  /** Here two scopes round their time differently, and each has a wait of no length. */
  @Test
  void waitsOfNoLengthKeepTheirOrderAcrossScopes() {
    assertSameLog(858, playWhole(new RealWorld(858)), playWhole(new ModelWorld(858)));
  }

  /** A match also shows that no waiter is stranded and that the order repeats, as in the model. */
  @Test
  void randomPlaysMatchTheModelLineByLine() {
    List<String> lines = new ArrayList<>();
    for (long seed = 0; seed < SEEDS; seed++) {
      RealWorld real = playWhole(new RealWorld(seed));
      assertSameLog(seed, real, playWhole(new ModelWorld(seed)));
      assertWithMessage("each finally runs once, seed %s", seed)
          .that(real.left)
          .containsExactlyElementsIn(real.entered);
      assertThat(real.scheduler.jobs()).isEmpty();
      if (seed < 100) {
        lines.addAll(real.log);
      }
    }
    for (String event :
        List.of(
            "runs with result",
            "runs with future",
            "runs with condition",
            "runs with CancellationException",
            "runs with ChannelClosedException",
            "runs with IllegalStateException",
            "STOPPED clean-up",
            "FAILED body",
            "offered false",
            "skipped true",
            "skipped false",
            "skipped refused")) {
      assertWithMessage("the plays have: %s", event)
          .that(lines.stream().filter(line -> line.contains(event)).count())
          .isGreaterThan(10);
    }
  }

  @Test
  void restoringASnapshotAtOnceChangesNothing() {
    int restores = 0;
    for (long seed = 0; seed < SEEDS; seed++) {
      RealWorld restored = new RealWorld(seed);
      restored.restoresAtRest = true;
      assertSameLog(seed, playWhole(restored), playWhole(new RealWorld(seed)));
      restores += restored.restores;
    }
    assertThat(restores).isGreaterThan(50 * SEEDS);
  }

  @Test
  void skippingHasTheEffectsOfPlaying() {
    int lines = 0;
    for (long seed = 0; seed < SEEDS; seed++) {
      RealWorld skipped = begin(seed);
      RealWorld played = begin(seed);
      int before = played.log.size();
      skipped.stage.skip(3);
      for (int frame = 0; frame < 180; frame++) {
        played.update(1 / 60.0);
      }
      lines += played.log.size() - before;
      skipped.logStates();
      played.logStates();
      assertSameLog(seed, skipped, played);
    }
    assertThat(lines).isGreaterThan(20 * SEEDS);
  }

  private static RealWorld begin(long seed) {
    RealWorld world = new RealWorld(seed);
    world.isSelfContained = true;
    world.play(40);
    world.setBudget(300);
    return world;
  }

  private static <W extends World> W playWhole(W world) {
    world.play(200);
    world.finish();
    return world;
  }

  private static void assertSameLog(long seed, World actual, World expected) {
    for (int i = 0; i < Math.min(actual.log.size(), expected.log.size()); i++) {
      if (!actual.log.get(i).equals(expected.log.get(i))) {
        assertWithMessage("seed %s, after %s", seed, actual.log.subList(Math.max(0, i - 8), i))
            .that(actual.log.get(i))
            .isEqualTo(expected.log.get(i));
      }
    }
    assertWithMessage("seed %s", seed).that(actual.log.size()).isEqualTo(expected.log.size());
  }
}
