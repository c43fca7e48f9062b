package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.WaitSource;
import dev.coyield.snapshot.Ids.Copying;
import dev.coyield.snapshot.Ids.Naming;
import dev.coyield.spi.save.SaveProblem;
import dev.coyield.spi.save.SavedLambda;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes an item of every object, or refuses it. An id comes first, then plain values, constants,
 * what the script keeps to itself, and copies that the user has allowed.
 */
final class FlatteningForBytes extends Flattening {
  private final Ids ids;
  private final ClassNames names;
  private final boolean describesStrings;
  private final Map<Class<?>, Optional<Naming>> namings = new HashMap<>();

  /** For the name of each class whose instances have ids, the objects that have been met. */
  private final Map<String, Map<String, Object>> named = new HashMap<>();

  FlatteningForBytes(Image image, ApiTypes types, Ids ids) {
    super(image, types);
    this.ids = ids;
    this.names = new ClassNames(types, List.of());
    this.describesStrings = ids.includeStrings();
  }

  @Override
  @Nullable Object shellOf(Object member) {
    return null;
  }

  @Override
  boolean describesStrings() {
    return describesStrings;
  }

  @Override
  ClassNames names() {
    return names;
  }

  @Override
  Object describe(Object value, @Nullable Item state) throws SaveProblem {
    Integer member = indexOfMember(value);
    if (member != null) {
      return add(value instanceof BaseJob ? Tag.JOB : Tag.SCOPE, Item.NO_VALUES, member);
    } else if (state != null && state.tag == Tag.RESOURCE) {
      return addState(state, addShell(value));
    }
    Item name = addIfItHasAnId(value);
    if (name == null) {
      Object plain = state == null ? addIfPlain(value) : null;
      if (plain != null) {
        return plain;
      }
      String constant = constantHolding(value);
      name = constant == null ? null : add(Tag.CONSTANT, Item.NO_VALUES, constant);
    }
    if (name != null) {
      return state != null && state.tag == Tag.CONTENTS ? addState(state, name) : name;
    }
    return state != null ? describeState(value, state) : describeOther(value);
  }

  private @Nullable Item addIfItHasAnId(Object value) throws SaveProblem {
    String id = ids.idOf(value);
    if (id != null) {
      return add(Tag.ID, Item.NO_VALUES, null, id);
    }
    Naming naming = namingOf(value);
    id = naming == null ? null : ask(() -> naming.toId().apply(value), "putAll");
    if (naming == null || id == null) {
      return null;
    }
    String className = naming.type().getName();
    Object other = named.computeIfAbsent(className, key -> new HashMap<>()).put(id, value);
    if (other != null && !other.equals(value)) {
      throw new SaveProblem(
          "Two objects of "
              + className
              + " have the id '"
              + id
              + "', and would be loaded as one. Give each an id of its own.");
    }
    return add(Tag.ID, Item.NO_VALUES, className, id);
  }

  private @Nullable Naming namingOf(Object value) {
    return namings
        .computeIfAbsent(value.getClass(), type -> Optional.ofNullable(ids.namingOf(type)))
        .orElse(null);
  }

  private static <T> @Nullable T ask(Supplier<@Nullable T> function, String method)
      throws SaveProblem {
    try {
      return function.get();
    } catch (RuntimeException thrown) {
      throw new SaveProblem(
          "The function given to " + method + " threw " + thrown + ". Mend that function.");
    }
  }

  private @Nullable Object addIfPlain(Object value) {
    if (value instanceof String) {
      return value;
    } else if (value instanceof Enum<?> constant) {
      Item builtIn = addIfBuiltIn(value);
      String className = constant.getDeclaringClass().getName();
      return builtIn != null ? builtIn : add(Tag.ENUM, Item.NO_VALUES, className, constant.name());
    } else if (value instanceof Duration time) {
      return add(Tag.DURATION, Item.NO_VALUES, time.getSeconds(), time.getNano());
    } else if (value instanceof Throwable thrown && Exceptions.isPlain(thrown, names, types)) {
      Object[] cause = {thrown.getCause()};
      return add(Tag.EXCEPTION, cause, names.nameOf(thrown.getClass()), thrown.getMessage());
    }
    Tag tag = Immutables.tagOf(value);
    if (tag == null) {
      return null;
    }
    // A constant such as a list of the game's monsters is no plain value, and is saved by name.
    Object[] values = Immutables.valuesOf(value);
    boolean byValue =
        areAllSimple(values) || constantHolding(value) == null || isPlainInside(value);
    return byValue ? add(tag, values) : null;
  }

