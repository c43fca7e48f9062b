import static support.Script.*;

import dev.coyield.*;
import java.util.*;

/** A saved value keeps all of its type, so each call reaches the same overload as in plain Java. */
public class ExactTypes {
  static String kind(Object any) { return "object"; }
  static String kind(String text) { return "string"; }
  static String kind(Number number) { return "number"; }

  @Coroutine
  static Routine<Void> membersOfLocalClasses() {
    class Bag<T> {
      T item;
      class Pocket {
        T take() { return item; }
        class Seam<U> { U thread; T hidden() { return item; } }
      }
    }
    class Purse extends Bag<Integer> {}
    Bag<String>.Pocket pocket = new Bag<String>().new Pocket();
    var seam = pocket.new Seam<Long>();
    var inherited = new Purse().new Pocket();
    List<Bag<? extends Number>.Pocket> pockets = List.of(inherited);
    Co.yield();
    say(kind(pocket.take()) + kind(seam.thread) + kind(seam.hidden()) + kind(inherited.take()));
    for (var each : pockets) say(kind(Co.await(later(each)).take()));
    say(kind((pockets.isEmpty() ? null : Co.await(later(pocket))).take()));
    return Co.done();
  }

  @Coroutine
  static <T extends Number> Routine<Void> hiddenTypeParameter(List<T> numbers) {
    class T {}
    var first = numbers.get(0);
    T local = new T();
    Co.yield();
    say(kind(first) + kind(local) + kind(Co.await(later(first))));
    return Co.done();
  }

  @Coroutine
  public static Routine<?> run() {
    Co.yield(membersOfLocalClasses());
    return hiddenTypeParameter(List.of(1));
  }
}
