package dev.coyield.spi.save;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A generated class that has saveable coroutines. A saved game names that class, and finds its
 * machines through it.
 *
 * <p>The class creates its one instance when it is initialised, and keeps it in a static field. So
 * the runtime needs no reflective access to it, which a named module would refuse.
 */
public abstract class BaseCatalogue {
  /** Both sides are weak, so that a plug-in's class loader can be collected. */
  private static final Map<Class<?>, WeakReference<BaseCatalogue>> INSTANCES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Makes this the instance of its class. */
  @SuppressWarnings("this-escape") // Subclasses have no state.
  protected BaseCatalogue() {
    INSTANCES.put(getClass(), new WeakReference<>(this));
  }

  /** Returns the tables of the class's saveable coroutines and their blocks. */
  protected SavePoints[] tables() {
    return new SavePoints[0];
  }

  /**
   * Returns the name of the catalogue that has a method now, if this class stands only for that
   * method's former name.
   */
  protected @Nullable String movedTo() {
    return null;
  }

  /**
   * Initialises the class only if it is a catalogue.
   *
   * @throws ClassNotFoundException also if the class is something else
   */
  static BaseCatalogue load(String className, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    Class<?> type = Class.forName(className, false, loader);
    WeakReference<BaseCatalogue> instance =
        BaseCatalogue.class.isAssignableFrom(type)
            ? INSTANCES.get(initialised(Class.forName(className, true, loader)))
            : null;
    if (instance == null) {
      throw new ClassNotFoundException(className);
    }
    return Objects.requireNonNull(instance.get());
  }

  /** TeaVM's {@code forName} initialises nothing. There, an attempt to make an instance does. */
  @SuppressWarnings({"deprecation", "ClassNewInstance"}) // It has no constructors to reflect on.
  private static Class<?> initialised(Class<?> catalogue) {
    try {
      if (!INSTANCES.containsKey(catalogue)) {
        Object unused = catalogue.newInstance();
      }
    } catch (ReflectiveOperationException expected) {
      // Its constructor is private, but by now it has made its own instance.
    }
    return catalogue;
  }

  /** The instance of a class that has been initialised. */
  static BaseCatalogue instanceOf(Class<?> type) {
    return Objects.requireNonNull(Objects.requireNonNull(INSTANCES.get(type)).get());
  }
}
