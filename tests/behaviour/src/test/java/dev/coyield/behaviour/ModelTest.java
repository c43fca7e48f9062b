package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import org.junit.jupiter.api.Test;

class ModelTest {
  /** A match also shows that no waiter is stranded and that the order repeats, as in the model. */
  @Test
  void randomPlaysMatchTheModelLineByLine() {
    int turns = 0;
    for (long seed = 0; seed < 100; seed++) {
      RealWorld real = new RealWorld(seed);
      ModelWorld model = new ModelWorld(seed);
      real.play();
      model.play();
      for (int i = 0; i < Math.min(real.log.size(), model.log.size()); i++) {
        assertWithMessage("seed %s, line %s", seed, i)
            .that(real.log.get(i))
            .isEqualTo(model.log.get(i));
      }
      assertThat(real.log).hasSize(model.log.size());
      assertWithMessage("each finally runs once, seed %s", seed)
          .that(real.left)
          .containsExactlyElementsIn(real.entered);
      assertThat(real.scheduler.jobs()).isEmpty();
      turns += (int) real.log.stream().filter(line -> line.contains(" runs with ")).count();
    }
    assertWithMessage("the plays are lively").that(turns).isGreaterThan(10_000);
  }
}
