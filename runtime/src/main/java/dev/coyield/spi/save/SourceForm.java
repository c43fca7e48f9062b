package dev.coyield.spi.save;

import org.jspecify.annotations.Nullable;

/** The form of something that stands at a place in the user's source: a machine or a lambda. */
abstract class SourceForm extends SaveForm {
  final Table table;
  final Reading reading;

  /** The place at which the values were saved. It differs from today's only after an edit. */
  final SavedPlace saved;

  SourceForm(Table table, Reading reading) {
    this.table = table;
    this.reading = reading;
    this.saved = reading.saved;
  }

  /** This form for values that another version of the code has saved. */
  abstract SourceForm with(Reading other);

  @Override
  public final String description() {
    return saved.text();
  }

  @Override
  public final @Nullable String outline() {
    return saved.isOfFormat1() ? null : saved.outline().text();
  }

  @Override
  public final String where() {
    return reading.today.where();
  }

  @Override
  public String nameOfValue(int index) {
    return saved.values.get(index).phrase();
  }

  @Override
  public final boolean reads(int index) {
    return index >= reading.isRead.length || reading.isRead[index];
  }

  @Override
  public final boolean hasMadeValues() {
    return saved.madeDepths.length > 0;
  }

  @Override
  public final int madeDepth(int index) {
    return index < saved.madeDepths.length ? saved.madeDepths[index] : 0;
  }

  @Override
  public final boolean isKept(int index) {
    return index < saved.kept.length && saved.kept[index];
  }

  @Override
  public final boolean isSpare(int index) {
    return index >= saved.needed && index < saved.values.size();
  }

  @Override
  public final boolean namesConstants() {
    return !table.constants.isEmpty();
  }

  @Override
  public final @Nullable String constantHolding(Object value) {
    for (int i = 0; i < table.constants.size(); i++) {
      try {
        if (table.blank.constant(i, value) == value) {
          return table.constants.get(i);
        }
      } catch (LinkageError unusable) {
        // A class that cannot be initialised holds no object.
      }
    }
    return null;
  }
}
