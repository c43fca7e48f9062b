package dev.coyield.spi.save;

import dev.coyield.spi.generator.ObjectGenerator;
import dev.coyield.spi.generator.Restarting;
import dev.coyield.spi.machine.Machines;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * What a saveable generator that is declared as {@code Iterable} returns. Its one saved value is a
 * machine that never runs, and only keeps the arguments.
 */
final class RestartingGenerator<T extends @Nullable Object> extends Formed
    implements Restarting<T> {
  static final BuiltInForm FORM =
      new BuiltInForm("iterable", "an Iterable generator", "its arguments") {
        @Override
        public @Nullable Object[] save(Object object) {
          return new @Nullable Object[] {((RestartingGenerator<?>) object).unstarted};
        }

        @Override
        public Object create() {
          return new RestartingGenerator<>(null);
        }

        @Override
        public void load(Object object, @Nullable Object[] values) throws SaveProblem {
          checkCount(values, 1);
          if (!(values[0] instanceof ObjectGenerator
              && values[0] instanceof MachineFields machine)) {
            throw SaveProblem.damage("an Iterable has no generator");
          }
          ((RestartingGenerator<?>) object).unstarted = machine;
        }
      };

  /** It is transient so that a copy made field by field refuses to run. */
  private transient @Nullable MachineFields unstarted;

  RestartingGenerator(@Nullable MachineFields unstarted) {
    this.unstarted = unstarted;
  }

  @Override
  @SuppressWarnings("unchecked") // The copy has the class of the generator that was passed in.
  public Iterator<T> iterator() {
    if (unstarted == null) {
      throw Machines.copied("generator");
    }
    return (Iterator<T>) unstarted.savePoints().table().points[0].copy(unstarted);
  }

  @Override
  SaveForm form() {
    return FORM;
  }
}
