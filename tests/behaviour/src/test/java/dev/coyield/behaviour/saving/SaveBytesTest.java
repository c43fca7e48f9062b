package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Phase;
import dev.coyield.Routine;
import dev.coyield.RoutineTimeoutException;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.SavedRoutine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code toBytes} takes and refuses, and what {@code fromBytes} makes of it. */
@Saveable
@SuppressWarnings({"UnnecessaryStringBuilder", "ModifiedButNotUsed"})
final class SaveBytesTest {
  private static final SaveIds NONE = new SaveIds();
  private static final Random DICE = new Random();
  private static final List<Random> CUP = List.of(new Random());

  record Order(String dish, Object side) {}

  private final Scheduler scheduler = new Scheduler();
  private final Scope level = scheduler.newScope();

  @Coroutine
  private static Routine<Object> carry(Object luggage) {
    Co.yield();
    return Co.result(luggage);
  }

  private byte[] bytesOf(Object value, SaveIds ids) {
    try (Scope scope = level.newScope()) {
      scope.start("porter", carry(value));
      return scope.snapshot().toBytes(ids);
    }
  }

  private static Object resultOf(byte[] bytes, SaveIds ids) {
    Scheduler other = new Scheduler();
    Job<?> job = other.restore(Snapshot.fromBytes(bytes, ids)).jobs().get(0);
    for (int i = 0; i < 5; i++) {
      other.update(1);
    }
    return job.result();
  }

  /** It goes round twice, since what has been loaded must be as easy to save. */
  private Object reloaded(Object value, SaveIds ids) {
    return resultOf(bytesOf(resultOf(bytesOf(value, ids), ids), ids), ids);
  }

  private String refusalOf(Object value, SaveIds ids) {
    return assertThrows(SnapshotException.class, () -> bytesOf(value, ids)).getMessage();
  }

  private static String misfitOf(byte[] bytes, SaveIds ids) {
    List<SnapshotException> misfits = Snapshot.fromBytes(bytes, ids).misfits();
    assertThat(misfits).hasSize(1);
    return misfits.get(0).getMessage();
  }

  static Stream<Object> plainValues() {
    return Stream.of(
        false,
        Byte.MIN_VALUE,
        Short.MIN_VALUE,
        Character.MAX_VALUE,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        Float.NaN,
        -0.0,
        "\udc00\0é",
        DayOfWeek.MONDAY,
        Phase.LATE_UPDATE,
        Job.State.FAILED,
        Duration.ofSeconds(Long.MIN_VALUE, 1),
        Optional.of(Optional.empty()),
        List.of(),
        Stream.of(null, 1).toList(),
        Set.of(List.of(1), List.of(2), List.of(3)),
        Map.of(1, "a", 2, "b", 3, "c"),
        new Routine.Winner<>(1, List.of("x")),
        Wait.seconds(0.1),
        Wait.realSeconds(2),
        Wait.frames(3),
        Wait.every(4),
        Wait.endOfFrame());
  }

  @ParameterizedTest
  @MethodSource("plainValues")
  void aPlainValueComesBackEqual(Object value) {
    assertThat(reloaded(value, NONE)).isEqualTo(value);
  }

  @Test
  void aListFromAStreamCanStillBeAskedForNull() {
    assertThat(((List<?>) reloaded(Stream.of(1).toList(), NONE)).contains(null)).isFalse();
  }

  static Stream<Throwable> plainExceptions() {
    return Stream.of(
        new NullPointerException(),
        new ArrayStoreException("rare"),
        new IllegalThreadStateException("rarer"),
        new NoSuchElementException("none"),
        new CancellationException("stopped"),
        new RoutineTimeoutException("late"),
        new RuntimeException(new IOException("disk")));
  }

  @ParameterizedTest
  @MethodSource("plainExceptions")
  void aPlainExceptionKeepsItsClassMessageAndCause(Throwable thrown) {
    Throwable back = (Throwable) reloaded(thrown, NONE);
    assertThat(back + " " + back.getCause()).isEqualTo(thrown + " " + thrown.getCause());
  }

  static Stream<Object> others() {
    return Stream.of(
        new Random(),
        new Order("pie", null),
        new ArrayList<>(),
        Arrays.asList(1),
        Collections.unmodifiableList(new ArrayList<>()),
        new HashMap<>().keySet(),
        new int[0],
        new StringBuilder(),
        new Signal<>(),
        new Channel<>(),
        new Permits(1),
        new Exception(),
        new UncheckedIOException(new IOException()));
  }

  @ParameterizedTest
  @MethodSource("others")
  void anythingElseIsRefusedWithItsPlaceAndClass(Object value) {
    assertThat(refusalOf(Optional.of(value), NONE))
        .matches(
            "Job \"porter\", which stands at .*carry\\(SaveBytesTest.java:\\d+\\), cannot be saved.*"
                + "'luggage'.*\\Q"
                + value.getClass().getTypeName()
                + "\\E.*SaveIds.*");
    assertThat(reloaded(value, new SaveIds().put("it", value))).isSameInstanceAs(value);
  }

