package base;

import java.util.ArrayList;
import java.util.List;

public abstract class Base<T> extends Hidden<T> {
  protected static int count;
  protected String label = "base";
  protected final List<Slot> slots = new ArrayList<>();

  protected static class Slot { public int size; public Slot() {} protected Slot(int size) { this.size = size; } }
  protected enum Mode { ON, OFF }
  protected interface Listener { void heard(Mode mode); }

  protected Base() {}
  protected static String describe(int... values) { return values.length + " values"; }
  protected void tell(Listener listener) { listener.heard(Mode.ON); }
  public static Secret secret() { return new Secret(); }
}

class Hidden<T> {
  protected T item;
  protected T item() { return item; }
  public static int inherited() { return 1; }
  public static class Tool { @Override public String toString() { return "tool"; } }
}

class Secret implements Runnable, Comparable<String> {
  public void run() {}
  public int compareTo(String other) { return 3; }
}
