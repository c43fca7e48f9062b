package dev.coyield;

import org.jspecify.annotations.Nullable;

/**
 * The fibers that wait for the next frame, in the order in which they yielded.
 *
 * <p>Most jobs that run from here yield one frame again, which would move each from the front to
 * the back. The list is a ring, so they are run in place instead, and only the head moves, once
 * someone needs it to. That way a resume stores no reference, which costs more under the JDK's
 * default collector than all the rest of it.
 */
final class FrameQueue {
  private Node head = new Node();

  /** Whether a job is running in place, so that the head may lag behind it. */
  private boolean inPlace;

  private boolean interrupted;

  /**
   * Tells the queue that a job was stopped, paused or woken, so that the one which is running in
   * place must go through the driver. Testing one flag is faster than testing for each of these.
   */
  void interrupt() {
    interrupted = true;
  }

  boolean isEmpty() {
    return head.isAlone();
  }

  /** Moves the fibers to a new head. Nothing may be running. */
  void renewHead() {
    Node old = head;
    head = new Node();
    head.takeAll(old);
  }

  void add(Fiber fiber) {
    catchUp();
    head.addBefore(fiber);
  }

  /** Takes in the fibers whose wait of several frames is over, each in its turn. */
  void merge(TimerWheel frameTimers) {
    Node place = head.next;
    for (Fiber fiber = frameTimers.takeDue(); fiber != null; fiber = frameTimers.takeDue()) {
      while (place instanceof Fiber other && other.ticket < fiber.ticket) {
        place = place.next;
      }
      place.addBefore(fiber);
    }
  }

  /** The job that is running in place, if any. */
  @Nullable Fiber running() {
    catchUp();
    return inPlace ? (Fiber) head.next : null;
  }

  /** Runs every fiber whose ticket is at most {@code lastTicket}. */
  void run(long lastTicket, Driver driver) {
    while (head.next != head && ((Fiber) head.next).ticket <= lastTicket) {
      if (head.next instanceof Job) {
        runInPlace(lastTicket, driver);
      } else {
        Fiber part = (Fiber) head.next;
        part.unlink();
        driver.run(part);
      }
      driver.runWoken();
    }
  }

  /** Runs jobs for as long as each does nothing but yield one frame. */
  private void runInPlace(long lastTicket, Driver driver) {
    Agenda agenda = driver.agenda;
    Node node = head.next;
    Job<?> unusual = null;
    boolean suspended = false;
    inPlace = true;
    interrupted = driver.hasWoken();
    try {
      while (node instanceof Job<?> job && job.ticket <= lastTicket) {
        job.executing = true;
        suspended = job.step();
        job.executing = false;
        if (!suspended || job.waiting != Fiber.NEXT_FRAME || interrupted) {
          unusual = job;
          break;
        }
        job.ticket = agenda.nextTicket();
        node = job.next;
      }
    } finally {
      inPlace = false;
      moveHeadTo(node);
    }
    if (unusual != null) {
      unusual.unlink();
      driver.runAfterStep(unusual, suspended);
    }
  }

  private void catchUp() {
    if (inPlace) {
      Node node = head.next;
      while (!((Job<?>) node).executing) {
        node = node.next;
      }
      moveHeadTo(node);
    }
  }

  private void moveHeadTo(Node first) {
    if (first != head && first != head.next) {
      head.unlink();
      first.addBefore(head);
    }
  }
}
