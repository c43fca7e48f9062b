package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.engine.Stateful;
import dev.coyield.spi.save.SaveLoader;
import dev.coyield.spi.save.SaveProblem;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds or makes the objects of the items that stand for values, and not for a state. */
final class Values {
  private final Image image;
  private final Ids ids;
  private final ClassNames names;
  private final ApiTypes types;

  Values(Image image, Ids ids, ClassNames names, ApiTypes types) {
    this.image = image;
    this.ids = ids;
    this.names = names;
    this.types = types;
  }

  void findIfId(Item item) throws SaveProblem {
    if (item.tag == Tag.ID) {
      item.object = ids.objectOf(item.textOrNullAt(0), item.headAt(1, String.class));
    }
  }

  /** Gives an item its object, if that does not depend on its values. */
  void findOrCreate(Item item, SaveLoader loader) throws SaveProblem {
    item.object =
        switch (item.tag) {
          case CONSTANT -> loader.constant(item.headAt(0, String.class));
          case ENUM ->
              names.enumConstant(item.headAt(0, String.class), item.headAt(1, String.class));
          case DURATION -> duration(item.headAt(0, Long.class), item.headAt(1, Integer.class));
          case SHELL ->
              builtIn(
                  item.headAt(0, String.class), Arrays.copyOfRange(item.head, 1, item.head.length));
          case JOB -> Damage.expect(member(image.fibers, item).job, Object.class, "a job");
          case SCOPE -> member(image.scopes, item).handle;
          case COPY -> emptyContainer(item);
          case EXCEPTION -> exception(item.headAt(0, String.class), item.textOrNullAt(1));
          default -> item.object;
        };
  }

  private static Duration duration(long seconds, int nanos) throws SaveProblem {
    check(0 <= nanos && nanos < 1_000_000_000, "a duration");
    return Duration.ofSeconds(seconds, nanos);
  }

  private static <T> T member(List<T> members, Item item) throws SaveProblem {
    int index = item.headAt(0, Integer.class);
    check(0 <= index && index < members.size(), "an index");
    return members.get(index);
  }

  private Object builtIn(String tag, @Nullable Object[] values) throws SaveProblem {
    try {
      return Damage.expect(types.make(new ApiTypes.Parts(tag, values)), Object.class, "a tag");
    } catch (RuntimeException mismatch) {
      throw Damage.of("a " + tag);
    }
  }

  boolean isTagOfStateful(String tag) {
    try {
      return types.make(new ApiTypes.Parts(tag)) instanceof Stateful;
    } catch (RuntimeException needsValues) {
      return false;
    }
  }

  private Throwable exception(String className, @Nullable String message) throws SaveProblem {
    Throwable thrown = Exceptions.make(className, message, types);
    if (thrown == null) {
      throw new SaveProblem(
          "It holds a " + className + ", which this platform lacks. Load it where it was saved.");
    }
    thrown.setStackTrace(new StackTraceElement[0]); // The trace would be that of the loading.
    return thrown;
  }

  Object emptyContainer(Item item) throws SaveProblem {
    String kind = item.headAt(2, String.class);
    if (kind.equals(Containers.ARRAY)) {
      return Containers.newArray(
          names.elementNamed(item.headAt(3, String.class)), item.values.length);
    }
    return Damage.expect(Containers.create(kind), Object.class, "a collection");
  }

  /** Makes or fills an item's object. Its values have theirs, unless they lead back to it. */
  void build(Item item) throws SaveProblem {
    if (item.tag == Tag.MADE && item.headAt(0) != null) {
      return; // The object may be in use, so only a restore fills it.
    }
    Assembly.checkValuesHaveNoProblem(item);
    Object[] values = item.resolve();
    try {
      switch (item.tag) {
        case MADE, COPY -> fill(item, values);
        case EXCEPTION -> setCause((Throwable) item.object(), values);
        case BUILT_IN -> item.object = builtIn(item.headAt(0, String.class), values);
        case PARTS -> item.object = copy(item, values);
        default -> item.object = Immutables.make(item.tag, values);
      }
    } catch (RuntimeException thrown) {
      throw new SaveProblem(
          "A collection or exception cannot take what was in it: "
              + thrown
              + ". Give each id back an object of its own, of the class that it had.");
    }
  }

  private static void fill(Item item, @Nullable Object[] values) {
    Object container = item.object();
    if (!Containers.isPrimitiveArray(container)) {
      Containers.fill(container, values);
      return;
    }
    for (int i = 0; i < values.length; i++) {
      Array.set(container, i, values[i]);
    }
    item.values = Containers.contentsOf(container);
    item.hasLinks = false;
  }

  private static void setCause(Throwable thrown, @Nullable Object[] values) throws SaveProblem {
    check(values.length == 1, "an exception");
    if (values[0] != null) {
      thrown.initCause((Throwable) values[0]);
    }
  }

  private Object copy(Item item, @Nullable Object[] parts) throws SaveProblem {
    String joined = item.textOrNullAt(1);
    List<String> components =
        joined == null ? null : joined.isEmpty() ? List.of() : Arrays.asList(joined.split(",", -1));
    check(components == null || components.size() == parts.length, "a record");
    return ids.copyOf(item.headAt(0, String.class), components, Arrays.asList(parts.clone()));
  }
}
