package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Resource;
import dev.coyield.engine.WaitSource;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedResource;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns an image into the items that are stored: the routines of the fibers, and then all that can
 * be reached from them, breadth first. A subclass says how each object is stored.
 */
abstract class Flattening {
  final Image image;
  final ApiTypes types;

  /** The items to store. The links among their values point into this list. */
  final List<Item> items;

  /** What is stored for each of the image's items. */
  private final @Nullable Item[] storedItems;

  /** What is stored for each object that has been met. */
  private final IdentityHashMap<Object, Object> met = new IdentityHashMap<>();

  /** The image's items by their objects. It has those on fibers only once one is asked for. */
  private final IdentityHashMap<Object, Item> states = new IdentityHashMap<>();

  private boolean knowsRoutines;
  private final IdentityHashMap<Object, Integer> members = new IdentityHashMap<>();

  /** The items of one form share their head. */
  private final IdentityHashMap<SaveForm, @Nullable Object[]> heads = new IdentityHashMap<>();

  private final Constants constants;

  /** For messages: two numbers for each item. See {@link #holder}. */
  private int[] origins;

  /** The item whose value is being stored, and which one. Without a holder, that is a fiber. */
  private int holder = Image.NONE;

  private int place;

  Flattening(Image image, ApiTypes types) {
    this.image = image;
    this.types = types;
    this.items = new ArrayList<>(image.items.size());
    this.storedItems = new Item[image.items.size()];
    this.origins = new int[2 * image.items.size() + 2];
    this.constants = new Constants(image);
  }

  /**
   * Returns what to store for an object that has not been met: a new item, or the object itself.
   *
   * @param state its item in the image, if it has one
   */
  abstract Object describe(Object value, @Nullable Item state) throws SaveProblem;

  /** Returns what to store for one of the image's own scopes and jobs, where it is listed. */
  abstract @Nullable Object shellOf(Object member);

  /** Whether a string is an object like any other, which may have an id. */
  boolean describesStrings() {
    return false;
  }

  final void flatten() throws SaveProblem {
    if (!image.misfits.isEmpty()) {
      throw new SaveProblem(
          "This snapshot cannot be written again. " + image.misfits.get(0).message());
    }
    addRoots();
    for (holder = 0; holder < items.size(); holder++) {
      storeValues(items.get(holder));
    }
    items.forEach(this::storeSpareValues);
    BuildOrder order = new BuildOrder(items);
    if (order.fault != null) {
      int index = order.fault.index;
      throw refusal(origins[2 * index], origins[2 * index + 1], new SaveProblem(order.reason));
    }
  }

  private void addRoots() throws SaveProblem {
    for (place = 0; place < image.fibers.size(); place++) {
      SavedFiber fiber = image.fibers.get(place);
      for (int i = fiber.firstRoutine; i < fiber.firstRoutine + fiber.routines; i++) {
        storedItems[i] = addFormed(image.items.get(i));
      }
    }
    for (Item item : image.items) {
      if (item.object != null && item.problem == null && storedItems[item.index] == null) {
        states.put(item.object, item);
      }
    }
    for (place = 0; place < image.fibers.size(); place++) {
      addState(image.fibers.get(place).wait);
      addState(image.fibers.get(place).extras);
    }
    for (SavedScope scope : image.scopes) {
      place = scope.owner;
      addState(scope.extras);
    }
    try {
      for (SavedResource resource : image.resources) {
        place = resource.taker();
        store(resource.item());
      }
      place = Image.NONE;
      for (Item channel : image.channels) {
        store(channel);
      }
    } catch (SaveProblem problem) {
      throw refusal(Image.NONE, place, problem);
    }
  }

  private void addState(@Nullable Item state) {
    if (state != null) {
      storedItems[state.index] = addCopyOf(state);
    }
  }

  private void storeValues(Item item) throws SaveProblem {
    Object[] values = item.values;
    SaveForm form = item.form != null && item.form.hasMadeValues() ? item.form : null;
    try {
      for (place = 0; place < values.length; place++) {
        if (form == null || !form.isSpare(place)) {
          values[place] = store(values[place]);
        }
      }
    } catch (SaveProblem problem) {
      throw refusal(holder, place, problem);
    }
  }

  /** A variable that is never read again is stored only if something else holds its object. */
  private void storeSpareValues(Item item) {
    SaveForm form = item.form;
    for (int i = 0; form != null && form.hasMadeValues() && i < item.values.length; i++) {
      if (form.isSpare(i)) {
        item.values[i] = met.get(Item.resolve(item.values[i]));
      }
    }
  }

