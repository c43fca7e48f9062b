import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Local classes that capture, extend each other and fill fields of the machine. */
public class LocalClassesAcrossSuspensions {
  private int calls;

  @Coroutine
  <T> Routine<Void> work(T seed) {
    List<Object> all = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      int base = Co.await(later(round * 10));
      final int step = 3;
      class Counter<U> {
        int count = base;
        class Part { int twice() { return 2 * count; } }
        Counter<U> next(int by) { count += by + step; calls++; return this; }
        @Override public String toString() { return seed + ":" + count; }
      }
      Counter<T> counter = new Counter<>();
      Co.yield();
      String suffix = "/" + round;
      class Named extends Counter<String> { @Override public String toString() { return super.toString() + suffix; } }
      record Entry(int number) { static int size() { return 3; } }
      enum Side { LEFT, RIGHT }
      Map<Side, List<Entry>> entries = new TreeMap<>();
      Counter<T>.Part part = counter.new Part();
      for (Side side : Side.values()) {
        switch (side) {
          case LEFT -> entries.put(side, List.of(new Entry(Co.await(later(1)))));
          case RIGHT -> { Co.yield(); counter = new Counter<T>().next(Co.await(later(Entry.size()))); }
        }
      }
      Supplier<Named> make = Named::new;
      Object found = make.get().next(Co.await(later(1)));
      if (found instanceof Named named && Co.await(later(true))) all.add(named);
      Entry chosen = round == 0 ? Co.await(later(new Entry(7))) : entries.get(Side.LEFT).get(0);
      all.add(counter);
      say(entries + " " + part.twice() + chosen + Named.class.getSimpleName());
    }
    say(all + " " + calls);
    return Co.done();
  }

  public static Routine<?> run() { return new LocalClassesAcrossSuspensions().work("seed"); }
}
