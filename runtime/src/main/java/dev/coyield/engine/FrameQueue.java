package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * The fibers that wait for the next frame, in the order in which they yielded.
 *
 * <p>Most fibers that run from here wait one frame again, which would move each from the front to
 * the back. The list is a ring, so they are stepped in place instead, and only the head moves, once
 * someone needs it to. Such a resume stores no reference, which is what the JDK's default collector
 * charges for. {@code docs/runtime.md} has the figure.
 */
final class FrameQueue {
  private final Link head = new Link();

  /** Whether a fiber is running in place, so that the head may lag behind it. */
  private boolean inPlace;

  private @Nullable Lookahead lookahead;

  boolean isEmpty() {
    return head.isAlone();
  }

  void add(Fiber fiber) {
    catchUp();
    head.addBefore(fiber);
    if (lookahead != null) {
      lookahead.joined(fiber);
    }
  }

  /** Takes in the fibers whose wait of several frames is over, each in its turn. */
  void merge(TimerWheel frameTimers) {
    if (lookahead != null) {
      lookahead.beginFrame();
    }
    Link place = head.next;
    for (Fiber fiber = frameTimers.takeDue(); fiber != null; fiber = frameTimers.takeDue()) {
      while (place instanceof Fiber other && other.ticket < fiber.ticket) {
        place = place.next;
      }
      fiber.state = States.NEXT_FRAME;
      place.addBefore(fiber);
    }
  }

  /** The fiber that is running in place, if any. */
  @Nullable Fiber running() {
    catchUp();
    return inPlace ? (Fiber) head.next : null;
  }

  /** Runs every fiber whose ticket is at most {@code lastTicket}. */
  void run(long lastTicket, RunLoop loop) {
    long ticketBefore = loop.lastTicket;
    int turns = 0;
    for (; head.next instanceof Fiber first && first.ticket <= lastTicket; turns++) {
      if (loop.carrying == null) {
        runInPlace(lastTicket, loop);
      } else {
        first.unlink();
        loop.run(first);
      }
      loop.runWoken(loop.playing);
    }
    lookahead = Lookahead.after(loop.lastTicket - ticketBefore, turns, lookahead);
  }

  /** Steps fibers until one does more than wait a frame, and leaves that one to the run loop. */
  private void runInPlace(long lastTicket, RunLoop loop) {
    Link link = head.next;
    Fiber unusual = null;
    boolean suspended = false;
    Lookahead ahead = lookahead;
    inPlace = true;
    try {
      while (link instanceof Fiber fiber && fiber.ticket <= lastTicket) {
        if (ahead != null) {
          ahead.beforeStep();
        }
        BaseJob job = fiber.job();
        job.executing = true;
        suspended = Routines.step(fiber);
        job.executing = false;
        if (!suspended
            || fiber.state != States.NEXT_FRAME
            || !loop.stepper.isUndisturbed(fiber, job)) {
          unusual = fiber;
          break;
        }
        fiber.ticket = ++loop.lastTicket;
        link = fiber.next;
        if (ahead != null) {
          ahead.joined(fiber);
        }
      }
    } finally {
      inPlace = false;
      moveHeadTo(link);
    }
    if (unusual != null) {
      unusual.unlink();
      loop.stepper.run(unusual, true, suspended);
    }
  }

  private void catchUp() {
    if (inPlace) {
      Link link = head.next;
      while (((Fiber) link).state == States.NEXT_FRAME) {
        link = link.next;
      }
      moveHeadTo(link);
    }
  }

  private void moveHeadTo(Link first) {
    if (first != head && first != head.next) {
      head.unlink();
      first.addBefore(head);
    }
  }
}