  private @Nullable Object store(@Nullable Object value) throws SaveProblem {
    if (value == null || Scalars.isBox(value) || (value instanceof String && !describesStrings())) {
      return value;
    }
    Item state = value instanceof Item link ? link : null;
    if (state != null && (state.problem != null || storedItems[state.index] != null)) {
      return storedItems[state.index];
    }
    Object object = state == null ? value : state.object();
    Object stored = met.get(object);
    if (stored == null) {
      state = state == null ? stateOf(object) : state;
      stored = state == null ? null : storedItems[state.index];
      stored = stored == null ? describe(object, state) : stored;
      met.put(object, stored);
    }
    if (state != null && stored instanceof Item item) {
      storedItems[state.index] = item;
    }
    return stored;
  }

  private @Nullable Item stateOf(Object object) {
    if (object instanceof BaseRoutine && !knowsRoutines) {
      knowsRoutines = true;
      for (SavedFiber fiber : image.fibers) {
        image.routinesOf(fiber).forEach(routine -> states.put(routine.object(), routine));
      }
    }
    return states.isEmpty() ? null : states.get(object);
  }

  /** Returns what is stored for one of the image's items. */
  final @Nullable Item storedFor(@Nullable Item state) {
    return state == null ? null : storedItems[state.index];
  }

  /** Returns the index of one of the image's own scopes, or of one of its jobs' fibers. */
  final @Nullable Integer indexOfMember(Object value) {
    if (!(value instanceof BaseJob || value instanceof BaseScope)) {
      return null;
    } else if (members.isEmpty()) {
      for (int i = 0; i < image.scopes.size(); i++) {
        members.put(image.scopes.get(i).handle, i);
      }
      for (int i = 0; i < image.fibers.size(); i++) {
        members.put(image.fibers.get(i).job, i);
      }
    }
    return members.get(value);
  }

  final @Nullable String constantHolding(Object value) {
    return constants.holding(value);
  }

  /** Adds an item, whose values are still objects. They are stored when its turn comes. */
  final Item add(Tag tag, @Nullable Object[] values, @Nullable Object... head) {
    Item item = Item.stored(tag, values, head);
    item.index = items.size();
    items.add(item);
    if (2 * item.index == origins.length) {
      origins = Arrays.copyOf(origins, 2 * origins.length);
    }
    origins[2 * item.index] = holder;
    origins[2 * item.index + 1] = place;
    return item;
  }

  private Item addCopyOf(Item state, @Nullable Object... head) {
    Item item = add(state.tag, state.values.clone(), head);
    item.object = state.object;
    item.form = state.form;
    return item;
  }

  final Item addFormed(Item state) {
    Object[] head = heads.get(state.form());
    if (head == null) {
      head = new @Nullable Object[] {state.form().description(), state.form().outline()};
      heads.put(state.form(), head);
    }
    return addCopyOf(state, head);
  }

  /** Adds the state of an object that keeps its identity, such as a channel or an ended job. */
  final Item addState(Item state, Object identity) {
    boolean hasContents = state.tag == Tag.CONTENTS || state.tag == Tag.RESOURCE;
    return addCopyOf(state, identity, state.kept, hasContents ? state.contents().tag() : null);
  }

  /** Adds an array, a text or a collection, which loading makes anew. */
  final Item addContainer(Tag tag, Object container, @Nullable Object[] contents, boolean kept) {
    Class<?> element = container.getClass().getComponentType();
    return add(
        tag,
        Containers.isPrimitiveArray(container)
            ? Containers.boxesOf(Objects.requireNonNull(contents[0]))
            : contents.clone(),
        null,
        kept,
        Containers.kindOf(container),
        element == null ? null : names().nameOf(element));
  }

  final Item addShell(Object shell) {
    ApiTypes.Parts parts = Objects.requireNonNull(types.partsOf(shell));
    Object[] head = new Object[parts.values().length + 1];
    head[0] = parts.tag();
    System.arraycopy(parts.values(), 0, head, 1, parts.values().length);
    return add(Tag.SHELL, Item.NO_VALUES, head);
  }

  final @Nullable Item addIfBuiltIn(Object value) {
    boolean isShell =
        value instanceof BaseJob || value instanceof WaitSource || value instanceof Resource;
    ApiTypes.Parts parts = isShell ? null : types.partsOf(value);
    return parts == null ? null : add(Tag.BUILT_IN, parts.values(), parts.tag());
  }

  abstract ClassNames names();

  /** Names the job through which a value was reached, and the user's variable nearest to it. */
  final SaveProblem refusal(int innermost, int innermostPlace, SaveProblem problem) {
    String cause = null;
    String outermost = innermostPlace == Image.NONE ? "a channel" : "what it has open";
    int at = innermostPlace;
    for (int i = innermost; i != Image.NONE; at = origins[2 * i + 1], i = origins[2 * i]) {
      Item item = items.get(i);
      outermost = Refusals.nameOf(item, at);
      if (cause == null && item.form != null && item.form.outline() != null) {
        cause = (i == innermost ? "" : "something inside ") + outermost;
      }
    }
    return Refusals.of(image, at, cause == null ? outermost : cause, problem);
  }
}
