package dev.coyield.processor.tree;

/** A statement that a jump can leave or continue. It is compared by identity. */
public final class Target {
  /** What {@code return} leaves. */
  public static final Target METHOD = new Target("method", false);

  private final String label;
  private final boolean usersOwn;

  private Target(String label, boolean usersOwn) {
    this.label = label;
    this.usersOwn = usersOwn;
  }

  /** A target that the user labelled. */
  public static Target labelled(String label) {
    return new Target(label, true);
  }

  /** A target whose label, if one turns out to be needed, is made from the hint. */
  public static Target unlabelled(String hint) {
    return new Target(hint, false);
  }

  public String label(Names names) {
    return usersOwn ? label : names.fresh(label);
  }
}
