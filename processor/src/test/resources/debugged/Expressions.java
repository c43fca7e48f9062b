package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Expressions {
  private int base = 2;

  static int sum(int a, int b, int c) {
    return a + b + c;
  }

  @Coroutine
  Routine<Void> run(int seed) {
    int first = sum(base,
        Co.await(later(1)),
        seed);
    int second = sum(
        seed,
        Co.await(later(first)),
        Co.await(later(base)));
    String text = new StringBuilder()
        .append(second)
        .append(Co.await(later(3)))
        .toString();
    Co.yield(
        (Object) null);
    int unsaved = first
        + second;
    log(
        text + unsaved);
    var list = new ArrayList<>(List.of(1, "a"));
    int late;
    Co.yield();
    late = list.size();
    {
      String twice = "s";
      Co.yield();
      log(twice + late);
    }
    {
      double twice = 1.5;
      Co.yield();
      log(twice);
    }
    {
      String twice = "t";
      log(twice);
    }
    {
      String twice = "u";
      Co.yield();
      log(twice);
    }
    log("""
        a text
        block
        """.strip());
    seed++;
    Co.yield();
    base += Co.await(later(seed));
    int a = 1, b = Co.await(later(2)), c = 3;
    log(a + b + c);
    synchronized (this) {
      log(base);
    }
    return Co.result(null);
  }

  public static Routine<?> start() {
    return new Expressions().run(5);
  }
}
