package dev.coyield.snapshot;

import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.Stateful;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One object of a snapshot, taken apart into values. A value that is an item is a link, and stands
 * for that item's object. All items lie in one list, so nothing recurses over their depth.
 */
final class Item {
  static final @Nullable Object[] NO_VALUES = {};

  Tag tag;

  /** Its place in the list. */
  int index;

  /** What is stored to find or make its object. */
  @Nullable Object[] head = NO_VALUES;

  @Nullable Object[] values;
  boolean hasLinks;

  /** The live object. It is null for what cannot be made in today's code. */
  @Nullable Object object;

  @Nullable SaveForm form;

  /** Whether the script made it and keeps it to itself, so that nobody can tell it from a copy. */
  boolean kept;

  /** Why it does not fit today's code, or reaches something that does not. */
  @Nullable String problem;

  Item(Tag tag, @Nullable Object object, @Nullable SaveForm form, @Nullable Object[] values) {
    this.tag = tag;
    this.object = object;
    this.form = form;
    this.values = values;
  }

  /** Makes an item as it is stored. */
  static Item stored(Tag tag, @Nullable Object[] values, @Nullable Object... head) {
    Item item = new Item(tag, null, null, values);
    item.head = head;
    return item;
  }

  Object object() {
    return Objects.requireNonNull(object);
  }

  SaveForm form() {
    return Objects.requireNonNull(form);
  }

  /** Returns what is in a channel, permits or a resource. */
  Stateful contents() {
    return object instanceof Resource resource
        ? Resources.contentsOf(resource)
        : Objects.requireNonNull(Rebuilding.contentsOf(object));
  }

  /** Whether its object cannot do without this value. */
  boolean needs(int value) {
    return form == null || (form.reads(value) && !form.isSpare(value));
  }

  /** Returns the values with objects in place of the links. Do not change the array. */
  @Nullable Object[] resolve() {
    if (!hasLinks) {
      return values;
    }
    Object[] resolved = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      resolved[i] = resolve(values[i]);
    }
    return resolved;
  }

  static @Nullable Object resolve(@Nullable Object value) {
    if (value instanceof Item link) {
      return link.problem != null && link.tag.hasForm() ? null : link.object;
    }
    return value;
  }

  @Nullable Object headAt(int place) throws SaveProblem {
    Damage.check(place < head.length, "the head of an item");
    return head[place];
  }

  <T> T headAt(int place, Class<T> type) throws SaveProblem {
    return Damage.expect(headAt(place), type, "the head of an item");
  }

  @Nullable String textOrNullAt(int place) throws SaveProblem {
    return headAt(place) == null ? null : headAt(place, String.class);
  }
}
