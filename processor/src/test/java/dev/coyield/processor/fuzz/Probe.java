package dev.coyield.processor.fuzz;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.processor.fuzz.Props.Blue;
import dev.coyield.processor.fuzz.Props.Checked;
import dev.coyield.processor.fuzz.Props.Pair;
import dev.coyield.processor.fuzz.Props.Red;
import dev.coyield.processor.fuzz.Props.Resource;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The world as a generated body sees it, under the name {@code t}. Calls are traced, and answers
 * depend only on the input and on the calls so far. Nulls and bad indexes are rare, so that most
 * runs get far.
 */
public final class Probe {
  public final Resource door = new Resource(this, 0);

  final Trace trace = new Trace();
  final Suspensions suspensions;

  private final Dice dice;
  private final Object[] objects = {1, "a", 2L};
  private int iterationsLeft = 8;

  Probe(long seed, Plan plan) {
    dice = new Dice(31 * seed + plan.input());
    suspensions = new Suspensions(plan, trace);
  }

  public void log(Object... values) {
    trace.add("log", values);
  }

  // The trace shows which overload javac chose.

  public byte see(byte value) {
    return seen("byte", value);
  }

  public char see(char value) {
    return seen("char", value);
  }

  public int see(int value) {
    return seen("int", value);
  }

  public long see(long value) {
    return seen("long", value);
  }

  public double see(double value) {
    return seen("double", value);
  }

  public boolean see(boolean value) {
    return seen("boolean", value);
  }

  public <T> T see(T value) {
    return seen("reference", value);
  }

  public int choose(long first, long second) {
    trace.add("choose longs", first, second);
    return 1;
  }

  public int choose(Integer first, String second) {
    trace.add("choose Integer", first, second);
    return 2;
  }

  public int choose(Object... values) {
    trace.add("choose varargs", values);
    return 3;
  }

  public int sum(int... values) {
    return Arrays.stream(seen("sum", values) == null ? new int[0] : values).sum();
  }

  public static int negate(int value) {
    return -value;
  }

  public int apply(IntUnaryOperator function, int value) {
    return see(function.applyAsInt(value));
  }

  public IntSupplier supplier(IntSupplier supplier) {
    return supplier;
  }

  /** A value for a type parameter that stands for {@code Integer}. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <N extends Number> N cargo(int value) {
    return (N) seen("cargo", Integer.valueOf(value));
  }

  public Object identity(Object value) {
    return seen("identity", value);
  }

  public String cut(String text) {
    return seen("cut", text) == null || text.length() < 20 ? text : text.substring(0, 20);
  }

  public int code(Throwable failure) {
    return seen("code", failure) instanceof Red ? 1 : 2;
  }

  public int zero(int value) {
    trace.add("zero", value);
    return 0;
  }

  public boolean accept(Object value) {
    trace.add("accept", value);
    return true;
  }

  // Answers by chance.

  public boolean coin() {
    return seen("coin", dice.percent(50));
  }

  public boolean holds(Object value) {
    trace.add("holds", value);
    return dice.percent(60);
  }

  public boolean usually(boolean value) {
    return seen("usually", value) || !rarely();
  }

  /** Whether a loop goes on; false for good after a few iterations in all. */
  public boolean more() {
    return seen("more", dice.percent(75) && iterationsLeft-- > 0);
  }

  public <T> T orNull(T value) {
    return rarely() ? null : value;
  }

  public Object either(Object likely, Object other) {
    return seen("either", dice.percent(80) ? likely : other);
  }

  public Object object() {
    return dice.percent(20) ? pair() : orNull(dice.pick(Arrays.asList(7, "o", 8L, 'c')));
  }

  public Object pair() {
    return new Pair(dice.percent(60) ? (Object) 3 : object(), orNull("r"));
  }

  public Object[] objects() {
    return rarely() ? new String[3] : objects;
  }

  public int index(int value) {
    return rarely() ? 3 : Math.floorMod(see(value), 3);
  }

  public int size(int value) {
    return zero(value) + (rarely() ? -1 : 3);
  }

  public int divisor(int value) {
    return rarely() ? 0 : see(value) | 1;
  }

  public void risk() {
    if (seen("risk", dice.percent(25))) {
      throw dice.percent(50) ? new Red(dice.below(100)) : new Blue(dice.below(100));
    }
  }

  public void riskChecked() throws Checked {
    if (seen("risk", dice.percent(25))) {
      throw new Checked(dice.below(100));
    }
  }

  public Resource open(int id) {
    trace.add("open", id);
    if (rarely()) {
      throw new Red(id);
    }
    return dice.percent(15) ? null : new Resource(this, id);
  }

  // Operands of suspensions.

  public <T> CompletionStage<T> future(T value) {
    CompletableFuture<T> future = new CompletableFuture<>();
    suspensions.expect(future, seen("await", value));
    return future;
  }

  public <T> Routine<T> later(T value) {
    return Routine.from(future(value));
  }

  public <T> Routine<T> ready(T value) {
    suspensions.expect(null, seen("ready", value));
    return Co.result(value);
  }

  public <T> Channel<T> channel(T first, T second) {
    Channel<T> channel = new Channel<>();
    channel.offer(first);
    channel.offer(second);
    channel.close();
    return channel;
  }

  public boolean takeAndLeave(Object element) {
    return suspensions.takeAndLeave(element);
  }

  /** Runs a block of plain code to its end, in a scheduler of its own. */
  public <T> T run(Routine<T> block) {
    return suspensions.detached(() -> finish(block));
  }

  public <T> T run(Blocking.Child<T> block) {
    return suspensions.detached(block.body());
  }

  public static <T> T finish(Routine<T> routine) {
    Scheduler scheduler = new Scheduler();
    scheduler.onError((job, failure) -> {});
    Job<T> job = scheduler.start(routine);
    while (!job.isDone()) {
      scheduler.update(0.01);
    }
    if (job.failure() != null) {
      throw Props.rethrow(job.failure());
    }
    return job.result();
  }

  /** Fails if a block outside the coroutine, which has no twin, gives another result. */
  public static int expect(int expected, Routine<Integer> block) {
    int result = finish(block);
    if (result != expected) {
      throw new IllegalStateException("A block gave " + result + " in place of " + expected);
    }
    return result;
  }

  public <T> Iterable<T> iterable(T first, T second) {
    return () -> items(first, second);
  }

  /** A generator has no child to fail, so a planned failure comes from the next source it polls. */
  public <T> Iterator<T> items(T first, T second) {
    Iterator<T> items = Arrays.asList(first, second).iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        suspensions.throwUndelivered();
        return items.hasNext();
      }

      @Override
      public T next() {
        return seen("next", items.next());
      }
    };
  }

  public <T> Stream<T> stream(T first, T second) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items(first, second), 0), false)
        .onClose(() -> trace.add("stream closed"));
  }

  boolean failsToClose() {
    return dice.percent(25);
  }

  private boolean rarely() {
    return dice.percent(7);
  }

  private <T> T seen(String event, T value) {
    trace.add(event, (Object) value);
    return value;
  }
}
