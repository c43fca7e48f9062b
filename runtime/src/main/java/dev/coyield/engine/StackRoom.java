package dev.coyield.engine;

/**
 * Keeps a stack overflow out of the engine, where it would leave a job half started. Starting and
 * stopping run another job on the caller's stack, so users can nest them without end.
 */
public final class StackRoom {
  /** Calls that are nested less deeply than this are common, and are not worth the time. */
  private static final int UNCHECKED_CALLS = 6;

  private static final int SPARE_CALLS = 1024;

  private StackRoom() {}

  /**
   * Throws {@link StackOverflowError} now, while nothing has changed, if the stack is low. Returns
   * whether it has looked.
   */
  public static boolean check(RunLoop loop) {
    if (loop.calls > UNCHECKED_CALLS) {
      descend(SPARE_CALLS);
    }
    return loop.calls > UNCHECKED_CALLS;
  }

  private static void descend(int calls) {
    if (calls > 0) {
      descend(calls - 1);
    }
  }
}
