package dev.coyield.processor.move;

/** A machine's code has a shape that the move does not recognise, so it has to stay where it is. */
public final class Unmovable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String machine;
  private final String reason;

  Unmovable(String machine, String reason) {
    super(machine + ": " + reason);
    this.machine = machine;
    this.reason = reason;
  }

  public String machine() {
    return machine;
  }

  /** A clause that can follow "because". */
  public String reason() {
    return reason;
  }
}
