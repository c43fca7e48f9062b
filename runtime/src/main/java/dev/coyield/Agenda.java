package dev.coyield;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where suspended fibers wait for time, frames and phases, and how pausing takes them out. */
final class Agenda {
  final FrameQueue nextFrame = new FrameQueue();

  /** The last ticket that was given out before this frame began. */
  long lastTicketOfPreviousFrame;

  private final Timeline timeline;
  private final TimerWheel frameTimers = new TimerWheel();
  private final TimerWheel gameTimers = new TimerWheel();
  private final TimerWheel realTimers = new TimerWheel();
  private final Node[] polled = new Node[Phase.values().length];
  private long lastTicket;

  Agenda(Timeline timeline) {
    this.timeline = timeline;
    Arrays.setAll(polled, phase -> new Node());
  }

  long nextTicket() {
    return ++lastTicket;
  }

  /** The fibers to poll in a phase. The {@code due} of each is the first frame to do it in. */
  @SuppressWarnings("EnumOrdinal") // It is only an index, and is never stored.
  Node polledIn(Phase phase) {
    return polled[phase.ordinal()];
  }

  /** Files a fiber that has just suspended under what it asked for. */
  void add(Fiber fiber) {
    fiber.ticket = nextTicket();
    switch (fiber.waiting) {
      case Fiber.NEXT_FRAME -> nextFrame.add(fiber);
      case Fiber.FRAMES, Fiber.GAME_TIME, Fiber.REAL_TIME -> startTimer(fiber);
      case Fiber.POLLED -> startPolling(fiber, pollOf(fiber).phase() == Phase.UPDATE);
      default -> {}
    }
    if (fiber.job().isFrozen()) {
      freeze(fiber);
    }
  }

  /** Takes a fiber out of the list or wheel that it is in, if any. */
  void remove(Fiber fiber) {
    fiber.unlink();
    if (fiber.timerIndex != TimerWheel.ABSENT) {
      wheelOf(fiber).remove(fiber);
    }
  }

  /** Takes out a fiber of a paused job, which remembers how much of its wait is left. */
  void freeze(Fiber fiber) {
    switch (fiber.waiting) {
      case Fiber.READY, Fiber.NEXT_FRAME -> {
        remove(fiber);
        fiber.waiting = Fiber.FRAMES;
        fiber.due = 1;
      }
      case Fiber.FRAMES -> {
        remove(fiber);
        fiber.due = Math.max(1, fiber.due - timeline.frame);
      }
      case Fiber.GAME_TIME, Fiber.REAL_TIME -> {
        remove(fiber);
        fiber.due = fiber.due == Timeline.NEVER ? Timeline.NEVER : fiber.due - now(fiber);
      }
      case Fiber.POLLED -> {
        remove(fiber);
        if (fiber.value instanceof Stopwatch stopwatch) {
          stopwatch.setRunning(false);
        }
      }
      default -> {} // A paused fiber still waits for its event.
    }
  }

  /** Undoes {@link #freeze}. The fiber runs in the next frame at the earliest. */
  void thaw(Fiber fiber) {
    switch (fiber.waiting) {
      case Fiber.FRAMES, Fiber.GAME_TIME, Fiber.REAL_TIME -> startTimer(fiber);
      case Fiber.POLLED -> {
        if (fiber.value instanceof Stopwatch stopwatch) {
          stopwatch.setRunning(true);
        }
        fiber.ticket = nextTicket();
        startPolling(fiber, true);
      }
      default -> {}
    }
  }

  /** Settles who is due in the frame that has just begun. What suspends later is not. */
  void beginFrame() {
    lastTicketOfPreviousFrame = lastTicket;
    frameTimers.expire(timeline.frame);
    nextFrame.merge(frameTimers);
    expireTimers();
  }

  void expireTimers() {
    gameTimers.expire(timeline.game);
    if (!realTimers.isEmpty()) {
      realTimers.expire(timeline.real());
    }
  }

  /** Takes the next timer that is due in this frame: game time first, then real time. */
  @Nullable Fiber takeDueTimer() {
    return gameTimers.hasDue() ? gameTimers.takeDue() : realTimers.takeDue();
  }

  /** Whether a frame now would have something to run, count or poll. */
  boolean needsFrame() {
    for (Node fibers : polled) {
      if (!fibers.isAlone()) {
        return true;
      }
    }
    return !nextFrame.isEmpty()
        || gameTimers.hasDue()
        || realTimers.hasDue()
        || !frameTimers.isEmpty();
  }

  /** A real time before which no timer is due, given the real time that game time stands at. */
  long earliestTimer(long real) {
    long game = gameTimers.earliest();
    long untilGame =
        game == Timeline.NEVER
            ? Timeline.NEVER
            : (long) Math.ceil((double) Math.max(0, game - timeline.game) / timeline.scale);
    return Math.min(Timeline.plus(real, untilGame), realTimers.earliest());
  }

  static Poll pollOf(Fiber fiber) {
    return (Poll) Objects.requireNonNull(fiber.value);
  }

  private void startTimer(Fiber fiber) {
    fiber.due = Timeline.plus(now(fiber), fiber.due);
    wheelOf(fiber).add(fiber);
  }

  private TimerWheel wheelOf(Fiber fiber) {
    return switch (fiber.waiting) {
      case Fiber.FRAMES -> frameTimers;
      case Fiber.GAME_TIME -> gameTimers;
      default -> realTimers;
    };
  }

  private void startPolling(Fiber fiber, boolean fromNextFrame) {
    fiber.due = fromNextFrame ? timeline.frame + 1 : timeline.frame;
    polledIn(pollOf(fiber).phase()).addBefore(fiber);
  }

  private long now(Fiber fiber) {
    return switch (fiber.waiting) {
      case Fiber.FRAMES -> timeline.frame;
      case Fiber.GAME_TIME -> timeline.game;
      default -> timeline.real();
    };
  }
}
