package dev.coyield.engine;

/** The states of a {@link Fiber}. They are bytes and not an enum, to keep a job small. */
public final class States {
  /** Its top routine, or the condition that it waits for, is on the Java stack. */
  public static final byte RUNNING = 0;

  /** It has its outcome, and waits for its turn. */
  public static final byte READY = 1;

  public static final byte NEXT_FRAME = 2;
  public static final byte FRAMES = 3;
  public static final byte GAME_TIME = 4;
  public static final byte REAL_TIME = 5;

  /** It waits for a {@link Poll}. */
  public static final byte POLLED = 6;

  /** It waits in a {@link WaitQueue}. */
  public static final byte QUEUED = 7;

  /** It waits for one of its parts to end. */
  public static final byte FORKED = 8;

  /** It goes on as soon as the fiber that it has called has suspended or ended. */
  public static final byte CALLING = 9;

  /** It is in the inbox, and has never run. */
  public static final byte POSTED = 10;

  /** It has just yielded an object, which the run loop has still to look at. */
  public static final byte YIELDED = 11;

  /** It has just yielded a routine that is to take the place of its top one. */
  public static final byte HANDING_OVER = 12;

  /** Its top routine has just handed over an element, and leaves it until the next is wanted. */
  public static final byte RESTING = 13;

  /** It has just asked to go on after the fibers that have been woken. */
  public static final byte GIVING_WAY = 14;

  private States() {}
}
