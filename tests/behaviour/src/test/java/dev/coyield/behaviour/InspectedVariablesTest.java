package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.RoutineInfo;
import dev.coyield.Saveable;
import dev.coyield.Wait;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Which variables {@code inspect} shows at each point: those that will still be read. */
class InspectedVariablesTest extends Stage {
  private static void use(@SuppressWarnings("unused") Object... values) {}

  /** Runs the routine, and checks the innermost routine's variables before each frame. */
  private void expectAtEachPoint(Routine<?> routine, String... expected) {
    Job<?> job = scheduler.start(routine);
    List<String> seen = new ArrayList<>();
    while (!job.isDone()) {
      List<RoutineInfo> chain = scheduler.inspect().jobs().get(0).routines();
      seen.add(new TreeMap<>(chain.get(chain.size() - 1).variables()).toString());
      frames(1);
    }
    assertThat(seen).containsExactlyElementsIn(expected).inOrder();
  }

  @Override
  public String toString() {
    return "me";
  }

  @Coroutine
  Routine<Void> straight(int laps, String unused) {
    Co.yield();
    long far = 400L * laps;
    char mark = 'a';
    Co.yield();
    use(far, mark);
    mark = 'b';
    Co.yield();
    far = 1;
    use(far, mark);
    Co.yield();
    return Co.done();
  }

  @Test
  void aVariableShowsUntilItsLastReadAndThisAlways() {
    expectAtEachPoint(
        straight(3, "never read"),
        "{laps=3, this=me}",
        "{far=1200, mark=a, this=me}",
        "{mark=b, this=me}",
        "{this=me}");
  }

  @Coroutine
  @SuppressWarnings("AssignmentExpression") // The linker has to find the point behind it.
  static Routine<Void> loops(List<String> towns, double toll) {
    int paid = 0;
    for (String town : towns) {
      Co.yield();
      use(town, toll);
      Co.yield(Wait.frames(paid = 1 + paid / 9));
      paid++;
    }
    return Co.done();
  }

  @Test
  void aLoopKeepsWhatItsNextRoundReadsAndHidesItsIterator() {
    expectAtEachPoint(
        loops(List.of("Ash", "Elm"), 0.5),
        "{paid=0, toll=0.5, town=Ash}",
        "{paid=1, toll=0.5}",
        "{paid=2, toll=0.5, town=Elm}",
        "{paid=1, toll=0.5}");
  }

  @Coroutine
  @SuppressWarnings("try")
  static Routine<Void> handlers(String farewell) {
    String reply;
    try (StringReader ignored = null) {
      Co.yield();
      reply = String.valueOf(raise("trouble"));
    } catch (Exception e) {
      reply = "no";
      Co.yield();
      reply += " " + e.getMessage();
    } finally {
      Co.yield();
      use(farewell);
    }
    use(reply);
    return Co.done();
  }

  @Test
  void handlersCountAndAVariableWithoutAValueDoesNot() {
    expectAtEachPoint(
        handlers("bye"),
        "{farewell=bye, ignored=null}",
        "{e=java.io.IOException: trouble, farewell=bye, reply=no}",
        "{farewell=bye, reply=no trouble}");
  }

  @Coroutine
  static Routine<Void> closures(String captured, Object visitor) {
    record Spot(int x) {}
    Spot spot = new Spot(4);
    var note =
        new Object() {
          @Override
          public String toString() {
            return "a note";
          }
        };
    Co.yield();
    use(spot);
    Co.yield();
    use(note);
    if (visitor instanceof Integer age && Co.await(Routine.tween(0, share -> {})) == null) {
      use((Runnable) () -> use(captured, age));
    }
    Co.yield();
    return Co.done();
  }

  @Test
  void capturesBindingsAndLocalTypesHaveTheUsersNames() {
    expectAtEachPoint(
        closures("kept", 30),
        "{captured=kept, note=a note, spot=Spot[x=4], visitor=30}",
        "{captured=kept, note=a note, visitor=30}",
        "{age=30, captured=kept}",
        "{}");
  }

  @Coroutine
  static Routine<Void> namesakes(int arm, String left, String right) {
    switch (arm) {
      case 0 -> {
        String item = left;
        Co.yield();
        use(item);
      }
      default -> {
        int item = 5;
        Co.yield();
        use(item, right);
      }
    }
    return Co.done();
  }

  @Test
  void onlyTheArmThatWasTakenCounts() {
    expectAtEachPoint(namesakes(0, "l", "r"), "{item=l}");
    expectAtEachPoint(namesakes(1, "l", "r"), "{item=5, right=r}");
  }

  @Saveable
  @Coroutine
  static Routine<Void> operands(int base, String label) {
    use(base + 1, Co.await(Routine.tween(0, share -> use(label))), label);
    return Co.done();
  }

  @Test
  void anOperandThatWaitsIsTheCompilers() {
    expectAtEachPoint(operands(1, "sum"), "{label=sum}");
  }

  @Test
  void aBlockShowsItsCapturesAndHasTheNameOfTheMethodAroundIt() {
    String early = String.valueOf(1);
    String late = String.valueOf(2);
    Supplier<Routine<Void>> block =
        () ->
            Co.routine(
                () -> {
                  Co.yield();
                  int own = early.length();
                  Co.yield();
                  use(own, late, this);
                });
    expectAtEachPoint(block.get(), "{early=1, late=2, this=me}", "{late=2, own=1, this=me}");
    scheduler.start(block.get());
    assertThat(scheduler.inspect().jobs().get(0).routines().get(0).method())
        .isEqualTo("InspectedVariablesTest.aBlockShowsItsCapturesAndHasTheNameOfTheMethodAroundIt");
  }

  @Coroutine
  static Iterator<Wait> steps(int count) {
    for (int i = 0; i < count; i++) {
      Co.yield(Wait.frames(1));
    }
    return Co.done();
  }

  @Test
  void aGeneratorThatRunsAsARoutineShowsItsOwn() {
    expectAtEachPoint(Routine.of(steps(2)), "{count=2, i=0}", "{count=2, i=1}");
  }
}
