package dev.coyield.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where suspended fibers wait for frames, time and phases by one clock, or for their turn. */
public final class Agenda {
  public final Clock clock;
  final FrameQueue nextFrame = new FrameQueue();
  final Link woken = new Link();

  /** For each pass, the fibers to poll, by ticket. The {@code due} of each is its first frame. */
  final Link[] polled = new Link[Poll.PASSES];

  /** The last ticket that was given out before this frame began. */
  long lastTicketOfPreviousFrame;

  /** Whether a fiber that only a pause or a restore has held back waits for the next frame. */
  boolean hasReady;

  /** The latest deadline in game time that is due in this frame. */
  private long gameDue;

  private final RunLoop loop;
  private final TimerWheel frameTimers = new TimerWheel();
  private final TimerWheel gameTimers = new TimerWheel();
  private final TimerWheel realTimers = new TimerWheel();

  Agenda(Clock clock, RunLoop loop) {
    this.clock = clock;
    this.loop = loop;
    Arrays.setAll(polled, pass -> new Link());
  }

  /** Files a fiber that has just suspended under what it asked for. */
  void add(Fiber fiber) {
    fiber.ticket = ++loop.lastTicket;
    if (fiber.state == States.QUEUED) {
      ((WaitQueue) Objects.requireNonNull(fiber.waitingFor)).add(fiber);
    } else if (Pausing.isFrozen(fiber)) {
      takeOut(fiber);
      return;
    }
    switch (fiber.state) {
      case States.NEXT_FRAME -> nextFrame.add(fiber);
      case States.FRAMES, States.GAME_TIME, States.REAL_TIME -> startTimer(fiber);
      case States.POLLED -> startPolling(fiber, pollOf(fiber).pass() == Poll.UPDATE);
      default -> {}
    }
  }

  /** Takes a fiber out of the list or wheel that it is in, if any. */
  void remove(Fiber fiber) {
    fiber.unlink();
    if (fiber.timerIndex != TimerWheel.ABSENT) {
      wheelOf(fiber).remove(fiber);
    }
  }

  /** Stops a fiber's wait from running down. One that could run is left waiting for 0 frames. */
  void takeOut(Fiber fiber) {
    switch (fiber.state) {
      case States.READY, States.NEXT_FRAME -> {
        remove(fiber);
        Requests.timer(fiber, States.FRAMES, fiber.state == States.READY ? 0 : 1);
      }
      case States.FRAMES, States.GAME_TIME, States.REAL_TIME -> {
        double left = timeLeft(fiber);
        remove(fiber);
        fiber.setTimeLeft(left);
      }
      case States.POLLED -> {
        remove(fiber);
        pollOf(fiber).setCounting(fiber, false);
      }
      default -> {} // It still waits for its event.
    }
  }

  /** Undoes {@link #takeOut}. The fiber runs in the next frame at the earliest. */
  void putBack(Fiber fiber) {
    switch (fiber.state) {
      case States.FRAMES, States.GAME_TIME, States.REAL_TIME -> startTimer(fiber);
      case States.POLLED -> {
        pollOf(fiber).setCounting(fiber, true);
        startPolling(fiber, true);
      }
      default -> {}
    }
  }

  /** Puts back fibers, which are sorted by ticket, each where its ticket belongs. */
  void putBackInOrder(List<Fiber> fibers) {
    Link[] places = polled.clone();
    for (int i = fibers.size() - 1; i >= 0; i--) {
      Fiber fiber = fibers.get(i);
      putBack(fiber);
      if (fiber.state == States.POLLED) {
        int pass = pollOf(fiber).pass();
        fiber.unlink();
        Link place = places[pass];
        while (place.previous != polled[pass]
            && !(place.previous instanceof Fiber other && other.ticket < fiber.ticket)) {
          place = place.previous;
        }
        place.addBefore(fiber);
        places[pass] = fiber;
      }
    }
  }

  /** Files a timer of game time again, unless it is due, after its scope's speed has changed. */
  void changeSpeed(Fiber fiber, double oldSpeed) {
    if (fiber.timerIndex != TimerWheel.ABSENT) {
      if (fiber.due <= Math.max(clock.game, gameDue)) {
        return;
      }
      remove(fiber);
      fiber.setTimeLeft((double) (fiber.due - clock.game) * oldSpeed);
    }
    startTimer(fiber);
  }

