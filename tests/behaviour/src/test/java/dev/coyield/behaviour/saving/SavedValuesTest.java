package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** What the variables of a saveable coroutine can hold: lambdas, generators and walked copies. */
@Saveable
final class SavedValuesTest {
  private static final List<Object> LOG = new ArrayList<>();
  private static final StringBuilder BANNER = new StringBuilder("banner");

  private final Scheduler scheduler = new Scheduler();

  private interface Risky<T extends Number> {
    T get(int times) throws IOException;
  }

  interface Identity {
    <T> T of(T value);
  }

  @BeforeEach
  void clear() {
    LOG.clear();
  }

  /** Runs the routine to its end, and replaces it with a copy from bytes before each frame. */
  private void play(Routine<?> routine, Serialisers serialiser) throws Exception {
    Scope scope = scheduler.newScope();
    scheduler.onError((job, failure) -> LOG.add(failure));
    scope.start(routine);
    while (!scope.jobs().isEmpty()) {
      Snapshot copy = (Snapshot) serialiser.read(serialiser.write(scope.snapshot()));
      scope.pause();
      scope = scheduler.restore(copy);
      scheduler.update(1);
    }
  }

  private static <T> T same(T value) {
    return value;
  }

  @SuppressWarnings("UnusedMethod") // A wrapped lambda would choose this one by mistake.
  private static String overloaded(Object value) {
    return "as an object " + value;
  }

  private static String overloaded(IntSupplier... values) {
    return "as a supplier " + values[0].getAsInt();
  }

  @Coroutine
  private static <T extends Comparable<T>> Routine<Void> lambdas(T best, long base)
      throws IOException {
    final int step = 2;
    String word = "first";
    Supplier<String> bound = word::toUpperCase;
    word = "second";
    Supplier<Supplier<Long>> nested = () -> () -> base + step;
    Supplier<Long> inner = nested.get();
    Risky<Long> risky =
        times -> {
          if (times < 0) {
            throw new IOException("negative");
          }
          return times * inner.get();
        };
    Identity identity = SavedValuesTest::same;
    Comparator<? super T> order = (a, b) -> Boolean.compare(a.equals(best), b.equals(best));
    Function<Integer, int[]> cells = int[]::new;
    IntSupplier banner = BANNER::length;
    Co.yield();
    LOG.addAll(List.of(bound.get(), word, nested.get().get(), risky.get(2), identity.of("same")));
    LOG.addAll(
        List.of(order.reversed().compare(best, best), cells.apply(3).length, banner.getAsInt()));
    LOG.add(overloaded(() -> 5));
    try {
      risky.get(-1);
    } catch (IOException e) {
      LOG.add(e.getMessage());
    }
    return Co.done();
  }

  @ParameterizedTest
  @EnumSource
  void lambdasOfEveryShapeComeBack(Serialisers serialiser) throws Exception {
    play(lambdas("b", 10), serialiser);
    assertThat(LOG)
        .containsExactly(
            "FIRST", "second", 12L, 24L, "same", 0, 3, 6, "as a supplier 5", "negative")
        .inOrder();
  }

  @Coroutine
  private static Generator<IntSupplier> serialisable(int value) {
    Co.yield((IntSupplier & Serializable) () -> value);
    return Co.done();
  }

  @Test
  void aSerialisableLambdaIsStillWrittenAsInPlainJava() throws Exception {
    byte[] bytes = Serialisers.JAVA.write(serialisable(4).next());
    assertThat(((IntSupplier) Serialisers.JAVA.read(bytes)).getAsInt()).isEqualTo(4);
  }

  @Coroutine
  private static PrimitiveIterator.OfInt digits() {
    Co.yield(1);
    Co.yieldAll(List.of(2, 3));
    return Co.done();
  }

  @Coroutine
  private static PrimitiveIterator.OfDouble widened() {
    Co.yieldAll(digits());
    Co.yield(0.5);
    return Co.done();
  }

  @Coroutine
  private static Routine<Integer> worth(int value) {
    Co.yield();
    return Co.result(value);
  }

  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The loop walks a copy.
  @Coroutine
  private static Routine<Void> walks() {
    PrimitiveIterator.OfDouble numbers = widened();
    while (numbers.hasNext()) {
      Co.yield();
      LOG.add(numbers.nextDouble());
      Co.yield();
    }
    for (Routine<Integer> each : List.of(worth(7), worth(8))) {
      LOG.add(Co.await(each));
    }
    Map<TimeUnit, Integer> units = new EnumMap<>(Map.of(TimeUnit.HOURS, 1, TimeUnit.DAYS, 2));
    for (Map.Entry<TimeUnit, Integer> unit : units.entrySet()) {
      units.clear();
      units = new EnumMap<>(TimeUnit.class);
      Co.yield();
      LOG.add(unit.toString());
    }
    return Co.done();
  }

  @Test
  void generatorsAndWalkedCopiesComeBackWithWhatTheyHold() throws Exception {
    play(walks(), Serialisers.JAVA);
    assertThat(LOG).containsExactly(1.0, 2.0, 3.0, 0.5, 7, 8, "HOURS=1", "DAYS=2").inOrder();
  }

