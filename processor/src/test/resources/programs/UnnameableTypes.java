import static support.Script.*;

import dev.coyield.*;
import java.io.*;
import java.util.*;

/** Values whose types no field can name, held across suspensions. */
public class UnnameableTypes {
  interface Coded { int code(); }
  static class Low extends RuntimeException implements Coded { private static final long serialVersionUID = 1; public int code() { return 1; } }
  static class High extends RuntimeException implements Coded { private static final long serialVersionUID = 1; public int code() { return 2; } }
  record Pair<A, B>(A first, B second) {}
  static class Box<T> { T item; Pair<T, T> twice() { return new Pair<>(item, item); } List<T> list() { return new ArrayList<>(List.of(item)); } }

  static <T> String same(Pair<T, T> pair, int n) { return pair + " " + n; }
  static <T extends Serializable & Comparable<?>> String both(T value, int n) { return value + ":" + n; }

  @Coroutine
  public static Routine<?> run() {
    var point = new Object() { int x = 1; int plus(int n) { return x += n; } };
    var alias = point;
    point.x += Co.await(later(2));
    alias = Co.await(later(point));
    say(alias.plus(Co.await(later(3))) + " " + Co.await(later(point)).x);
    for (var each : List.of(point, alias)) {
      Co.yield();
      say(each.x);
    }
    var mixed = List.of(1, "two", 3.0);
    for (var each : mixed) say(both(each, Co.await(later(4))));
    var either = point.x > 0 ? Co.await(later(1)) : "none";
    Co.yield();
    say(both(either, 5));
    try {
      Co.yield();
      throw point.x > 0 ? new Low() : new High();
    } catch (Low | High e) {
      Co.yield();
      say(e.code());
    }
    Box<String> strings = new Box<>();
    strings.item = "s";
    Box<?> unknown = strings;
    say(same(unknown.twice(), Co.await(later(6))));
    unknown.list().add(Co.await(later(0)), null);
    Comparator<? super String> order = Comparator.naturalOrder();
    say(order.compare(Objects.requireNonNull("a"), Co.await(later("b"))));
    Enum<?> state = Thread.State.NEW;
    say(state.getDeclaringClass().cast(Co.await(later(state))).name());
    try (var resource = new AutoCloseable() { int uses; public void close() { say("closed " + uses); } }) {
      resource.uses += Co.await(later(1));
    }
    return Co.result(null);
  }
}
