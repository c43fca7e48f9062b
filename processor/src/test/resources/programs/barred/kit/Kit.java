package kit;

import java.util.*;

/** Classes of every kind that another package can hold, but not name. */
public class Kit<T> {
  public abstract static class Tool {
    abstract int weight();
  }

  private static final class Saw extends Tool {
    int weight() { return 3; }
  }

  public sealed interface Shape permits Round, Flat {}

  record Round(int radius) implements Shape {}

  public record Flat() implements Shape {}

  interface Key { int code(); }

  private static class Box<C> {
    C content;
  }

  class Slot {
    T held;
  }

  static class Jam extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public static Saw saw() { return new Saw(); }
  public static Round round() { return new Round(2); }
  public static Key key() { return () -> 4; }
  public static <C> Box<C> box(C content) { Box<C> box = new Box<>(); box.content = content; return box; }
  public static <C> C open(Box<C> box, int turns) { return box.content; }
  public static Jam jam() { return new Jam(); }
  public static Map<Key, List<Round>> chart() { return Map.of(key(), List.of(round())); }
  public Slot slot(T held) { Slot slot = new Slot(); slot.held = held; return slot; }
  public T take(Slot slot, int count) { return slot.held; }

  public static String use(Object any, int times) { return "object"; }
  public static String use(Tool tool, int times) { return "tool"; }
  public static String use(Saw saw, int times) { return "saw " + saw.weight() * times; }
  public static String use(Round round, int times) { return "round " + round.radius() * times; }
  public static String use(Key key, int times) { return "key " + key.code() * times; }
  public static String use(Map<Key, List<Round>> chart, int times) { return "chart " + chart.values(); }
}
