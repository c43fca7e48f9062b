package dev.coyield.snapshot;

import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Stateful;
import dev.coyield.spi.save.SaveForm;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The saved state of one object, as values. Items refer to one another only by index. */
final class Item {
  // The roles. Their numbers are stored.

  /** Something with a {@link SaveForm}. A routine among these is on a saved fiber, or has ended. */
  static final int FORMED = 0;

  static final int UNSTARTED_ROUTINE = 1;
  static final int CHANNEL = 2;

  /** The values are those of an {@link Outcomes outcome}. */
  static final int ENDED_JOB = 3;

  /** It has no object. The values are an outcome, and then what the fiber waits for. */
  static final int WAIT = 4;

  static final int[] NO_LINKS = {};

  final int role;

  /** As they are stored, with null in the place of each other item. */
  final @Nullable Object[] values;

  /** Pairs of an index into {@link #values} and the item that belongs there. */
  int[] links = NO_LINKS;

  /** The live object. It is null for a wait, and for what cannot be made in today's code. */
  @Nullable Object object;

  @Nullable SaveForm form;

  /** Why it does not fit today's code, or reaches something that does not. */
  @Nullable String problem;

  Item(int role, @Nullable Object object, @Nullable SaveForm form, @Nullable Object[] values) {
    this.role = role;
    this.object = object;
    this.form = form;
    this.values = values;
  }

  boolean hasForm() {
    return role == FORMED || role == UNSTARTED_ROUTINE;
  }

  Object object() {
    return Objects.requireNonNull(object);
  }

  Stateful contents() {
    return Objects.requireNonNull(Rebuilding.contentsOf(object));
  }

  SaveForm form() {
    return Objects.requireNonNull(form);
  }

  /** Returns the values with the live objects of other items in them. Do not change the array. */
  @Nullable Object[] resolve(List<Item> items) {
    if (links.length == 0) {
      return values;
    }
    @Nullable Object[] resolved = values.clone();
    for (int i = 0; i < links.length; i += 2) {
      resolved[links[i]] = items.get(links[i + 1]).object;
    }
    return resolved;
  }
}