  private boolean areAllSimple(@Nullable Object[] values) {
    for (Object value : values) {
      if (value != null && !isSimple(value)) {
        return false;
      }
    }
    return true;
  }

  private boolean isSimple(Object value) {
    return Scalars.includes(value)
        || value instanceof Enum
        || value instanceof Duration
        || ids.idOf(value) != null
        || namingOf(value) != null;
  }

  private boolean isPlainInside(Object immutable) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> work = new ArrayDeque<>(List.of(immutable));
    while (!work.isEmpty()) {
      for (Object value : Immutables.valuesOf(work.remove())) {
        if (value != null && !isSimple(value) && seen.add(value)) {
          if (Immutables.tagOf(value) == null) {
            return false;
          }
          work.add(value);
        }
      }
    }
    return true;
  }

  private Item describeState(Object value, Item state) throws SaveProblem {
    if (state.tag.hasForm()) {
      return addFormed(state);
    } else if (state.tag == Tag.MADE) {
      return state.kept || ids.copiesContainer(value.getClass())
          ? addCopy(Tag.MADE, value, state.values, state.kept)
          : addParts(value, true);
    } else if (state.kept || state.tag == Tag.ENDED_JOB) {
      return addState(state, addShell(value));
    }
    throw Refusals.notWritable(value, state.tag == Tag.SIGNAL);
  }

  /** Describes what the image holds by reference, or what lies inside such a value. */
  private Item describeOther(Object value) throws SaveProblem {
    Item builtIn = addIfBuiltIn(value);
    if (builtIn != null) {
      return builtIn;
    } else if (isClosed(value)) {
      return addShell(value);
    } else if (value instanceof WaitSource || value instanceof Resource) {
      throw Refusals.notWritable(value, false);
    } else if (ids.copiesContainer(value.getClass())) {
      return addCopy(Tag.COPY, value, Containers.contentsOf(value), false);
    } else if (ids.copyingOf(value.getClass()) != null) {
      return addParts(value, false);
    }
    ItemCollector collector = new ItemCollector(image, types, 0);
    boolean isCondition = value instanceof Stateful && value instanceof Serializable;
    Item late =
        isCondition
            ? ItemCollector.formed(Tag.FORMED, value, collector.formOf(value))
            : collector.takeApart(value);
    if (late == null) {
      throw Refusals.notWritable(value, false);
    } else if (!isCondition && !(value instanceof SavedLambda) && !image.isFresh()) {
      throw Refusals.movedOn(value);
    }
    return describeState(value, late);
  }

  private static boolean isClosed(Object value) {
    if (value instanceof BaseScope scope) {
      ScopeNode node = ScopeNode.of(scope);
      return node == null || (node.closed && node.parent != null);
    }
    return value instanceof Resource resource && !Resources.isOpen(resource);
  }

  private Item addCopy(Tag tag, Object container, @Nullable Object[] contents, boolean kept)
      throws SaveProblem {
    if (Containers.hasComparator(container)) {
      throw Refusals.comparator(container);
    }
    return addContainer(tag, container, contents, kept);
  }

  private Item addParts(Object value, boolean isMade) throws SaveProblem {
    Copying copying = ids.copyingOf(value.getClass());
    if (copying == null) {
      throw Refusals.notWritable(value, isMade);
    }
    Object[] parts = ask(() -> copying.toParts().apply(value).toArray(new Object[0]), "byValue");
    List<String> components = copying.names();
    return add(
        Tag.PARTS,
        Objects.requireNonNull(parts),
        copying.type().getName(),
        components == null ? null : String.join(",", components));
  }
}
