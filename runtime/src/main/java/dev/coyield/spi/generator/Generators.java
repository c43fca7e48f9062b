package dev.coyield.spi.generator;

import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** What saving sees of a generator. These are no members of it, since its body would see those. */
public final class Generators {
  /** Not started, or its last element has been taken. */
  public static final int IDLE = BaseGenerator.IDLE;

  /** It holds an element. */
  public static final int READY = BaseGenerator.READY;

  /** Its body is on the Java stack. */
  public static final int RUNNING = BaseGenerator.RUNNING;

  /** It hands over the elements of another. */
  public static final int DELEGATING = BaseGenerator.DELEGATING;

  /** It has ended in any way. */
  public static final int FINISHED = BaseGenerator.FINISHED;

  private Generators() {}

  /** Returns one of the constants above. */
  public static int stateOf(BaseGenerator<?> generator) {
    return generator.state == BaseGenerator.HANDING_OVER ? DELEGATING : generator.state;
  }

  /** Returns how it holds its elements. */
  public static ElementKind kindOf(BaseGenerator<?> generator) {
    return generator.kind();
  }

  /** Returns the generator whose elements it is handing over. */
  public static @Nullable BaseGenerator<?> delegateOf(BaseGenerator<?> generator) {
    return generator.delegate;
  }

  /** Returns the element of a generator that is ready. */
  public static @Nullable Object elementOf(BaseGenerator<?> generator) {
    return generator.heldElement();
  }

  /** Gives a generator its saved element, and returns false if that is of another class. */
  public static boolean setElement(BaseGenerator<?> generator, @Nullable Object element) {
    return generator.holdElement(element);
  }

  /** Puts a generator into a saved state. */
  public static void reset(
      BaseGenerator<?> generator, int state, @Nullable BaseGenerator<?> delegate) {
    generator.reset(state, delegate);
  }

  /** Returns the source if the generator is the adapter of one. */
  public static @Nullable Source sourceOf(BaseGenerator<?> generator) {
    return generator.source();
  }

  /** Returns an adapter whose source is still to be loaded. */
  public static BaseGenerator<?> blankAdapter(ElementKind kind) {
    return kind.adapt(new Source(Collections.emptyIterator(), null));
  }
}
