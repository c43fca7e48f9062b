package dev.coyield.processor.fuzz;

import java.util.function.IntSupplier;

/**
 * All that {@link Members} would declare, for a program to inherit from another package.
 *
 * <p>Some members are public because javac gets protected ones wrong. From an inner class it reads
 * the field of a compound assignment after the right side, and it refuses a switch on the enum.
 */
public abstract class Library<S extends Library<S>> extends Subject {
  protected static final boolean FOREVER = true;
  public static int shared;

  public int hp;
  public long total;
  public double speed = 0.5;
  public byte level = 2;
  public char letter = 'a';
  public boolean alive = true;
  public Integer score = 4;
  public Long stamp = 9L;
  public Double ratio = 1.5;
  public Byte flags = 127;
  public Character grade = 'g';
  public Boolean armed = true;
  public String name = "a";
  protected Object target = 7;
  protected Color color = Color.RED;
  protected Node node = new Node(1);
  protected int[] cells = {1, 2, 3};
  protected Integer[] slots = {4, 5, 6};
  protected IntSupplier action = () -> 6;
  protected Throwable problem = new Props.Red(0);

  public enum Color {
    RED,
    GREEN,
    BLUE
  }

  protected static class Node {
    public int value;
    private final Node next;

    public Node(int value) {
      this(value, null);
    }

    public Node(int value, Node next) {
      this.value = value;
      this.next = next;
    }

    public int add(int n) {
      return value += n;
    }

    public int read() {
      return value;
    }

    public Node last() {
      return next == null ? this : next;
    }

    @Override
    public String toString() {
      return "node";
    }
  }

  protected class Inner {
    private final int n;

    public Inner(int n) {
      this.n = t.see(n);
    }

    public int read() {
      return n;
    }
  }

  @SuppressWarnings("StaticAssignmentInConstructor") // Each run starts from the same state.
  protected Library(Probe t) {
    super(t);
    shared = 3;
  }

  protected int twice(int n) {
    return 2 * t.see(n);
  }

  protected static int tally(long n, int... m) {
    return (int) n - m[0];
  }

  @SuppressWarnings("unchecked")
  protected S owner(int n) {
    t.see(n);
    return t.orNull((S) this);
  }

  @Override
  public Object[] fields() {
    return new Object[] {
      hp, total, speed, level, letter, alive, score, stamp, ratio, flags, grade, armed, name,
      target, color, node, cells, slots, action, problem
    };
  }
}
