import static support.Script.*;

import dev.coyield.*;
import java.io.*;
import java.util.*;
import java.util.function.*;
import module java.base;

/** Unnamed variables, module imports and statements before super(). */
public class NewestSyntax {
  record Point(int x, int y) {}
  class Part { Part(int size) { say(size); } }

  @Coroutine
  Routine<Void> work() {
    var _ = Co.await(later(1));
    int _ = Co.await(later(2)), _ = say(3);
    for (var _ : List.of(1, 2)) Co.yield();
    try (var _ = (AutoCloseable) () -> say("closed"); var _ = Co.await(later((AutoCloseable) null))) {
      Co.yield();
      throw new TimeoutException();
    } catch (Exception _) {
      Co.yield();
    }
    Object value = new Point(1, 2);
    if (value instanceof Point(int x, _)) say(x + Co.await(later(1)));
    switch (value) {
      case String _, Integer _ -> Co.yield();
      case Point(var _, int y) when Co.await(later(y)) > 1 -> say(y);
      default -> {}
    }
    IntBinaryOperator first = (a, _) -> a;
    class Sized extends Part { Sized(int size) { int doubled = size * 2; super(doubled); } }
    Co.yield();
    new Sized(first.applyAsInt(1, 2));
    return Co.done();
  }

  public static Routine<?> run() { return new NewestSyntax().work(); }
}