  double timeLeft(Fiber fiber) {
    if (fiber.timerIndex == TimerWheel.ABSENT) {
      return fiber.timeLeft();
    }
    double left = (double) (fiber.due - now(fiber));
    return switch (fiber.state) {
      case States.FRAMES -> Math.max(1, left);
      case States.GAME_TIME -> {
        ScopeNode scope = fiber.job().scope;
        left -= left == 0 ? 0 : (double) scope.roundingLead();
        yield left > 0 ? left * scope.totalSpeed : left;
      }
      default -> left;
    };
  }

  /** A timer whose time never comes, at this speed, stays out of the wheel. */
  private void startTimer(Fiber fiber) {
    double left = fiber.timeLeft();
    // Waits of no length are due now in every scope, and so keep the order of yielding.
    if (fiber.state == States.GAME_TIME && left != 0 && left < Clock.NEVER) {
      ScopeNode scope = fiber.job().scope;
      left =
          (left > 0 ? Math.max(1, atSpeed(left, scope.totalSpeed)) : left)
              + (double) scope.roundingLead();
    } else if (fiber.state == States.FRAMES && left < 1) {
      left = 1;
      hasReady = true;
    }
    long due = Clock.plus(now(fiber), Math.round(left));
    if (due != Clock.NEVER) {
      fiber.due = due;
      wheelOf(fiber).add(fiber);
    }
  }

  /** Rounds up, or a fast scope's timer would be due before its own time has come. */
  private static double atSpeed(double nanos, double speed) {
    return speed > 1 ? Math.ceil(nanos / speed - Clock.ROUNDING) : nanos / speed;
  }

  private void startPolling(Fiber fiber, boolean fromNextFrame) {
    fiber.due = fromNextFrame ? clock.frame + 1 : clock.frame;
    polled[pollOf(fiber).pass()].addBefore(fiber);
  }

  /** Settles who is due in the frame that has just begun. What suspends later is not. */
  void beginFrame() {
    lastTicketOfPreviousFrame = loop.lastTicket;
    hasReady = false;
    frameTimers.expire(clock.frame);
    nextFrame.merge(frameTimers);
    expireTimers();
  }

  void expireTimers() {
    gameDue = Math.min(Clock.plus(clock.game, clock.tolerance), Clock.NEVER - 1);
    gameTimers.expire(gameDue);
    if (!realTimers.isEmpty()) {
      realTimers.expire(Math.min(Clock.plus(clock.real(), clock.tolerance), Clock.NEVER - 1));
    }
  }

  /** Takes the next timer that is due in this frame: game time first, then real time. */
  @Nullable Fiber takeDueTimer() {
    return gameTimers.firstDue() <= gameDue ? gameTimers.takeDue() : realTimers.takeDue();
  }

  /** Whether a frame now would have something to run, count or poll. */
  boolean needsFrame() {
    return countsFrames() || gameTimers.hasDue() || realTimers.hasDue();
  }

  /** Whether a fiber waits for a frame, a phase or a condition. */
  boolean countsFrames() {
    for (Link fibers : polled) {
      if (!fibers.isAlone()) {
        return true;
      }
    }
    return !nextFrame.isEmpty() || !frameTimers.isEmpty();
  }

  /** Whether no frame will ever have something to run. */
  boolean isIdle() {
    return !needsFrame() && gameTimers.isEmpty() && realTimers.isEmpty();
  }

  /**
   * The next deadline in game time. Beyond the horizon, it is only a time before which none lies.
   */
  long nextDeadline(long horizon) {
    return gameTimers.earliest(horizon);
  }

  /** A real time before which no timer is due, given the real time that game time stands at. */
  long earliestTimer(long real) {
    long game = nextDeadline(clock.game);
    long untilGame =
        game == Clock.NEVER
            ? Clock.NEVER
            : (long) Math.ceil((double) Math.max(0, game - clock.game) / clock.scale);
    return Math.min(Clock.plus(real, untilGame), realTimers.earliest(real));
  }

  static Poll pollOf(Fiber fiber) {
    return (Poll) Objects.requireNonNull(fiber.waitingFor);
  }

  private TimerWheel wheelOf(Fiber fiber) {
    return switch (fiber.state) {
      case States.FRAMES -> frameTimers;
      case States.GAME_TIME -> gameTimers;
      default -> realTimers;
    };
  }

  private long now(Fiber fiber) {
    return switch (fiber.state) {
      case States.FRAMES -> clock.frame;
      case States.GAME_TIME -> clock.game;
      default -> clock.real();
    };
  }
}
