package dev.coyield.spi.save;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The form of something that stands at a place in the user's source: a machine or a lambda. */
abstract class SourceForm extends SaveForm {
  /** The place in today's code. */
  final Description today;

  /** The place when the values were saved, which differs only after an edit. */
  final Description saved;

  /** For each variable that today's code needs, its index among the saved values. */
  final int[] indexes;

  final MachineFields blank;

  // Threads that race to build this get equal results.
  private @Nullable String text;

  SourceForm(Description today, MachineFields blank) {
    this(today, blank, today, IntStream.range(0, today.variables.size()).toArray());
  }

  SourceForm(Description today, MachineFields blank, Description saved, int[] indexes) {
    this.today = today;
    this.blank = blank;
    this.saved = saved;
    this.indexes = indexes;
  }

  /** This form for values that were saved by an earlier version of the code. */
  abstract SourceForm reading(Description earlier, int[] earlierIndexes);

  @Override
  public final String description() {
    String known = text;
    if (known == null) {
      known = saved.text();
      text = known;
    }
    return known;
  }

  @Override
  public final String where() {
    return today.where();
  }

  @Override
  public String nameOfValue(int index) {
    return Description.nameOf(saved.variables.get(index));
  }
}
