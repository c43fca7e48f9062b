package dev.coyield.snapshot;

import dev.coyield.engine.Stateful;
import dev.coyield.spi.save.SaveProblem;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Leaves every object to the user's serialiser, so that the rest of its graph can share it, except
 * for constants and for what no serialiser could write.
 */
final class FlatteningForSerialisers extends Flattening {
  FlatteningForSerialisers(Image image, ApiTypes types) {
    super(image, types);
  }

  @Override
  Object shellOf(Object member) {
    return member;
  }

  @Override
  ClassNames names() {
    return new ClassNames(types, List.of());
  }

  @Override
  Object describe(Object value, @Nullable Item state) {
    boolean isOwn = indexOfMember(value) != null || (state != null && state.tag == Tag.RESOURCE);
    String constant = isOwn ? null : constantHolding(value);
    if (constant != null) {
      Item name = add(Tag.CONSTANT, Item.NO_VALUES, constant);
      return state != null && state.tag == Tag.CONTENTS ? addState(state, name) : name;
    } else if (state == null) {
      Item builtIn = addIfBuiltIn(value);
      return builtIn == null ? value : builtIn;
    } else if (state.tag.hasForm()) {
      return addFormed(state);
    } else if (Containers.isPrimitiveArray(value)) {
      Item item = addState(state, value);
      item.values[0] = new ArraySink.Block(Objects.requireNonNull(item.values[0]));
      return item;
    } else if (!state.kept || !holdsForms(state) || Containers.hasComparator(value)) {
      return addState(state, value);
    }
    // The object itself would take its routines and lambdas to the serialiser.
    return state.tag == Tag.MADE
        ? addContainer(Tag.MADE, value, state.values, true)
        : addState(state, addShell(value));
  }

  private static boolean holdsForms(Item state) {
    for (Object value : state.values) {
      if (value instanceof Item link && link.tag.hasForm()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the refusal of the first object for the serialiser that passes a test, or null. */
  @Nullable SaveProblem refusalOfFirst(Predicate<Object> test) {
    for (Item item : items) {
      for (int i = 0; i < item.values.length; i++) {
        // A wait for a condition is left to the serialiser if its condition is.
        Object value = item.values[i] instanceof Stateful wait ? wait.save()[0] : item.values[i];
        if (value != null && !(value instanceof Item) && test.test(value)) {
          return refusal(item.index, i, problemOf(value));
        }
      }
    }
    return null;
  }

  private static SaveProblem problemOf(Object value) {
    return Refusals.isLambda(value)
        ? Refusals.lambda(value)
        : new SaveProblem(
            "A "
                + value.getClass().getName()
                + " is not Serializable. Make it so, or use toBytes and give it an id.");
  }
}
