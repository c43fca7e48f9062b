import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Classes inside classes inside a coroutine, which find members at every level. */
public class NestedClosures<K> {
  private int level = 1;
  private static class Stack<E> extends ArrayList<E> {
    private static final long serialVersionUID = 1;
    private class Cursor { int at; E next() { return get(at++); } }
    Cursor cursor() { return new Cursor(); }
  }
  static class Parent { private int own = 2; int level() { return 3; } private int hidden() { return 4; } }
  class Sibling { private int value = 5; }

  int level() { return 6; }
  private int hidden() { return 7; }

  @Coroutine
  <E extends Comparable<? super E>> Routine<Void> work(E item, K key) {
    Stack<E> stack = new Stack<>();
    stack.add(Co.await(later(item)));
    Stack<E>.Cursor cursor = stack.cursor();
    int base = Co.await(later(100));
    Parent child = new Parent() {
      final Sibling sibling = new Sibling();
      int initial = base;
      { initial += level; }
      @Override int level() {
        class Deep implements IntSupplier {
          @Override public int getAsInt() { return base + level + initial + sibling.value + NestedClosures.this.level() + hidden(); }
        }
        IntSupplier lambda = () -> super.level() + super.own + super.hidden() + new Deep().getAsInt() + this.initial;
        return lambda.getAsInt();
      }
    };
    interface Visitor<R> { R visit(Object o); static Visitor<String> text() { return String::valueOf; } }
    Visitor<String> visitor = Visitor.text();
    @SuppressWarnings("unchecked") Sibling[] siblings = (Sibling[]) new NestedClosures.Sibling[] {new Sibling()};
    IntFunction<Stack<?>[]> arrays = Stack[]::new;
    Co.yield();
    say(child.level() + visitor.visit(cursor.next()) + key + siblings[0].value++ + arrays.apply(2).length);
    for (Supplier<Supplier<Object>> each : List.<Supplier<Supplier<Object>>>of(() -> () -> item, () -> stack::size)) {
      Co.yield();
      say(each.get().get());
    }
    synchronized (Co.await(later(this))) {
      if (level > 0) return Co.done();
    }
    throw Co.await(later(new IllegalStateException()));
  }

  @Coroutine
  static <T> Routine<T> generic(T value) {
    class Stop extends RuntimeException { private static final long serialVersionUID = 1; }
    class Cell { T held = value; }
    Cell[] cells = new Cell[] {new Cell()};
    try {
      Co.yield();
      throw new Stop();
    } catch (Stop stop) {
      Co.yield();
      return Co.result(cells[0].held);
    }
  }

  @Coroutine
  public static Routine<?> run() {
    Co.yield(new NestedClosures<Character>().work("item", 'k'));
    assert Co.await(later(true)) : Co.await(later("never"));
    try {
      assert Co.await(later(1)) > 2 : Co.await(later('c'));
    } catch (AssertionError e) {
      say(e.getMessage());
    }
    return generic("done");
  }
}
