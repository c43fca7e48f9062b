package dev.coyield.engine;

/** Plays a scheduler from event to event, with a frame at each exact deadline. */
public final class Simulation {
  private static final double FRAME_SECONDS = 1 / 60.0;

  private Simulation() {}

  /** Plays so many seconds of game time. The loop must have been entered. */
  public static void play(RunLoop loop, FrameRunner frames, double seconds) {
    Clock clock = loop.agenda.clock;
    long end = Clock.plus(clock.game, Math.round(seconds * Clock.NANOS_PER_SECOND));
    if (end == Clock.NEVER && Double.isFinite(seconds)) {
      throw new IllegalArgumentException(
          "A scheduler's time ends after about 292 years, so "
              + seconds
              + " s more cannot be simulated. Let a second stand for a longer unit, such as a day.");
    }
    clock.tolerance = 0;
    try {
      while (clock.scale > 0 && moveToNextFrame(loop, end)) {
        frames.runWholeFrame();
      }
    } finally {
      clock.tolerance = Clock.TOLERANCE;
    }
  }

  /** Returns false if there is none. */
  private static boolean moveToNextFrame(RunLoop loop, long end) {
    Agenda agenda = loop.agenda;
    Clock clock = agenda.clock;
    if (loop.inbox.size() > 0 || agenda.hasReady || loop.reporter.needsFrame()) {
      return true;
    }
    long tick =
        agenda.countsFrames()
            ? clock.gameAfter(FRAME_SECONDS * Clock.NANOS_PER_SECOND)
            : Clock.NEVER;
    long horizon = Math.min(tick, end);
    long deadline = agenda.nextDeadline(horizon);
    if (deadline > horizon || deadline == Clock.NEVER) {
      if (horizon == Clock.NEVER || horizon == clock.game) {
        return false;
      } else if (tick < end) {
        clock.pass(FRAME_SECONDS / clock.scale); // This keeps the fraction, so frames do not drift.
        return true;
      }
    }
    clock.passGame(Math.max(0, Math.min(deadline, horizon) - clock.game));
    return true;
  }
}
