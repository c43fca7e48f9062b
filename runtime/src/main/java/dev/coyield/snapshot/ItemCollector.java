package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Routines;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitSource;
import dev.coyield.spi.save.MachineFields;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the values of an image's items, and adds an item for each that has a state to save.
 * It changes none of those objects.
 */
final class ItemCollector {
  static final String NO_FUTURES =
      "A wait for a future cannot be saved. Take the snapshot when it is over, or have a job"
          + " outside the scope await the future and pass the result on through a Channel.";

  private final Image image;
  private final ApiTypes types;
  private final Map<String, SaveForm> forms = new HashMap<>();

  /** It has the routines on the fibers only once one has been asked for, as most never are. */
  private final IdentityHashMap<Object, Item> known = new IdentityHashMap<>();

  private boolean knowsRoutines;

  /** The classes of objects that have been held by reference, as all of their objects are. */
  private final Set<Class<?>> opaqueClasses = new HashSet<>();

  private @Nullable Class<?> lastOpaqueClass;

  /** For messages: for each item, the fiber through which it was first reached. */
  private int[] reachedFrom;

  /** Each object that a variable has made, and whether all such variables keep it. */
  private final IdentityHashMap<Object, Boolean> keeping = new IdentityHashMap<>();

  private record Made(Object object, int fiber) {}

  private final List<Made> made = new ArrayList<>();

  ItemCollector(Image image, ApiTypes types, int expectedItems) {
    this.image = image;
    this.types = types;
    this.reachedFrom = new int[expectedItems + 1];
  }

  Item add(Item item, int fiber) {
    image.add(item);
    if (item.index == reachedFrom.length) {
      reachedFrom = Arrays.copyOf(reachedFrom, 2 * item.index);
    }
    reachedFrom[item.index] = fiber;
    return item;
  }

  /**
   * Links all values. What cannot be saved is refused, unless it lies only in what the script made:
   * there it is held by reference, like anything in the user's own collections.
   */
  void collect() throws SaveProblem {
    int linked = 0;
    for (; linked < image.items.size(); linked++) {
      link(image.items.get(linked), true);
    }
    for (int next = 0; next < made.size(); next++) {
      addMade(made.get(next));
      for (; linked < image.items.size(); linked++) {
        link(image.items.get(linked), false);
      }
    }
    keeping.forEach(
        (object, kept) -> {
          Item item = known.get(object);
          if (item != null) {
            item.kept = kept;
          }
        });
  }

  private void link(Item item, boolean refuses) throws SaveProblem {
    int fiber = reachedFrom[item.index];
    SaveForm form = item.form;
    boolean hasMadeValues = form != null && form.hasMadeValues();
    Object[] values = item.values;
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      if (value == null || Scalars.includes(value)) {
        continue;
      }
      if (form != null && hasMadeValues && form.madeDepth(i) > 0) {
        noteMade(value, form.madeDepth(i), form.isKept(i), fiber);
        if (form.isSpare(i)) {
          continue;
        }
      } else if (form instanceof StatefulForm && ((Stateful) item.object()).isOwn(i)) {
        noteMade(value, 1, true, fiber);
      }
      try {
        Item target = value.getClass() == lastOpaqueClass ? null : itemFor(value, fiber);
        if (target != null) {
          values[i] = target;
          item.hasLinks = true;
        }
      } catch (SaveProblem problem) {
        if (refuses) {
          throw Refusals.of(image, fiber, Refusals.nameOf(item, i), problem);
        }
      }
    }
  }

  /** The depth is at most that of an array's type. */
  private void noteMade(Object object, int depth, boolean kept, int fiber) {
    Boolean keptSoFar = keeping.get(object);
    keeping.put(object, kept && (keptSoFar == null || keptSoFar));
    if (keptSoFar == null) {
      made.add(new Made(object, fiber));
    }
    if (depth > 1 && object instanceof Object[] rows) {
      for (Object row : rows) {
        if (row != null) {
          noteMade(row, depth - 1, kept, fiber);
        }
      }
    }
  }

  private void addMade(Made each) throws SaveProblem {
    Object object = each.object();
    if (Containers.includes(object.getClass())) {
      addShared(new Item(Tag.MADE, object, null, Containers.contentsOf(object)), each.fiber());
    } else if (object instanceof WaitSource
        && !(object instanceof BaseScope)
        && itemFor(object, each.fiber()) == null) {
      addShared(new Item(Tag.SIGNAL, object, null, Item.NO_VALUES), each.fiber());
    }
  }

  /** Returns a value's item, which may be new, or null if it is held by reference. */
  @Nullable Item itemFor(Object value, int fiber) throws SaveProblem {
    if (opaqueClasses.contains(value.getClass())) {
      lastOpaqueClass = value.getClass();
      return null;
    } else if (value instanceof BaseRoutine routine && Routines.isOnFiber(routine)) {
      learnRoutines();
    }
    Item item = known.get(value);
    if (item != null) {
      return item;
    }
    item = takeApart(value);
    if (item != null) {
      return addShared(item, fiber);
    } else if (!(value instanceof BaseJob || value instanceof Stateful)) {
      opaqueClasses.add(value.getClass());
    }
    return null;
  }

  /** Returns a new item without links, or null for what is held by reference. */
  @Nullable Item takeApart(Object value) throws SaveProblem {
    if (value instanceof BaseJob job) {
      return Jobs.hasEnded(job)
          ? new Item(Tag.ENDED_JOB, job, null, Outcomes.save(Jobs.endingOf(job)))
          : null;
    } else if (value instanceof BaseRoutine routine) {
      // One that a job outside the snapshot is running cannot run again, as if it had ended.
      boolean unstarted = Routines.isUnstarted(routine);
      SaveForm form =
          unstarted || routine instanceof BuiltInRoutine
              ? formOf(routine)
              : SaveForm.ofEnded(routine);
      return formed(unstarted ? Tag.UNSTARTED_ROUTINE : Tag.FORMED, routine, form);
    }
    Stateful contents = Rebuilding.contentsOf(value);
    if (contents != null) {
      return new Item(Tag.CONTENTS, value, null, contents.save());
    } else if (value instanceof Stateful wait
        && value instanceof Serializable
        && SaveForm.of(wait.save()[0]) == null) {
      return null; // A wait for a condition that is held by reference is held so too.
    }
    return formed(Tag.FORMED, value, formOf(value));
  }

  static @Nullable Item formed(Tag tag, Object object, @Nullable SaveForm form) {
    return form == null ? null : new Item(tag, object, form, form.save(object));
  }

  @Nullable SaveForm formOf(Object value) throws SaveProblem {
    if (value instanceof MachineFields || !(value instanceof Stateful stateful)) {
      return SaveForm.of(value);
    } else if (value instanceof BuiltInRoutine routine && routine.holdsFuture()) {
      throw new SaveProblem(NO_FUTURES);
    }
    return forms.computeIfAbsent(stateful.tag(), tag -> new StatefulForm(tag, types));
  }

  private Item addShared(Item item, int fiber) {
    known.put(item.object(), item);
    return add(item, fiber);
  }

  private void learnRoutines() {
    for (int i = 0; !knowsRoutines && i < image.fibers.size(); i++) {
      for (Item routine : image.routinesOf(image.fibers.get(i))) {
        known.put(routine.object(), routine);
      }
    }
    knowsRoutines = true;
  }
}
