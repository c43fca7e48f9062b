package game;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** The comment on each public method says what its first point knows of the variable {@code it}. */
@Saveable
public class Made {
  static Object shown;
  static int dice;

  static void show(Object value) {
    shown = value;
  }

  @Coroutine
  private static Routine<Void> keeps(List<String> list, int depth) {
    if (depth > 0) Co.yield(keeps(list, depth - 1));
    list.add("x");
    Co.yield();
    return Co.done();
  }

  @Coroutine
  static Routine<Void> leaksInTheEnd(List<String> list, int depth) {
    Co.yield();
    Co.yield(depth > 0 ? leaksInTheEnd(list, depth - 1) : leaks(List.of(), list));
    return Co.done();
  }

  @Coroutine
  static Routine<Void> leaks(Object... all) {
    for (Object each : all) show(each);
    Co.yield();
    return Co.done();
  }

  @Coroutine
  Routine<Void> overridable(List<String> list) {
    Co.yield();
    return Co.done();
  }

  // it: kept
  @Coroutine
  public static Routine<Void> usedInPlace() {
    List<String> it = dice > 0 ? new LinkedList<>() : new ArrayList<>();
    it.add("a" + it);
    Collections.sort(it);
    show(List.copyOf(it));
    show(String.join(",", it));
    show(new HashSet<>(it));
    new HashSet<String>().addAll(it.subList(0, 1));
    Co.yield(Wait.whilst(it::isEmpty));
    show(it);
    return Co.done();
  }

  // it: kept, spare
  @Coroutine
  public static Routine<Void> onlyItsLambdaReadsIt() {
    int[] it = {0};
    Co.yield(Wait.until(() -> ++it[0] > 5));
    return Co.done();
  }

  // it: kept, spare
  @Coroutine
  public static Routine<Void> passedToARecursiveCoroutine() {
    List<String> it = new ArrayList<>();
    Co.yield(keeps(it, 2));
    return Co.done();
  }

  // it: kept
  @Coroutine
  public static Routine<Void> givenAwayOnOtherPaths() {
    StringBuilder it = null;
    it = new StringBuilder();
    if (dice > 1) {
      show(it);
      return Co.done();
    }
    if (dice > 0) show(it);
    else Co.yield();
    show(it);
    return Co.done();
  }

  // it: kept
  @Coroutine
  public static Routine<Void> newInEachRound() {
    while (true) {
      Signal<String> it = new Signal<>();
      Co.yield();
      show(it);
    }
  }

  // it: kept, depth 2
  @Coroutine
  public static Routine<Void> grid() {
    int[][] it = new int[3][3];
    it[0] = new int[4];
    show(it[0][0]);
    Co.yield();
    show(it);
    return Co.done();
  }

  // it: kept
  @Coroutine
  public static Routine<Void> gridWithSomebodysRow() {
    int[][] it = new int[3][3];
    it[0] = (int[]) null;
    Co.yield();
    it[1] = (int[]) shown;
    return Co.done();
  }

  // it: kept
  @Coroutine
  public static Routine<Void> listener() {
    Channel<Object> it = new Signal<>().listen();
    Co.yield();
    it.close();
    return Co.done();
  }

  // it: given away, depth 2
  @Coroutine
  public static Routine<Void> rowIsShown() {
    int[][] it = {{1}, {2}};
    for (int[] row : it) show(row);
    Co.yield();
    show(it);
    return Co.done();
  }

  // it: given away
  @Coroutine
  public static Routine<Void> shownInAnEarlierRound() {
    List<String> it = new ArrayList<>();
    while (true) {
      Co.yield();
      show(it);
    }
  }

  // it: given away
  @Coroutine
  public static Routine<Void> shownBeforeAFinally() {
    List<String> it = new ArrayList<>();
    try {
      show(it);
      return Co.done();
    } finally {
      Co.yield();
      it.clear();
    }
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> storedThroughAnotherLocal() {
    List<String> it = new ArrayList<>();
    Object other = dice > 0 ? null : Objects.requireNonNull(it);
    if (other instanceof List<?> list) shown = list;
    Co.yield();
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> storedInAnArray() {
    List<String> it = new ArrayList<>();
    Object[] box = {it};
    Co.yield();
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> offered() {
    List<String> it = new ArrayList<>();
    new Channel<Object>().offer(it);
    Co.yield();
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> itsViewIsShown() {
    Map<String, String> it = new TreeMap<>();
    show(Collections.unmodifiableSet(it.keySet()));
    Co.yield();
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> itsLambdaIsShown() {
    StringBuilder it = new StringBuilder();
    Runnable action = () -> it.append('x');
    show(action);
    Co.yield();
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> aLambdaShowsIt() {
    StringBuilder it = new StringBuilder();
    Co.yield(Wait.until(() -> { show(it.append('x')); return false; }));
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> passedToACoroutineThatLeaksIt() {
    List<String> it = new ArrayList<>();
    Co.yield(leaksInTheEnd(it, 2));
    return Co.done();
  }

  // it: given away, spare
  @Coroutine
  public static Routine<Void> passedToAnOverridableCoroutine() {
    List<String> it = new ArrayList<>();
    Co.yield(new Made().overridable(it));
    return Co.done();
  }

  // it: not made
  @Coroutine
  public static Routine<Void> sometimesSomebodyElses() {
    List<String> it = new ArrayList<>();
    Co.yield();
    if (dice > 0) it = List.of();
    show(it);
    return Co.done();
  }

  // it: not made
  @Coroutine
  public static Routine<Void> ofAnotherClass() {
    Queue<String> it = new PriorityQueue<>();
    Co.yield();
    show(it);
    return Co.done();
  }
}
