package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

// Its methods are found by name.
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class ByNameTest {
  interface Greeter {
    default Routine<String> greet() {
      return Co.result("default");
    }
  }

  static class Base {
    @Coroutine
    private Routine<String> hidden(long number) {
      return Co.result("hidden " + number);
    }

    Routine<String> who() {
      return Co.result("base");
    }
  }

  static class Actor extends Base implements Greeter {
    @Override
    Routine<String> who() {
      return Co.result("actor");
    }

    static Routine<String> pick(Object value) {
      return Co.result("object");
    }

    static Routine<String> pick(String value) {
      return Co.result("string");
    }

    static Routine<String> pick(int first, int... rest) {
      return Co.result(first + Arrays.toString(rest));
    }
  }

  private static Object call(Object target, String name, Object... args) {
    return new Scheduler().start(Routine.byName(target, name, args)).result();
  }

  @Test
  void findsPrivateInheritedAndDefaultMethods() {
    assertThat(call(new Actor(), "hidden", 3)).isEqualTo("hidden 3");
    assertThat(call(new Actor(), "who")).isEqualTo("actor");
    assertThat(call(new Actor(), "greet")).isEqualTo("default");
  }

  @Test
  void picksTheMostSpecificOverload() {
    assertThat(call(new Actor(), "pick", "text")).isEqualTo("string");
    assertThat(call(Actor.class, "pick", (Object) null)).isEqualTo("string");
    assertThat(call(Actor.class, "pick", 1.5)).isEqualTo("object");
    assertThat(call(Actor.class, "pick", 1, 2, 3)).isEqualTo("1[2, 3]");
  }

  @Test
  void aMissListsWhatThereIs() {
    var miss = assertThrows(IllegalArgumentException.class, () -> call(new Base(), "hidden", 1.5));
    assertThat(miss).hasMessageThat().contains("no method hidden(Double)");
    assertThat(miss).hasMessageThat().contains("It has: hidden(long), who().");
  }
}
