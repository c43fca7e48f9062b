package dev.coyield.spi.generator;

import dev.coyield.Generator;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.RuntimeCode;
import dev.coyield.spi.machine.Traces;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The life of a generator. A subclass for each kind of element holds the element itself. */
public abstract class BaseGenerator<T extends @Nullable Object> extends Machine
    implements Generator<T> {
  /** Not started, or its last element has been taken. */
  static final int IDLE = 1;

  /** It holds an element. */
  static final int READY = 2;

  static final int RUNNING = 3;

  /** It stands at a {@code yieldAll} of its {@link #delegate}. */
  static final int DELEGATING = 4;

  static final int FINISHED = 5;

  /** As {@link #DELEGATING}, with nothing left to do afterwards. */
  static final int HANDING_OVER = 6;

  /** The value of {@link #pending} that stands for being stopped. */
  private static final Object STOP = new Object();

  /**
   * The usual value of {@link #pending}. A serialiser that copies a generator field by field copies
   * this object too, which tells the copy from an original.
   */
  private static final Object NOTHING = new Object();

  /**
   * A copy that was made without a constructor has state 0. It is stored and read back for each
   * element, which takes a third longer if it is a byte.
   */
  transient int state = IDLE;

  transient @Nullable BaseGenerator<?> delegate;

  /** {@link #NOTHING}, {@link #STOP}, or the failure to throw at the suspension point. */
  private Object pending = NOTHING;

  /** Only a generator that is pulled directly, and has delegated, has one. */
  private transient @Nullable DelegationPath path;

  static {
    RuntimeCode.hidePackageOf(BaseGenerator.class);
  }

  BaseGenerator() {}

  /** Returns how it holds its elements. */
  protected abstract ElementKind kind();

  /** Lets go of an element that will never be taken. */
  void dropElement() {}

  /** Returns the element of a generator that is ready, for a snapshot. */
  abstract @Nullable Object heldElement();

  /** Takes a saved element back, and returns false if it is of another class. */
  abstract boolean holdElement(@Nullable Object value);

  /** Returns the source if this is an adapter. */
  @Nullable Source source() {
    return null;
  }

  /** Puts the generator into a saved state. */
  final void reset(int savedState, @Nullable BaseGenerator<?> savedDelegate) {
    state = savedState;
    delegate = savedDelegate;
    pending = NOTHING;
    path = null;
    dropElement();
  }

  @Override
  public final boolean hasNext() {
    if (state == IDLE) {
      try {
        if (!step()) {
          return false;
        }
      } catch (Throwable failure) {
        Traces.escaped(failure, 1, List.of(this));
        throw Machines.rethrow(failure);
      }
    }
    return state == READY || (state != FINISHED && path().findElement() != null);
  }

  /** Returns the generator that holds the next element, which counts as taken from now on. */
  final BaseGenerator<?> take() {
    BaseGenerator<?> holder = state == READY || path == null ? this : path.innermost();
    if (holder.state != READY) {
      holder = findHolder();
    }
    holder.state = IDLE;
    return holder;
  }

  /** For a {@code next} that no {@code hasNext} came before. */
  private BaseGenerator<?> findHolder() {
    if (!hasNext()) {
      throw new NoSuchElementException("The generator " + Machines.nameOf(this) + " has ended.");
    }
    return state == READY ? this : path().innermost();
  }

  @Override
  public final void close() {
    if (state != FINISHED) {
      path().stopAll();
    }
  }

  private DelegationPath path() {
    if (path == null) {
      path = new DelegationPath(this);
    }
    return path;
  }

  /** Runs the body to its next suspension point, and returns false if it finished instead. */
  final boolean step() throws Throwable {
    checkIsOriginal();
    return run();
  }

  private void checkIsOriginal() {
    if (pending != NOTHING) {
      retire();
      throw Machines.copied("generator " + Machines.nameOf(this));
    }
  }

  private boolean run() throws Throwable {
    state = RUNNING;
    int next;
    try {
      next = resume(Machines.pointOf(this));
    } catch (Throwable failure) {
      retire();
      throw failure;
    }
    Machines.setPoint(this, next);
    if (next == 0) {
      // This repeats retire(), because the JIT does not inline a call that is made so rarely. With
      // no call left, it can keep a simple generator in registers: 0.6 ns for an int, not 3.5.
      state = FINISHED;
      path = null;
      dropElement();
      release();
      return false;
    }
    return true;
  }

  /** Throws a failure at the suspension point. */
  final void stepWith(Throwable failure) throws Throwable {
    delegate = null;
    if (!Machines.isInTry(this)) {
      retire();
      throw failure;
    }
    checkIsOriginal();
    pending = failure;
    run();
  }

  /** Acts as a {@code return} at the suspension point, and refuses any further one. */
  final void stop() throws Throwable {
    delegate = null;
    if (!Machines.isInTry(this)) {
      retire();
      return;
    }
    checkIsOriginal();
    pending = STOP;
    run();
    while (state != FINISHED) {
      Throwable refusal =
          new IllegalStateException(
              "A generator cannot yield while it is being closed. Move the yield out of the"
                  + " clean-up code.");
      Traces.raised(refusal, BaseGenerator.class, List.of(this));
      state = RUNNING;
      closeResource(delegate, refusal);
      stepWith(refusal);
    }
  }

  private void retire() {
    state = FINISHED;
    path = null;
    dropElement();
    release();
  }

  /** Throws the pending failure if there is one, and else tells whether this resume is the stop. */
  public final boolean stoppedOrThrow() throws Throwable {
    Object cause = pending;
    if (cause == NOTHING) {
      return false;
    }
    pending = NOTHING;
    if (cause instanceof Throwable failure) {
      throw failure;
    }
    return true;
  }

  /** Closes a resource as try-with-resources does. */
  public static void closeResource(@Nullable AutoCloseable resource, @Nullable Throwable failure) {
    Machines.closeResource(resource, failure);
  }

  /** Ends the generator. */
  public final int done() {
    return 0;
  }

  /** Suspends at {@code point} until every element of the source has been handed over. */
  public final int emitAll(int point, Iterable<?> source) {
    if (!(requireSource(source) instanceof AutoCloseable owner) || source instanceof Generator) {
      return emitAll(point, source.iterator());
    }
    Iterator<?> elements;
    try {
      elements = source.iterator();
    } catch (Throwable failure) {
      closeResource(owner, failure);
      throw failure;
    }
    AutoCloseable both =
        elements != source && elements instanceof AutoCloseable inner
            ? Source.closing(inner, owner)
            : owner;
    return delegateTo(point, kind().adapt(new Source(elements, both)));
  }

  /** Suspends at {@code point} until every element of the source has been handed over. */
  public final int emitAll(int point, Generator<?> source) {
    return emitAll(point, (Iterator<?>) source);
  }

  /** Suspends at {@code point} until every element of the source has been handed over. */
  public final int emitAll(int point, Iterator<?> source) {
    if (source instanceof BaseGenerator<?> generator && generator.kind() == kind()) {
      if (generator.state != IDLE) {
        generator.checkNoneIsRunning();
      }
      return delegateTo(point, generator);
    }
    AutoCloseable owner = requireSource(source) instanceof AutoCloseable other ? other : null;
    return delegateTo(point, kind().adapt(new Source(source, owner)));
  }

  /** Suspends at {@code point} until every element of the source has been handed over. */
  public final int emitAll(int point, BaseStream<?, ?> source) {
    return delegateTo(point, kind().adapt(new Source(requireSource(source).iterator(), source)));
  }

  /** As {@code emitAll}, for a returned source; null has no elements. */
  public final int handOver(int point, @Nullable Iterable<?> source) {
    return source == null ? emitNothing(point) : last(emitAll(point, source));
  }

  /** As {@code emitAll}, for a returned source; null has no elements. */
  public final int handOver(int point, @Nullable Generator<?> source) {
    return source == null ? emitNothing(point) : last(emitAll(point, source));
  }

  /** As {@code emitAll}, for a returned source; null has no elements. */
  public final int handOver(int point, @Nullable Iterator<?> source) {
    return source == null ? emitNothing(point) : last(emitAll(point, source));
  }

  /** As {@code emitAll}, for a returned source; null has no elements. */
  public final int handOver(int point, @Nullable BaseStream<?, ?> source) {
    return source == null ? emitNothing(point) : last(emitAll(point, source));
  }

  /** Outside a {@code try}, it is a tail call. */
  private int last(int point) {
    if (!isInTry(point)) {
      state = HANDING_OVER;
    }
    return point;
  }

  private int emitNothing(int point) {
    state = IDLE;
    return point;
  }

  private int delegateTo(int point, BaseGenerator<?> generator) {
    delegate = generator;
    state = DELEGATING;
    return point;
  }

  private void checkNoneIsRunning() {
    for (BaseGenerator<?> inner = this; inner != null; inner = inner.delegate) {
      inner.checkNotRunning();
    }
  }

  final void checkNotRunning() {
    if (state == 0) {
      throw Machines.copied("generator " + Machines.nameOf(this));
    }
    if (state == RUNNING) {
      throw new IllegalStateException(
          "The generator "
              + Machines.nameOf(this)
              + " is running: it cannot be stepped or closed from inside itself.");
    }
  }

  private static <S> S requireSource(S source) {
    return Objects.requireNonNull(source, "Co.yieldAll was given null.");
  }
}