  @Test
  void aLambdaOfAPlainMethodIsRefusedWithItsJob() {
    assertThat(refusalOf(Wait.until(() -> true), NONE)).containsMatch("porter.*luggage.*lambda");
  }

  @Test
  void anIdComesBeforeAPlainValueButNeverStandsForAPrimitive() {
    List<Integer> list = List.of(7);
    byte[] bytes =
        bytesOf(
            List.of(list, "Ann", 7), new SaveIds().put("list", list).put("s", "Ann").put("n", 7));
    assertThat(resultOf(bytes, new SaveIds().put("list", "a").put("s", "b").put("n", 8)))
        .isEqualTo(List.of("a", "b", 7));
  }

  @Test
  void twoObjectsWithOneIdAreRefused() {
    SaveIds ids = new SaveIds().putAll(Random.class, dice -> "dice", id -> DICE);
    assertThat(refusalOf(List.of(new Random(), new Random()), ids)).contains("the id 'dice'");
    assertThrows(IllegalArgumentException.class, () -> ids.put("a", 1.5).put("a", DICE));
  }

  @Test
  void anIdThatIsMissingOrNullOrThrowsMakesAMisfit() {
    byte[] bytes =
        bytesOf(List.of(DICE), new SaveIds().putAll(Random.class, d -> "d6", id -> DICE));
    for (SaveIds ids :
        List.of(
            NONE,
            new SaveIds().putAll(Random.class, d -> "", id -> null),
            new SaveIds().putAll(Random.class, d -> "", id -> Optional.<Random>empty().get()))) {
      assertThat(misfitOf(bytes, ids)).containsMatch("porter.*'d6'.*carry\\(");
    }
  }

  @Test
  void copiesKeepTheirSharingAndTheirKind() {
    Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
    recent.put("a", 1);
    recent.put("b", 2);
    Order order = new Order("pie", new Job<?>[] {null});
    SaveIds ids =
        new SaveIds().byValue(Order.class).byValue(Job[].class).byValue(LinkedHashMap.class);
    List<?> back = (List<?>) reloaded(List.of(order, order, recent), ids);
    assertThat(back.get(0)).isSameInstanceAs(back.get(1));
    assertThat(((Order) back.get(0)).side()).isInstanceOf(Job[].class);
    Map<?, ?> map = (Map<?, ?>) back.get(2);
    assertThat(map.get("a")).isEqualTo(1);
    assertThat(map.keySet()).containsExactly("b", "a").inOrder();
  }

  @Test
  void aRecordIsKnownByTheNamesOfItsComponents() {
    SaveIds record = new SaveIds().byValue(Order.class);
    SaveIds functions =
        new SaveIds()
            .byValue(Order.class, o -> List.of(o.dish()), p -> new Order((String) p.get(0), 0));
    Order pie = new Order("pie", 1);
    assertThat(resultOf(bytesOf(pie, record), functions)).isEqualTo(new Order("pie", 0));
    assertThat(misfitOf(bytesOf(pie, functions), record)).contains("now has [dish, side]");
    assertThat(misfitOf(bytesOf(pie, record), NONE)).contains("byValue");
    byte[] swapped = Bytes.replace(bytesOf(new Order("a", "b"), record), "dish,side", "side,dish");
    assertThat(resultOf(swapped, record)).isEqualTo(new Order("b", "a"));
    assertThat(misfitOf(Bytes.replace(swapped, "side,dish", "side,fish"), record)).contains("fish");
    assertThrows(IllegalArgumentException.class, () -> new SaveIds().byValue(Random.class));
  }

  @Test
  void aCycleLoadsUnlessACopyIsMadeOfItself() {
    SaveIds ids = new SaveIds().byValue(ArrayList.class).byValue(Order.class);
    List<Object> list = new ArrayList<>();
    list.add(Optional.of(list));
    Optional<?> back = (Optional<?>) reloaded(list.get(0), ids);
    assertThat(((List<?>) back.get()).get(0) == back).isTrue();
    list.set(0, new Order("loop", list));
    assertThat(refusalOf(list, ids)).contains("contains itself");
  }

  @Test
  void aComparatorIsRefused() {
    SaveIds ids = new SaveIds().byValue(TreeSet.class);
    assertThat(refusalOf(new TreeSet<String>(Comparator.reverseOrder()), ids))
        .contains("comparator");
  }

  @Test
  void noDepthOverflowsTheStack() {
    Object deep = "core";
    Throwable causes = new IOException();
    causes.setStackTrace(new StackTraceElement[0]);
    for (int i = 0; i < 100_000; i++) {
      deep = i % 3 == 0 ? List.of(deep) : i % 3 == 1 ? Set.of(deep) : new Order("layer", deep);
      causes = i < 10_000 ? new IllegalStateException("", causes) : causes;
    }
    List<?> back = (List<?>) reloaded(List.of(deep, causes), new SaveIds().byValue(Order.class));
    int depth = 0;
    for (Object layer = back.get(0); !(layer instanceof String); depth++) {
      layer = layer instanceof Order order ? order.side() : ((Iterable<?>) layer).iterator().next();
    }
    assertThat(depth).isEqualTo(100_000);
  }

