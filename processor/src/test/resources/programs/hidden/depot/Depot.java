package depot;

import java.util.*;

/** A library whose public signatures mention classes that no other package can name. */
public class Depot extends Store {
  private enum Grade { LOW, HIGH }

  static final class Ticket implements Comparable<Ticket> {
    private final int number;
    Ticket(int number) { this.number = number; }
    public int compareTo(Ticket other) { return number - other.number; }
    public String toString() { return "ticket " + number; }
  }

  public static class Receipt {
    private final String text;
    public Receipt(Ticket ticket, int count) { text = count + " of " + ticket; }
    public String toString() { return text; }
  }

  public static class Rack implements Iterable<Crate> {
    public Iterator<Crate> iterator() { return crates().iterator(); }
  }

  public static class Van extends Vehicle {}
  public static class Cart extends Vehicle {}

  public Ticket current = new Ticket(0);

  public static Grade grade() { return Grade.HIGH; }
  public static Grade[] grades() { return Grade.values(); }
  public static List<Grade> gradeList() { return List.of(Grade.values()); }
  public static Ticket ticket(int number) { return new Ticket(number); }
  public static List<Crate> crates() { return new ArrayList<>(List.of(new Crate(), new Crate())); }
  public static String label(Object any, int count) { return "something"; }
  public static String label(Grade grade, int count) { return count + " graded " + grade; }
  public static String label(Ticket ticket, int count) { return count + " for " + ticket; }
  public static String label(List<Crate> crates, int count) { return count + " in " + crates; }
  public static String count(List<Grade> grades, int more) { return "grades: " + (grades.size() + more); }
  public static String drive(Vehicle vehicle, int miles) { return miles + " by " + vehicle.getClass().getName(); }
}

class Store {
  public String redeem(Depot.Ticket ticket, int count) { return "redeemed " + count + " of " + ticket; }
}

class Crate {
  public String toString() { return "crate"; }
}

abstract class Vehicle {}
