package dev.coyield.processor.fuzz;

/** What the class with a program's members extends, from another package. */
public abstract class Subject {
  /** What an interface, enum or record inherits in place of this class's methods. */
  public interface Traits {
    default int inherited(int n) {
      return n + 20;
    }

    default int overridden(int n) {
      return n + 200;
    }
  }

  protected final Probe t;

  protected Subject(Probe t) {
    this.t = t;
  }

  /** The values of the fields that the body uses. */
  public Object[] fields() {
    return new Object[0];
  }

  protected int inherited(int n) {
    return t.see(n) + 10;
  }

  protected int overridden(int n) {
    return t.see(n) + 100;
  }
}
