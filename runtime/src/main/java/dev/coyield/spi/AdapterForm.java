package dev.coyield.spi;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The generator that a {@code yieldAll} puts around a {@link Source}. The values are what the
 * source closes, its iterator, and the {@link GeneratorState}.
 */
final class AdapterForm extends BuiltInForm {
  static final AdapterForm OBJECTS = new AdapterForm("objects", GeneratorMachine.Adapter::new);
  static final AdapterForm INTS = new AdapterForm("ints", IntGeneratorMachine.Adapter::new);
  static final AdapterForm LONGS = new AdapterForm("longs", LongGeneratorMachine.Adapter::new);
  static final AdapterForm DOUBLES =
      new AdapterForm("doubles", DoubleGeneratorMachine.Adapter::new);

  private static final int COUNT = 2 + GeneratorState.SIZE;

  private final Function<Source, BaseGenerator<?>> constructor;

  private AdapterForm(String elements, Function<Source, BaseGenerator<?>> constructor) {
    super("a yieldAll of " + elements, "what it is yielding");
    this.constructor = constructor;
  }

  static AdapterForm of(BaseGenerator<?> adapter) {
    if (adapter instanceof GeneratorMachine) {
      return OBJECTS;
    } else if (adapter instanceof IntGeneratorMachine) {
      return INTS;
    }
    return adapter instanceof LongGeneratorMachine ? LONGS : DOUBLES;
  }

  @Override
  public @Nullable Object[] save(Object object) {
    BaseGenerator<?> adapter = (BaseGenerator<?>) object;
    Source source = Objects.requireNonNull(adapter.source());
    @Nullable Object[] values = new Object[COUNT];
    values[0] = source.owner;
    values[1] = source.elements;
    GeneratorState.save(adapter, values);
    return values;
  }

  @Override
  public Object create() {
    return constructor.apply(new Source(Collections.emptyIterator(), null));
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    checkCount(values, COUNT);
    if (!(values[1] instanceof Iterator<?> elements)
        || (values[0] != null && !(values[0] instanceof BaseGenerator))) {
      throw SaveProblem.damage("a yieldAll has no source");
    }
    BaseGenerator<?> adapter = (BaseGenerator<?>) object;
    Source source = Objects.requireNonNull(adapter.source());
    source.owner = (AutoCloseable) values[0];
    source.elements = elements;
    adapter.point = 1;
    GeneratorState.load(adapter, values, this);
  }
}
