package dev.coyield.spi.save;

import dev.coyield.spi.generator.BaseGenerator;
import dev.coyield.spi.generator.Generators;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import org.jspecify.annotations.Nullable;

/**
 * A generated machine at its start, at one suspension point, or after its end. The values are the
 * variables that it needs there, followed by a generator's {@link GeneratorState}.
 */
final class MachineForm extends SourceForm {
  static final int ENDED = -1;

  private final int point;
  private final int[] needs;
  private final int[] resets;
  private final boolean needsThis =
      indexes.length > 0 && today.variables.get(0).startsWith("this:");
  private final boolean hasState;
  private final int count;

  MachineForm(Description today, MachineFields blank, int point, int[] needs, int[] resets) {
    super(today, blank);
    this.point = point;
    this.needs = needs;
    this.resets = resets;
    this.hasState = point != ENDED && blank instanceof BaseGenerator;
    this.count = needs.length + (hasState ? GeneratorState.SIZE : 0);
  }

  private MachineForm(MachineForm form, Description earlier, int[] earlierIndexes) {
    super(form.today, form.blank, earlier, earlierIndexes);
    this.point = form.point;
    this.needs = form.needs;
    this.resets = form.resets;
    this.hasState = form.hasState;
    this.count = earlier.variables.size() + (hasState ? GeneratorState.SIZE : 0);
  }

  @Override
  SourceForm reading(Description earlier, int[] earlierIndexes) {
    return new MachineForm(this, earlier, earlierIndexes);
  }

  @Override
  public String nameOfValue(int index) {
    return index < saved.variables.size() ? super.nameOfValue(index) : "what it is yielding";
  }

  @Override
  public @Nullable Object[] save(Object object) {
    MachineFields machine = (MachineFields) object;
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < needs.length; i++) {
      values[i] = machine.saveField(needs[i]);
    }
    if (hasState) {
      GeneratorState.save((BaseGenerator<?>) object, values);
    }
    return values;
  }

  @Override
  public Object create() {
    return blank.blank();
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    checkCount(values, count);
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
    if (needsThis && values[indexes[0]] == null) {
      throw otherClass(nameOfValue(indexes[0]), null);
    }
    for (int field : resets) {
      machine.loadField(field, blank.saveField(field));
    }
    for (int i = 0; i < needs.length; i++) {
      Object value = values[indexes[i]];
      try {
        machine.loadField(needs[i], value);
      } catch (ClassCastException | NullPointerException e) {
        throw otherClass(nameOfValue(indexes[i]), value);
      }
    }
  }

  /** Returns a new machine with the arguments of one that stands at this form's start. */
  MachineFields copy(MachineFields unstarted) {
    MachineFields copy = blank.blank();
    for (int field : needs) {
      copy.loadField(field, unstarted.saveField(field));
    }
    return copy;
  }
}
