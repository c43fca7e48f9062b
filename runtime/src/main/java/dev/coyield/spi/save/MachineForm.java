package dev.coyield.spi.save;

import dev.coyield.spi.generator.BaseGenerator;
import dev.coyield.spi.generator.Generators;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import org.jspecify.annotations.Nullable;

/**
 * A generated machine at its start, at one suspension point, or after its end. The values are its
 * variables there, followed by a generator's {@link GeneratorState}.
 */
final class MachineForm extends SourceForm {
  /** It is -1 after the end. */
  private final int point;

  /** The field of each of today's values. */
  private final int[] fields;

  private final boolean needsThis;
  private final boolean hasState;
  private final int count;

  MachineForm(Table table, Reading reading, int point) {
    super(table, reading);
    this.point = point;
    this.fields = new int[reading.sources.length];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = reading.today.values.get(i).field;
    }
    this.needsThis = reading.today.hasSelf();
    this.hasState = point >= 0 && table.blank instanceof BaseGenerator;
    this.count = saved.values.size() + (hasState ? GeneratorState.SIZE : 0);
  }

  @Override
  SourceForm with(Reading other) {
    return new MachineForm(table, other, point);
  }

  @Override
  public String nameOfValue(int index) {
    return index < saved.values.size() ? super.nameOfValue(index) : "what it is yielding";
  }

  @Override
  public @Nullable Object[] save(Object object) {
    MachineFields machine = (MachineFields) object;
    Object[] values = new Object[count];
    for (int i = 0; i < fields.length; i++) {
      values[i] = machine.saveField(fields[i]);
    }
    if (hasState) {
      GeneratorState.save((BaseGenerator<?>) object, values);
    }
    return values;
  }

  @Override
  public Object create() {
    return table.blank.blank();
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    checkCount(values, count);
    reading.checkResources(values);
    Machine machine = (Machine) object;
    Machines.release(machine);
    Machines.setPoint(machine, Math.max(0, point));
    loadVariables((MachineFields) object, values);
    if (hasState) {
      GeneratorState.load((BaseGenerator<?>) object, values, this);
    } else if (machine instanceof BaseGenerator<?> generator) {
      Generators.reset(generator, Generators.FINISHED, null);
    }
  }

  private void loadVariables(MachineFields machine, @Nullable Object[] values) throws SaveProblem {
    if (needsThis && reading.value(0, values) == null) {
      throw otherClass(nameOfValue(0), null);
    }
    for (int field : table.resets) {
      machine.loadField(field, table.blank.saveField(field));
    }
    for (int i = 0; i < fields.length; i++) {
      Object value = reading.value(i, values);
      try {
        machine.loadField(fields[i], value);
      } catch (ClassCastException | NullPointerException e) {
        // No code reads a spare value, so it may stay null.
        if (i < reading.today.needed) {
          throw otherClass(reading.today.values.get(i).phrase(), value);
        }
      }
    }
  }

  /** Returns a new machine with the arguments of one that stands at this form's start. */
  MachineFields copy(MachineFields unstarted) {
    MachineFields copy = table.blank.blank();
    for (int field : fields) {
      copy.loadField(field, unstarted.saveField(field));
    }
    return copy;
  }
}
