package dev.coyield.engine;

/** Something outside the scheduler, such as a future, that waits for a job from any thread. */
public interface Watcher {
  /** Tells whether it still wants the outcome. */
  boolean isWaiting();

  void jobEnded();
}
