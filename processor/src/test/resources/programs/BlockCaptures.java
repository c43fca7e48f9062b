import static support.Script.later;
import static support.Script.say;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** A block gets each variable that a lambda would, whatever their order, types and names. */
public class BlockCaptures<E extends CharSequence> {
  static final boolean DEBUG = false;
  private E word;
  Integer boxed = 1;

  Routine<String> swapped(String first, String second, int low, int high, long wide, double half) {
    final int constant = 2;
    final String label = "two";
    return Co.routine(() -> {
      say(half + " " + second + high);
      switch (Co.await(later(2))) {
        case constant -> say(label);
        default -> say("other");
      }
      return wide + first + low + word;
    });
  }

  Routine<Void> deadUses(String used, String unused, long neither) {
    return Co.routine(() -> {
      if (DEBUG) {
        say(unused + neither + word);
      }
      Co.yield(Co.routine(() -> {
        if (DEBUG) {
          say(word);
        }
        say(Co.await(later(used)));
      }));
    });
  }

  <T extends Comparable<T>> Routine<T> generic(List<? extends T> all, E other) {
    var first = all.get(0);
    var mixed = all.isEmpty() ? "none" : Integer.valueOf(7);
    var several = List.of(1, "two");
    return Co.routine(() -> {
      T best = first;
      for (T each : all) {
        best = Co.await(Co.routine(() -> Co.await(later(each)))).compareTo(best) > 0 ? each : best;
      }
      say(mixed.describeConstable().isPresent() + " " + several.get(1) + other.length());
      return best;
    });
  }

  List<Routine<?>> everyKindOfVariable(Object find) throws Exception {
    List<Routine<?>> all = new ArrayList<>();
    try (AutoCloseable resource = () -> say("closed")) {
      all.add(Co.routine(() -> say(Co.await(later(resource != null)))));
      Integer.parseInt("x");
    } catch (NumberFormatException | ArithmeticException failure) {
      all.add(Co.routine(() -> say(Co.await(later(failure.getClass())))));
    } finally {
      all.add(Co.routine(() -> say(Co.await(later("finally " + find)))));
    }
    if (find instanceof String gem && gem.length() > 1) {
      all.add(Co.routine((() -> say(Co.await(later(gem))))));
    }
    List<? extends Number> numbers = List.of(1, 2.5);
    numbers.forEach(number -> all.add(Co.routine(() -> say(Co.await(later(number)).intValue()))));
    String List = "a name that hides a class";
    all.add(Co.routine(() -> say(Co.await(later(java.util.List.of(List))))));
    all.add(Co.routine(() -> boxed += Co.await(later(5))));
    all.add(Co.routine(() -> Co.await(later(find)) instanceof String text ? say(text) : "no"));
    Routine<Byte> narrowed = Co.<Byte>routine(() -> {
      Co.yield();
      return 3;
    });
    all.add(narrowed);
    if (DEBUG) {
      all.add(Co.routine(() -> say(Co.await(later(find)))));
    }
    return all;
  }

  static Routine<?> declaredAgain(String name) {
    return new Object() {
      Routine<?> make(int count) {
        return Co.routine(() -> {
          say(Co.await(later(name)));
          String name = "inner " + count;
          return Co.await(later(name));
        });
      }
    }.make(4);
  }

  sealed interface Answer {}
  record Yes() implements Answer {}
  record No() implements Answer {}

  static Routine<?> amongTypeArguments() {
    var answers = List.of(new Yes(), new No());
    return Co.routine(() -> {
      for (Answer answer : answers) say(Co.await(later(answer)));
    });
  }

  /** The first bound decides the erasure. */
  @Coroutine
  static <V extends Object & Comparable<? super V>> Routine<V> larger(V one, V other) {
    return Co.routine(() -> Co.await(later(one)).compareTo(other) > 0 ? one : other);
  }

  @Coroutine
  public static Routine<Object> run() throws Exception {
    Co.yield(amongTypeArguments());
    say(Co.await(larger("a", "b")));
    BlockCaptures<String> owner = new BlockCaptures<>();
    Routine<String> swapped = owner.swapped("first", "second", 1, 2, 1L << 40, 0.5);
    owner.word = "set later";
    say(Co.await(swapped));
    Co.yield(owner.deadUses("used", "unused", 3));
    say(Co.await(owner.generic(List.of(3, 9, 4), "four")));
    for (Routine<?> each : owner.everyKindOfVariable("ruby")) {
      say(Co.await(each));
    }
    say(Co.await(declaredAgain("outer")));
    return Co.result(owner.boxed);
  }
}
