package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A suspended machine holds only what is still in scope. */
final class ScopeClearingTest {
  private record Load(String name) {}

  @Coroutine
  static Iterator<String> scopes() {
    Load whole = new Load("whole");
    {
      Load block = new Load("block");
      Co.yield("in block");
      assertThat(block).isNotNull();
    }
    Co.yield("after block");
    while (true) {
      Load loop = new Load("loop");
      Co.yield("in loop");
      if (!loop.equals(whole)) {
        break;
      }
    }
    Co.yield("after break");
    try {
      Load attempt = new Load("try");
      Co.yield("in try");
      throw new IllegalStateException(attempt.name());
    } catch (IllegalStateException e) {
      Co.yield("in catch");
    }
    for (int i = 0; i < 2; i++) {
      Co.yield("round " + i);
      Load round = new Load("round");
      Co.yield("in round");
      if (!round.equals(whole)) {
        continue;
      }
      Co.yield("never");
    }
    return Co.done();
  }

  @Test
  void fieldsAreClearedOnEveryWayOutOfAScope() throws IllegalAccessException {
    List<String> held = new ArrayList<>();
    Iterator<String> machine = scopes();
    while (machine.hasNext()) {
      held.add(machine.next() + loadsIn(machine));
    }
    assertThat(held)
        .containsExactly(
            "in block[block, whole]",
            "after block[whole]",
            "in loop[loop, whole]",
            "after break[whole]",
            "in try[try, whole]",
            "in catch[whole]",
            "round 0[whole]",
            "in round[round, whole]",
            "round 1[whole]",
            "in round[round, whole]")
        .inOrder();
    assertThat(loadsIn(machine)).isEmpty();
  }

  private static List<String> loadsIn(Object machine) throws IllegalAccessException {
    List<String> names = new ArrayList<>();
    for (Field field : machine.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      if (field.get(machine) instanceof Load load) {
        names.add(load.name());
      }
    }
    return names.stream().sorted().toList();
  }
}