  @Test
  void aKeyThatWouldTakeAgesToHashIsRefusedWhenItIsWritten() {
    List<Object> key = new ArrayList<>();
    Set<Object> set = new HashSet<>(List.of(key));
    Object doubled = "";
    for (int i = 0; i < 60; i++) {
      doubled = List.of(doubled, doubled);
    }
    key.add(doubled);
    SaveIds ids = new SaveIds().byValue(HashSet.class).byValue(ArrayList.class);
    assertThat(refusalOf(set, ids)).contains("keys");
    assertThat(bytesOf(key, ids).length).isLessThan(2000);
  }

  @Coroutine
  private static Routine<Object> roll() {
    Object both = List.of(DICE, CUP);
    return carry(Co.await(carry(both)));
  }

  @Test
  void aConstantThatARoutineNamesIsSavedAsItsField() {
    level.start(roll());
    List<?> back = (List<?>) resultOf(level.snapshot().toBytes(NONE), NONE);
    assertThat(back.get(0)).isSameInstanceAs(DICE);
    assertThat(back.get(1)).isSameInstanceAs(CUP);
    assertThat(refusalOf(DICE, NONE)).contains("Random");
  }

  @Coroutine
  private static Routine<Object> forget() {
    List<Object> junk = new ArrayList<>();
    junk.add(new Random());
    junk.add(Stream.empty());
    Co.yield();
    return Co.result("done");
  }

  @Test
  void aMadeListThatIsNeverReadAgainRefusesNothing() {
    level.start(forget());
    assertThat(resultOf(level.snapshot().toBytes(NONE), NONE)).isEqualTo("done");
  }

  @Coroutine
  private static Routine<Object> inTurn(List<Routine<Object>> steps, List<Job<Object>> jobs) {
    Co.yield();
    return Co.result(Co.await(steps.get(0)) + " " + Co.await(jobs.get(0)));
  }

  @Test
  void routinesAndJobsInsideAFixedListAreWrittenWhileNothingHasMovedOn() {
    Job<Object> ended = level.start(Co.result("ended"));
    level.start(inTurn(List.of(carry("step")), List.of(ended)));
    Snapshot snapshot = level.snapshot();
    assertThat(resultOf(snapshot.toBytes(NONE), NONE)).isEqualTo("step ended");
    scheduler.update(1);
    assertThat(assertThrows(SnapshotException.class, () -> snapshot.toBytes(NONE)))
        .hasMessageThat()
        .contains("moved on");
  }

  @Test
  void aJobOrScopeTakesAnIdOnlyOutsideTheSnapshot() {
    Job<Object> outsider = scheduler.start(carry(0));
    assertThat(refusalOf(outsider, NONE)).contains("outside the snapshot");
    assertThat(refusalOf(scheduler, NONE)).contains("outside the snapshot");
    assertThat(reloaded(outsider, new SaveIds().put("job", outsider))).isSameInstanceAs(outsider);

    Scope closed = scheduler.newScope();
    closed.close();
    Job<Object> insider = level.start(carry(List.of(level, closed)));
    byte[] bytes = level.snapshot().toBytes(new SaveIds().put("level", level).put("job", insider));
    Job<?> job = scheduler.restore(Snapshot.fromBytes(bytes, NONE)).jobs().get(0);
    scheduler.update(1);
    assertThat(((List<?>) job.result()).get(0)).isSameInstanceAs(job.scope());
    assertThat(((Scope) ((List<?>) job.result()).get(1)).isClosed()).isTrue();
  }

  @Coroutine
  private static Routine<Object> errand(int stage, Object luggage) {
    Object both = Co.await(Routine.all(carry("light"), carry(luggage)));
    return Co.result(stage + " " + both);
  }

  @Test
  void theRoutinesOfAMisfitRunThroughItsPart() {
    level.start(errand(2, DICE));
    byte[] bytes = level.snapshot().toBytes(new SaveIds().put("dice", DICE));
    List<SavedRoutine> chain = Snapshot.fromBytes(bytes, NONE).misfits().get(0).routines();
    assertThat(chain.stream().map(each -> each.method() + each.variables()).toList())
        .containsExactly("SaveBytesTest.errand{stage=2}", "SaveBytesTest.carry{luggage=null}")
        .inOrder();
  }

  @Test
  void aSnapshotThatHasBeenReadCanBeWrittenAgainInAnyWay() throws Exception {
    level.start(errand(2, List.of(1)));
    Snapshot read = Snapshot.fromBytes(level.snapshot().toBytes(NONE), NONE);
    Snapshot deserialised = Serialisers.KRYO.copy(Serialisers.JAVA.copy(read));
    assertThat(resultOf(deserialised.toBytes(NONE), NONE)).isEqualTo("2 [light, [1]]");
  }

  @Test
  void theBytesNameNoClassOfTheRuntime() {
    StoredSiege siege = StoredSiege.begin(scheduler);
    String text = new String(siege.snapshot.toBytes(siege.ids()), ISO_8859_1);
    // The outlines have the types of the user's variables, as the source does.
    assertThat(text).doesNotContainMatch("dev\\.coyield\\.(engine|snapshot|spi|Inner|Waits)");
  }
}
