package dev.coyield.spi.save;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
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

  /** Returns the table of the coroutine with a signature such as {@code hunt(int)}, or null. */
  protected abstract @Nullable SavePoints savePointsOf(String signature);

  /** Returns null if the loader has no catalogue of that name, and then initialises nothing. */
  static @Nullable BaseCatalogue find(String className, @Nullable ClassLoader loader) {
    Class<?> type;
    try {
      Class<?> front = Class.forName(className, false, loader).getSuperclass();
      if (front == null || front.getSuperclass() != BaseCatalogue.class) {
        return null;
      }
      type = Class.forName(className, true, loader);
    } catch (ClassNotFoundException | NoClassDefFoundError absent) {
      return null;
    }
    WeakReference<BaseCatalogue> instance = INSTANCES.get(type);
    return instance == null ? null : instance.get();
  }
}
