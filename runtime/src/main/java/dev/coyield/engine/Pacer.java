package dev.coyield.engine;

/**
 * Real time for a scheduler: frames on a grid of ticks, and arrivals in between. Others do the
 * sleeping.
 */
final class Pacer {
  private final RunLoop loop;
  private final Agenda agenda;
  private final Clock clock;
  private final FrameRunner frames;
  private final long tick;
  private final TimeSlice slice;

  private long nextTick;

  Pacer(RunLoop loop, FrameRunner frames, double tickSeconds, long maxSliceNanos) {
    this.loop = loop;
    this.agenda = loop.agenda;
    this.clock = agenda.clock;
    this.frames = frames;
    this.tick = Math.max(1, Math.round(tickSeconds * Clock.NANOS_PER_SECOND));
    this.slice = new TimeSlice(clock, Math.min(tick, maxSliceNanos));
  }

  void begin() {
    clock.measure(0);
    nextTick = Clock.plus(clock.real(), tick);
    loop.slice = slice;
    slice.begin();
  }

  /** Leaves what a flood has set aside to the next update. */
  void end() {
    loop.slice = null;
    while (slice.backlog.takeFirst() instanceof Fiber fiber) {
      fiber.agenda().takeOut(fiber);
      fiber.agenda().putBack(fiber);
    }
  }

  /** Brings game time up to date. Of the time since the last call, all but the sleep is capped. */
  void catchUp(long sleptNanos) {
    clock.pass(clock.measure(sleptNanos));
  }

  /** Begins a slice of work outside a frame. */
  void beginArrival() {
    slice.begin();
    if (!needsFrame()) {
      // A routine that arrives now and adds up deltas must not be given the sleep before it.
      clock.forgetPassedTime();
    }
  }

  /**
   * Returns the real time of the first tick that may have work, or 0 if there is work now. Until
   * then, an arrival runs the alarm.
   */
  long sleepUntil(Runnable alarm) {
    long now = clock.real();
    long wake = needsFrame() ? nextTick : tickFrom(agenda.earliestTimer(now));
    return wake <= now || !slice.backlog.isAlone() || !loop.inbox.setAlarm(alarm) ? 0 : wake;
  }

  /** Runs a frame if one is due, or else a slice of the arrivals, and then one of the backlog. */
  void serve() {
    long now = clock.real();
    boolean isTick = now >= nextTick;
    if (isTick) {
      nextTick = tickFrom(now + 1);
      agenda.expireTimers();
    }
    slice.begin();
    if (isTick && needsFrame()) {
      frames.runWholeFrame();
    } else if (loop.inbox.size() > 0) {
      beginArrival();
      loop.inbox.admit();
      frames.serveInbox();
    }
    if (!slice.backlog.isAlone()) {
      slice.begin();
      agenda.woken.takeAll(slice.backlog);
      loop.runWoken(agenda);
    }
  }

  private boolean needsFrame() {
    return agenda.needsFrame() || loop.reporter.needsFrame();
  }

  /** The first tick to come that is not before the given time. */
  private long tickFrom(long time) {
    if (time <= nextTick) {
      return nextTick;
    }
    return time == Clock.NEVER ? time : Clock.plus(time, Math.floorMod(nextTick - time, tick));
  }
}