  @Coroutine
  private static Routine<Void> lastRead(Object unsaveable, boolean again) {
    LOG.add(String.valueOf(unsaveable).isEmpty() + " " + Co.await(worth(1)));
    Co.yield();
    if (again) {
      unsaveable = "new";
    } else {
      unsaveable = "other";
    }
    LOG.add(unsaveable);
    return Co.done();
  }

  @Test
  void aValueThatIsAssignedBeforeItIsReadIsNotSaved() throws Exception {
    play(lastRead(Thread.currentThread(), true), Serialisers.JAVA);
    assertThat(LOG).containsExactly("false 1", "new").inOrder();
  }

  @Coroutine
  private static Routine<Void> holding(Object value) {
    Co.yield();
    LOG.add(value);
    return Co.done();
  }

  private record Wolf(String name) implements Serializable {}

  @Coroutine
  private static Routine<Void> hunt(List<? extends Wolf> pack) {
    for (Wolf wolf : pack) {
      LOG.add(wolf.name());
      Co.yield();
    }
    return Co.done();
  }

  @Test
  void anElementOfALoopThatComesBackAsAnotherClassDoesNotFit() throws Exception {
    Scope scope = scheduler.newScope();
    scope.start(hunt(List.of(new Wolf("grey"), new Wolf("black"))));
    byte[] bytes =
        Serialisers.write(scope.snapshot(), each -> each instanceof Wolf ? TimeUnit.DAYS : each);
    Snapshot muddled = (Snapshot) Serialisers.JAVA.read(bytes);
    assertThat(assertThrows(SnapshotException.class, () -> scheduler.restore(muddled)))
        .hasMessageThat()
        .contains("came back as a java.util.concurrent.TimeUnit");
  }

  @Coroutine
  private static Routine<Void> tripping() {
    Runnable trap = () -> Integer.parseInt("snare");
    trap.run();
    return Co.done();
  }

  @Test
  void theTraceOfAFailureDoesNotShowALambdasWrapper() {
    scheduler.onError((job, failure) -> LOG.add(failure));
    StackTraceElement[] trace = scheduler.start(tripping()).failure().getStackTrace();
    assertThat(List.of(trace).toString()).contains("lambda$tripping$");
    assertThat(List.of(trace).toString()).doesNotContain("_Coroutines");
  }

  private static final class Plain {
    @Coroutine
    static Iterable<String> words() {
      Co.yield("word");
      return Co.done();
    }

    @Coroutine
    static Routine<Void> rest() {
      Co.yield();
      return Co.done();
    }
  }

  @Test
  void anIterableGeneratorThatIsNotSaveableIsRefused() {
    Scope scope = scheduler.newScope();
    scope.start(holding(Plain.words()));
    SnapshotException refusal = assertThrows(SnapshotException.class, scope::snapshot);
    assertThat(refusal).hasMessageThat().contains("the variable 'value'");
    assertThat(refusal).hasMessageThat().contains("not @Saveable");
  }

  @SuppressWarnings("unchecked")
  private static <T> T copiedByKryo(T original) {
    Kryo kryo = Serialisers.kryo();
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    Output out = new Output(1024, -1);
    kryo.writeClassAndObject(out, original);
    return (T) kryo.readClassAndObject(new Input(out.toBytes()));
  }

  private static void assertRefusesToRun(Executable use) {
    assertThat(assertThrows(IllegalStateException.class, use))
        .hasMessageThat()
        .contains("copied field by field");
  }

  @Test
  void whatKryoCopiesFieldByFieldRefusesToRun() {
    assertRefusesToRun(() -> scheduler.start(copiedByKryo(worth(1))));
    assertRefusesToRun(() -> scheduler.start(copiedByKryo(Plain.rest())));
    assertRefusesToRun(() -> copiedByKryo(serialisable(1)).hasNext());
    assertRefusesToRun(() -> copiedByKryo(serialisable(1).next()).getAsInt());
    Iterator<String> withoutArguments = Plain.words().iterator();
    assertThat(withoutArguments.hasNext()).isTrue();
    assertRefusesToRun(() -> copiedByKryo(withoutArguments).next());
  }

  /** Its initialiser shows in the log. */
  static final class Bystander {
    static {
      LOG.add("initialised");
    }
  }

  @Test
  void aFileCannotHaveAnotherClassInitialised() throws Exception {
    Scope scope = scheduler.newScope();
    scope.start(worth(1));
    Snapshot forged = Serialisers.forged(scope.snapshot(), SavedValuesTest::namingTheBystander);
    assertThat(assertThrows(SnapshotException.class, () -> scheduler.restore(forged)))
        .hasMessageThat()
        .contains("has no @Saveable coroutine");
    assertThat(LOG).isEmpty();
  }

  private static Object namingTheBystander(Object value) {
    if (!(value instanceof String text && text.contains("catalogue "))) {
      return value;
    }
    int seal = text.indexOf("\ncheck ") + 1;
    int end = text.indexOf('\n', seal);
    String content =
        text.substring(0, seal).replace("SavedValuesTest_Coroutines", "SavedValuesTest$Bystander");
    return content
        + "check "
        + Integer.toHexString(content.hashCode())
        + (end < 0 ? "" : text.substring(end));
  }
}
