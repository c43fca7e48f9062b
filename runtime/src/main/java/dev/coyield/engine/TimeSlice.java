package dev.coyield.engine;

/**
 * Keeps a flood of work from holding up a {@link Pacer}. Arrivals that do not fit in a slice stay
 * in the inbox, and woken fibers are set aside for the next one.
 */
final class TimeSlice {

  /** This many fibers always run in a row, so that a slow frame keeps the usual order. */
  private static final int FEW = 8;

  /** This many in a row are a flood, which gets no time beyond the slice. */
  private static final int MANY = 256;

  /** Woken fibers that have had to wait. */
  final Link backlog = new Link();

  private final Clock clock;
  private final long length;
  private long end;
  private long rowBegan;

  TimeSlice(Clock clock, long length) {
    this.clock = clock;
    this.length = length;
  }

  void begin() {
    end = Clock.plus(clock.real(), length);
  }

  boolean isOver() {
    return clock.real() >= end || Thread.currentThread().isInterrupted();
  }

  /** Moves the woken fibers to the backlog if the {@code count} before them have had their time. */
  boolean setsAside(Link woken, int count) {
    if (count == FEW) {
      rowBegan = clock.real();
    }
    if (count <= FEW || !isOver() || (count < MANY && clock.real() - rowBegan < length)) {
      return false;
    }
    backlog.takeAll(woken);
    return true;
  }
}
