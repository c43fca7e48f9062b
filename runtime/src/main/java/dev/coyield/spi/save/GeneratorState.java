package dev.coyield.spi.save;

import dev.coyield.spi.generator.BaseGenerator;
import dev.coyield.spi.generator.Generators;
import org.jspecify.annotations.Nullable;

/**
 * The last two values of a saved generator: a word for its state, then the element that it holds or
 * the generator whose elements it is handing over.
 */
final class GeneratorState {
  static final int SIZE = 2;

  private static final String IDLE = "idle";
  private static final String READY = "ready";
  private static final String DELEGATING = "delegating";
  private static final String FINISHED = "finished";

  private GeneratorState() {}

  static void save(BaseGenerator<?> generator, @Nullable Object[] values) {
    int first = values.length - SIZE;
    switch (Generators.stateOf(generator)) {
      case Generators.READY -> {
        values[first] = READY;
        values[first + 1] = Generators.elementOf(generator);
      }
      case Generators.DELEGATING -> {
        values[first] = DELEGATING;
        values[first + 1] = Generators.delegateOf(generator);
      }
      case Generators.FINISHED -> values[first] = FINISHED;
      default -> values[first] = IDLE;
    }
  }

  static void load(BaseGenerator<?> generator, @Nullable Object[] values, SaveForm form)
      throws SaveProblem {
    Object state = values[values.length - SIZE];
    Object held = values[values.length - 1];
    if (IDLE.equals(state)) {
      Generators.reset(generator, Generators.IDLE, null);
    } else if (FINISHED.equals(state)) {
      Generators.reset(generator, Generators.FINISHED, null);
    } else if (READY.equals(state)) {
      Generators.reset(generator, Generators.READY, null);
      if (!Generators.setElement(generator, held)) {
        throw form.otherClass("the element that it is yielding", held);
      }
    } else if (!DELEGATING.equals(state)) {
      throw SaveProblem.damage("a generator has no state");
    } else if (held instanceof BaseGenerator<?> delegate
        && Generators.kindOf(generator) == Generators.kindOf(delegate)) {
      Generators.reset(generator, Generators.DELEGATING, delegate);
    } else {
      throw form.otherClass("the source of its yieldAll", held);
    }
  }
}
