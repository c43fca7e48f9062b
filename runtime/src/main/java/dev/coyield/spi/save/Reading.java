package dev.coyield.spi.save;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How the values that were saved at one place become the variables of a place in today's code. */
final class Reading {
  final SavedPlace saved;
  final SavedPlace today;

  /** For each of today's values, its index among the saved ones, or -1 if it starts anew. */
  final int[] sources;

  /** For each saved value, whether today's code needs it. */
  final boolean[] isRead;

  /** Null where no value can go unread. */
  private final @Nullable Predicate<Object> isOpenResource;

  Reading(
      SavedPlace saved,
      SavedPlace today,
      int[] sources,
      @Nullable Predicate<Object> isOpenResource) {
    this.saved = saved;
    this.today = today;
    this.sources = sources;
    this.isOpenResource = isOpenResource;
    this.isRead = new boolean[saved.values.size()];
    for (int i = 0; i < today.needed; i++) {
      if (sources[i] >= 0) {
        isRead[sources[i]] = true;
      }
    }
  }

  /** For values that today's code has saved. */
  static Reading of(SavedPlace today) {
    int[] sources = new int[today.values.size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = i;
    }
    return new Reading(today, today, sources, null);
  }

  /** The value for one of today's variables. */
  @Nullable Object value(int index, @Nullable Object[] values) {
    return sources[index] < 0 ? today.values.get(index).literal() : values[sources[index]];
  }

  /** Refuses values among which is a resource that nothing would close any more. */
  void checkResources(@Nullable Object[] values) throws SaveProblem {
    for (int i = 0; isOpenResource != null && i < saved.needed; i++) {
      Object value = values[i];
      if (!isRead[i] && value != null && isOpenResource.test(value) && !isRead(value, values)) {
        throw stillOpen(i);
      }
    }
  }

  private boolean isRead(Object value, @Nullable Object[] values) {
    for (int i = 0; i < isRead.length; i++) {
      if (isRead[i] && values[i] == value) {
        return true;
      }
    }
    return false;
  }

  /** Refuses, by their types alone, the variables for which {@link #checkResources} could. */
  void checkResourceTypes() throws SaveProblem {
    for (int i = 0; i < saved.needed; i++) {
      if (!isRead[i] && saved.values.get(i).isHold()) {
        throw stillOpen(i);
      }
    }
  }

  private SaveProblem stillOpen(int index) {
    return saved.misfit(
        VariableFitting.stillOpen(saved.values.get(index)), VariableFitting.CLOSE_IT);
  }
}
