package dev.coyield;

/** One yield of a user's own {@link Wait}, with what has passed since, pauses left out. */
final class Stopwatch implements Poll, Wait.Context {
  final Wait wait;

  /** The job's age at the yield, in game time. */
  final long jobAge;

  private final Phase phase;
  private final Timeline timeline;
  private boolean running;

  // What has passed; while it is running, less the reading of the timeline.
  private long frames;
  private long game;
  private long real;

  Stopwatch(Wait wait, Phase phase, Timeline timeline, long jobAge) {
    this.wait = wait;
    this.phase = phase;
    this.timeline = timeline;
    this.jobAge = jobAge;
    setRunning(true);
  }

  void setRunning(boolean run) {
    int sign = run ? -1 : 1;
    frames += sign * timeline.frame;
    game += sign * timeline.game;
    real += sign * timeline.real();
    running = run;
  }

  @Override
  public boolean keepWaiting() {
    return wait.keepWaiting(this);
  }

  @Override
  public Phase phase() {
    return phase;
  }

  @Override
  public double seconds() {
    return Timeline.seconds(running ? game + timeline.game : game);
  }

  @Override
  public double realSeconds() {
    return Timeline.seconds(running ? real + timeline.real() : real);
  }

  @Override
  public long frames() {
    return running ? frames + timeline.frame : frames;
  }
}
