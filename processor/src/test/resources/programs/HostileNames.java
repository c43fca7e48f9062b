import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.Map.Entry;

/** Names that hide what generated code would like to use. */
public class HostileNames {
  static class Override {}
  static class Throwable { int size = 1; }
  static class OfInt { int size = 2; }
  interface View { int size(); }
  static class Origin { int size = 3; }
  private int hidden = 4;

  static int done() { return 5; }
  int awaited() { return 6; }

  @Coroutine
  static Routine<Integer> twin(HostileNames self) { Co.yield(); return Co.result(7); }

  @Coroutine
  Routine<Integer> twin() { Co.yield(); return Co.result(8); }

  @Coroutine
  <Routine2, V> Routine<Void> resume(int at, String self, V keep) {
    int HostileNames = 1, java = 2, dev = 3, support = 4, view = 5, failure = 6, Origins = 7;
    Throwable thrown = new Throwable();
    OfInt selector = new OfInt();
    View loop = () -> hidden;
    Origin origin = new Origin();
    Entry<String, Integer> entry = Map.entry("k", 1);
    class Objects { int size = 9; }
    class Script { int size = 10; }
    try {
      loop: for (int step : List.of(1, 2)) {
        Co.yield();
        if (step == 2) break loop;
      }
    } finally {
      Co.yield();
    }
    say(at + self + keep + HostileNames + java + dev + support + view + failure + Origins + thrown.size);
    say(selector.size + loop.size() + origin.size + done() + awaited() + new Objects().size + new Script().size);
    say(new HashMap<String, Integer>() { int self2 = 1; Entry<String, Integer> first() { return entry; } }.first());
    say(Co.await(twin()) + Co.await(twin(this)) + Co.await(routine(1)) + Co.await(new Moods().mood()));
    return Co.done();
  }

  @Coroutine
  static <T> Routine<T> routine(T value) {
    class Holder { T held = value; }
    Co.yield();
    return Co.result(new Holder().held);
  }

  private static class Moods extends Thread {
    private int Steps = 11;

    @Coroutine
    Routine<String> mood() {
      int java = 13;
      Co.yield();
      return Co.result(State.NEW.name() + java + Steps);
    }
  }

  public static Routine<?> run() { return new HostileNames().resume(1, "s", 'k'); }
}
