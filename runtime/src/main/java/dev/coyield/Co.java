package dev.coyield;

import dev.coyield.engine.Clock;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * What the body of a {@link Coroutine} calls. Read {@code yield}, {@code yieldAll} and {@code
 * await} as blocking calls. They and {@code done} are markers that the processor replaces: if one
 * is ever run, it throws {@link IllegalStateException}.
 */
// The markers are there to be called, and Co.yield is always qualified.
@SuppressWarnings({"DoNotCallSuggester", "NamedLikeContextualKeyword"})
public final class Co {
  /** The body of a routine that has no result. See {@link Co#routine(Block)}. */
  @FunctionalInterface
  public interface Block {
    /** Runs the body. */
    void run() throws Exception;
  }

  /** Something that the player sees for as long as it is open. See {@link Co#effect}. */
  public static final class Effect extends Resource implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;

    private transient @Nullable EffectContents halves;

    Effect() {}

    /** Undoes the effect. Closing again does nothing. */
    @Override
    public void close() {
      Resources.close(this, false);
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected void begin() {
      Objects.requireNonNull(halves().apply).run();
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected void end(boolean inRestore) {
      Objects.requireNonNull(halves().undo).run();
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected Stateful contents() {
      return halves();
    }

    /**
     * For the engine.
     *
     * @hidden
     */
    @Override
    @SuppressWarnings("InvalidBlockTag")
    protected boolean isEffect() {
      return true;
    }

    private EffectContents halves() {
      if (halves == null) {
        halves = new EffectContents();
      }
      return halves;
    }
  }

  private Co() {}

  /**
   * Returns a routine, and runs none of it. A lambda that is written directly as the argument is a
   * <em>block</em>: it may suspend, as the body of a {@link Coroutine} does. Any other argument is
   * plain code that the routine runs.
   */
  public static Routine<Void> routine(Block block) {
    return new PlainCodeRoutine<>(Objects.requireNonNull(block, "block"), false);
  }

  /** As {@link #routine(Block)}, for a body that says {@code return value;}. */
  public static <T extends @Nullable Object> Routine<T> routine(Callable<T> block) {
    return new PlainCodeRoutine<>(Objects.requireNonNull(block, "block"), true);
  }

  /** In a routine, waits for the next frame. */
  public static void yield() {
    throw notCompiled("yield");
  }

  /**
   * In a generator, hands the value to the consumer. In a routine, waits for it: an {@link
   * Awaitable} or {@link CompletionStage} is awaited and its result dropped, an {@link Iterator}
   * runs as {@link Routine#of}, and any other value waits one frame.
   */
  public static <T extends @Nullable Object> void yield(T value) {
    throw notCompiled("yield");
  }

  /**
   * In a generator, hands over every element, lazily. An {@link AutoCloseable} is closed on every
   * way out.
   */
  public static void yieldAll(Iterable<?> elements) {
    throw notCompiled("yieldAll");
  }

  /**
   * In a generator, hands over every element, lazily. An {@link AutoCloseable} is closed on every
   * way out.
   */
  public static void yieldAll(Iterator<?> elements) {
    throw notCompiled("yieldAll");
  }

  /** In a generator, hands over every element, lazily, and closes the source on every way out. */
  public static void yieldAll(Generator<?> elements) {
    throw notCompiled("yieldAll");
  }

  /** In a generator, hands over every element, lazily, and closes the stream on every way out. */
  public static void yieldAll(BaseStream<?, ?> elements) {
    throw notCompiled("yieldAll");
  }

  /** In a routine, waits and gives the result, or throws the failure unwrapped. */
  public static <T extends @Nullable Object> T await(Awaitable<T> awaitable) {
    throw notCompiled("await");
  }

  /**
   * In a routine, waits until the update after the future completes, and gives its result or throws
   * its cause. A future that is already complete costs no frame.
   */
  public static <T extends @Nullable Object> T await(CompletionStage<T> future) {
    throw notCompiled("await");
  }

  /** In an {@link AsyncGenerator}, hands an element to the loop that asked for it. */
  public static <T extends @Nullable Object> void emit(T element) {
    throw notCompiled("emit");
  }

  /**
   * As the operand of a for-each, waits for each element in turn. Leaving the loop early stops the
   * generator, and waits for its clean-up.
   */
  public static <T extends @Nullable Object> Iterable<T> each(AsyncGenerator<T> generator) {
    throw notCompiled("each");
  }

  /** As the operand of a for-each, receives until the channel is closed and empty. */
  public static <T extends @Nullable Object> Iterable<T> each(Channel<T> channel) {
    throw notCompiled("each");
  }

  /** Ends a {@code Routine<Void>} or a generator. Write it only as {@code return Co.done();}. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // It stands for any coroutine's return type.
  public static <R> R done() {
    throw notCompiled("done");
  }

  /**
   * As {@code return Co.result(value);}, ends a routine with that result. Anywhere else, in plain
   * methods too, it is a routine that gives the value at once.
   */
  public static <T extends @Nullable Object> Routine<T> result(T value) {
    return new ResultRoutine<>(value);
  }

  /**
   * Does nothing, but lets javac accept a {@code catch} of a checked exception that arrives from a
   * job, a future or a generator.
   *
   * @throws X never
   */
  public static <X extends Throwable> void mayThrow(Class<X> type) throws X {}

  /**
   * Runs {@code apply} now, and {@code undo} when the effect is closed. A restore undoes the open
   * effects of the jobs that it rewinds or drops, and applies those of the jobs that it restores.
   */
  public static Effect effect(Runnable apply, Runnable undo) {
    Effect effect = new Effect();
    effect.halves().apply = Objects.requireNonNull(apply, "apply");
    effect.halves().undo = Objects.requireNonNull(undo, "undo");
    RunLoop loop = RunLoop.current();
    Resources.open(effect, loop == null ? null : loop.running());
    return effect;
  }

  /**
   * Returns the running job's own scope, for background work. It lies inside the scope of the job,
   * and is paused with the job. It stays open until the job's own routines have ended, clean-up
   * included. Then it is closed, and the job ends when its jobs have.
   *
   * @throws IllegalStateException if no job is running this code
   */
  public static Scope scope() {
    return Scope.of(Jobs.ownScope(Jobs.jobOf(running("scope", "Scheduler.newScope()"))));
  }

  /**
   * Returns the {@link Scope#time} of the scope that the running job was started in.
   *
   * @throws IllegalStateException if no job is running this code
   */
  public static double time() {
    return Clock.seconds(Jobs.scopeOf(running("time", "Scope.time()")).now());
  }

  /**
   * Returns the {@link Scope#deltaTime} of the scope that the running job was started in.
   *
   * @throws IllegalStateException if no job is running this code
   */
  public static float deltaTime() {
    return (float) Jobs.scopeOf(running("deltaTime", "Scope.deltaTime()")).delta();
  }

  /** Tells whether a {@link Scope#skip} is running this code. It never throws. */
  public static boolean isSkipping() {
    RunLoop loop = RunLoop.current();
    return loop != null && loop.isSkipping();
  }

  /**
   * Tells whether so much time has passed on the scheduler's clock since the first call in this
   * frame, by any job: {@code if (Co.overBudget(4)) Co.yield();}.
   *
   * @throws IllegalArgumentException if {@code millis} is NaN
   * @throws IllegalStateException if no job is running this code
   */
  public static boolean overBudget(double millis) {
    ScopeNode scope = Jobs.scopeOf(running("overBudget", "a clock of your own"));
    long budget = Math.round(Clock.checkTime(millis) * 1e6);
    return scope.agenda.clock.budgetSpent(scope.loop.agenda.clock.real()) >= budget;
  }

  private static Fiber running(String method, String instead) {
    RunLoop loop = RunLoop.current();
    Fiber running = loop == null ? null : loop.running();
    if (running == null) {
      throw new IllegalStateException(
          "Co." + method + "() needs a running job. Outside a routine, use " + instead + ".");
    }
    return running;
  }

  private static IllegalStateException notCompiled(String marker) {
    return new IllegalStateException(
        "Co."
            + marker
            + " was run as plain code: its method was not compiled and linked by"
            + " coyield-processor. Annotate the method with @Coroutine, or write the lambda directly"
            + " inside Co.routine(...) or launch(...). Put"
            + " dev.coyield:coyield-processor on javac's annotation processor path (Maven:"
            + " annotationProcessorPaths, Gradle: annotationProcessor), and rebuild from clean. In"
            + " an IDE, delegate the build to Maven or Gradle.");
  }
}
