import static support.Script.*;

import dev.coyield.*;
import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Private classes that real classes extend, permit and mention in their supertypes. */
public class PrivateHierarchies {
  private static class Cell implements Comparable<Cell> {
    private final int value;
    private Cell(int value) { this.value = value; }
    @Override public int compareTo(Cell other) { return value - other.value; }
    @Override public String toString() { return "cell " + value; }
  }

  static class WideCell extends Cell {
    WideCell() { super(9); }
  }

  sealed interface Shape {}
  private record Circle(int radius) implements Shape {}
  record Square(Cell side) implements Shape {}

  interface Visitor { void visit(Cell cell); }

  private enum Step implements IntUnaryOperator, Function<String, String> {
    UP { public int applyAsInt(int n) { return n + 1; } public String apply(String s) { return s + "+"; } },
    DOWN { public int applyAsInt(int n) { return n - 1; } public String apply(String s) { return s + "-"; } };
    private int uses;
    public <V> Function<String, V> andThen(Function<? super String, ? extends V> f) { return null; }
  }

  private abstract static class Task { abstract String run(Cell cell) throws IOException; }

  private static final class Trouble extends Exception {
    private static final long serialVersionUID = 1;
    private Trouble(String why) { super(why); }
  }

  private interface Named { String NAME = "named"; int SIZE = NAME.length(); static Named of() { return new Named() {}; } }

  static class Grid implements Iterable<Cell> {
    @Override public Iterator<Cell> iterator() { return List.of(new Cell(1), new Cell(2)).iterator(); }

    void accept(Visitor visitor) { forEach(visitor::visit); }

    @Coroutine
    Routine<Void> walk() throws IOException {
      for (Cell cell : this) {
        Co.yield();
        say(cell.value);
      }
      Cell wide = Co.await(later(new WideCell()));
      Shape shape = new Circle(Co.await(later(3)));
      Co.yield();
      say(shape instanceof Circle circle ? circle.radius + circle.radius() : -1);
      say(new Square(wide).side().compareTo(wide));
      accept(cell -> say(cell.value + wide.value));
      accept(new Visitor() { public void visit(Cell cell) { say(cell); } });
      for (Step step : Step.values()) {
        step.uses += Co.await(later(2));
        say(step.applyAsInt(step.uses) + step.apply("x").trim());
      }
      Task task = new Task() { String run(Cell cell) { return "ran " + cell; } };
      Cell[][] grid = {{wide, Co.await(later(new Cell(4)))}};
      say(task.run(grid[0][1]));
      try {
        throw new Trouble(Co.await(later("trouble")));
      } catch (Trouble trouble) {
        Co.yield();
        say(trouble.getMessage() + Trouble.class.getSimpleName());
      }
      say(Named.NAME + Named.SIZE + (Named.of() != null));
      say(Stream.of(2, 1).map(Cell::new).sorted().toList());
      return Co.done();
    }
  }

  public static Routine<?> run() throws IOException { return new Grid().walk(); }
}
