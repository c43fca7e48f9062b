package dev.coyield.spi;

/**
 * The ways in which a {@code try} can be left without an exception. A machine notes one, runs the
 * {@code finally}, and then carries it out.
 *
 * <p>Where one {@code try} has several of a kind, the second is {@code BREAK + 1} and so on. No
 * method is large enough for those to reach the next constant.
 */
public final class Ending {
  /** Control ran off the end. */
  public static final int NORMAL = 0;

  /** {@code return Co.done()}, or the coroutine was stopped. */
  public static final int DONE = 1 << 16;

  /** {@code return Co.result(...)}. */
  public static final int RESULT = 2 << 16;

  /** {@code break}, or the {@code yield} of a switch. */
  public static final int BREAK = 3 << 16;

  /** {@code continue}. */
  public static final int CONTINUE = 4 << 16;

  private Ending() {}
}
