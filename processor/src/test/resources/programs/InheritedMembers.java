import static support.Script.*;

import dev.coyield.*;
import java.util.*;

/** Members that the body never names, but needs or must not run into. */
public class InheritedMembers {
  static class Tap { public void close() { say("tap closed"); } }
  static class Hose extends Tap implements AutoCloseable {}
  interface Quiet extends AutoCloseable { @Override void close(); }
  static class Valve extends Tap implements Quiet {}
  static class Shelf { public Iterator<String> iterator() { return List.of("a", "b").iterator(); } }
  static class Library extends Shelf implements Iterable<String> {}
  static class Sized { public int size() { return 3; } }
  interface Measured { int size(); }
  static class Crate extends Sized implements Measured {}
  private static class Box extends Sized implements Measured {}

  static class Widget {
    static class View {}
    static class Origins {}
    static class T {}
    int self = -1;
    int selfCopy = -2;
    int countCopy = -3;
    void view() {}
    void superOf() {}
    void outerOfInner() {}
    String draw() { return ""; }
  }

  private static class Secret { int value = 4; }

  private int frames = 2;

  static Hose hose() { return new Hose(); }
  static Valve valve() { return new Valve(); }
  static Library library() { return new Library(); }
  static Crate crate() { return new Crate(); }

  class Inner {
    @Coroutine
    Routine<Void> draw(int count) {
      Co.yield();
      Widget widget = new Widget() {
        @Override
        String draw() { return ++frames + " " + count + " " + new Secret().value + Inner.super.equals(null); }
      };
      Co.yield();
      say(widget.draw());
      return Co.done();
    }
  }

  interface Copies {
    @Coroutine
    static Routine<String> clone() { return Co.result(Co.await(later("cloned"))); }
  }

  @Coroutine
  public static Routine<?> run() {
    try (var hose = hose(); var valve = valve()) {
      Co.yield();
      say(Objects.isNull(hose) || Objects.isNull(valve));
    }
    for (var title : library()) say(title + Co.await(later(1)));
    say(crate() != null && new Box() != Co.await(later(null)));
    say(Co.await(Copies.clone()));
    return new InheritedMembers().new Inner().draw(1);
  }
}
