import static support.Script.*;

import dev.coyield.*;
import java.io.*;
import java.util.*;
import java.lang.invoke.*;

/** Statements and expressions in shapes that a rewriter easily gets wrong. */
public class AwkwardStatements {
  static class Bag implements Iterable<Integer> {
    private static class Walk implements Iterator<Integer> { int n; public boolean hasNext() { return say(n < 2); } public Integer next() { return n++; } }
    @Override public Walk iterator() { return new Walk(); }
  }
  static class Door implements AutoCloseable { @Override public void close() throws IOException { say("closed"); throw new IOException("stuck"); } }
  static final Door SHARED = new Door();
  final Door door = new Door();

  @Coroutine
  <I extends Iterable<? extends N>, N extends Integer> Routine<Void> bounded(I numbers, N first) {
    for (long number : numbers) say(number + first + Co.await(later(first)));
    switch ((Integer) first) { case 1 -> Co.yield(); default -> say("other"); }
    return Co.done();
  }

  @Coroutine
  @SuppressWarnings("try")
  Routine<Void> work() throws Throwable {
    for (double each : new Bag()) Co.yield();
    for (Object each : Co.await(later(true)) ? List.of(1) : Set.of("x")) say(Co.await(later(each)));
    for (char[] row : new char[][] {{'a'}, {Co.await(later('b'))}}) for (int c : row) say(Co.await(later(c)));
    a: b: for (int i = 0, j = Co.await(later(3)); i < j; i++, Co.yield(), j--) { if (i == 0) continue b; break a; }
    c: if (Co.await(later(true))) break c; else say("no");
    d: switch (Co.await(later(1))) { case 1: for (;;) break d; }
    e: try { Co.yield(); break e; } finally { say("left"); }
    f: Co.yield();
    if (true) if (Co.await(later(false))) say("inner"); else say("dangling");
    if (false) { Co.yield(); }
    while (Co.await(later(false)));
    int x, y = (x = Co.await(later(2))) + x, z = y + (x = 1) + Co.await(later(x));
    say(x + " " + y + " " + z);
    try (SHARED; this.door) {
      say("open");
    } catch (IOException failure) {
      Co.yield();
      say(failure.getSuppressed().length);
    }
    Reader reader = new StringReader("r");
    Co.yield();
    try (reader; door) {
      say(reader.read());
    } catch (IOException failure) {
      say(failure.getMessage());
    }
    MethodHandle concat = MethodHandles.lookup().findVirtual(String.class, "concat", MethodType.methodType(String.class, String.class));
    say((String) concat.invokeExact(say("p"), Co.await(later("q"))));
    say((Co.await(later((Object) "s")) instanceof String s && !s.isEmpty()) | !(Co.await(later(1)) > 0 ^ true));
    say(- -Co.await(later(1)) - -Co.await(later(2)) + +Co.await(later(3)) + ~Co.await(later(4)));
    say(Co.await(Co.await(later(later(new int[Co.await(later(2))][]))))[1]);
    Integer boxed = 1000, same = boxed;
    say(same == (Co.await(later(true)) ? boxed : null));
    Co.await(later(new StringBuilder())).append(1);
    Co.await(bounded(List.of(1), 1));
    return Co.done();
  }

  public static Routine<?> run() throws Throwable { return new AwkwardStatements().work(); }
}
