package dev.coyield.engine;

/** One yield of a wait that is asked again in each pass of a phase. */
public interface Poll {
  int FIXED_UPDATE = 0;
  int UPDATE = 1;
  int LATE_UPDATE = 2;
  int END_OF_FRAME = 3;
  int PASSES = 4;

  boolean keepWaiting();

  /** Returns one of the four passes above. */
  int pass();

  /** Tells a poll that counts time that its fiber has left an agenda, or has come into one. */
  default void setCounting(Fiber fiber, boolean counting) {}
}
