package dev.coyield.spi.save;

import dev.coyield.spi.generator.BaseGenerator;
import dev.coyield.spi.generator.ElementKind;
import dev.coyield.spi.generator.Generators;
import dev.coyield.spi.generator.Source;
import dev.coyield.spi.machine.Machines;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The generator that a {@code yieldAll} puts around a {@link Source}. The values are what the
 * source closes, its iterator, and the {@link GeneratorState}.
 */
final class AdapterForm extends BuiltInForm {
  static final AdapterForm OBJECTS = new AdapterForm("objects", ElementKind.OBJECT);
  static final AdapterForm INTS = new AdapterForm("ints", ElementKind.INT);
  static final AdapterForm LONGS = new AdapterForm("longs", ElementKind.LONG);
  static final AdapterForm DOUBLES = new AdapterForm("doubles", ElementKind.DOUBLE);

  private static final int COUNT = 2 + GeneratorState.SIZE;

  private final ElementKind kind;

  private AdapterForm(String elements, ElementKind kind) {
    super("yieldAll." + elements, "a yieldAll of " + elements, "what it is yielding");
    this.kind = kind;
  }

  static AdapterForm of(BaseGenerator<?> adapter) {
    return switch (Generators.kindOf(adapter)) {
      case OBJECT -> OBJECTS;
      case INT -> INTS;
      case LONG -> LONGS;
      case DOUBLE -> DOUBLES;
    };
  }

  @Override
  public @Nullable Object[] save(Object object) {
    BaseGenerator<?> adapter = (BaseGenerator<?>) object;
    Source source = Objects.requireNonNull(Generators.sourceOf(adapter));
    Object[] values = new Object[COUNT];
    values[0] = source.owner;
    values[1] = source.elements;
    GeneratorState.save(adapter, values);
    return values;
  }

  @Override
  public Object create() {
    return Generators.blankAdapter(kind);
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    checkCount(values, COUNT);
    if (!(values[1] instanceof Iterator<?> elements)
        || (values[0] != null && !(values[0] instanceof BaseGenerator))) {
      throw SaveProblem.damage("a yieldAll has no source");
    }
    BaseGenerator<?> adapter = (BaseGenerator<?>) object;
    Source source = Objects.requireNonNull(Generators.sourceOf(adapter));
    source.owner = (AutoCloseable) values[0];
    source.elements = elements;
    Machines.setPoint(adapter, 1);
    GeneratorState.load(adapter, values, this);
  }
}
