package dev.coyield.processor.link;

/** A block cannot be linked with certainty. The message is for the user's line. */
final class Unlinkable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String machine;

  Unlinkable(String machine, String message) {
    super(message);
    this.machine = machine;
  }

  String machine() {
    return machine;
  }
}
