package dev.coyield.processor.fuzz;

/** What every generated class extends, from another package. */
public abstract class Subject {
  protected final Probe t;

  protected Subject(Probe t) {
    this.t = t;
  }

  public abstract Object coroutine(Probe t, int count, String text, Object thing) throws Exception;

  public abstract Object twin(Blocking co, Probe t, int count, String text, Object thing)
      throws Exception;

  /** The values of the fields that the body uses. */
  public abstract Object[] fields();

  protected int inherited(int n) {
    return t.see(n) + 10;
  }

  protected int overridden(int n) {
    return t.see(n) + 100;
  }
}
