package dev.coyield;

/** Runs the phases of a frame, each in its fixed order. The driver must have been entered. */
final class FrameRunner {
  private final Driver driver;
  private final Timeline timeline;
  private final Agenda agenda;

  /** Holds the place in a list of polled fibers while routines change that list. */
  private final Node bookmark = new Node();

  FrameRunner(Driver driver) {
    this.driver = driver;
    this.timeline = driver.timeline;
    this.agenda = driver.agenda;
  }

  /** Begins a frame, whose delta is the time that has passed since the last. */
  void begin() {
    timeline.beginFrame();
    agenda.beginFrame();
    driver.inbox.admit();
  }

  void runWholeFrame() {
    begin();
    Node fixedWaiters = agenda.polledIn(Phase.FIXED_UPDATE);
    for (long steps = timeline.takeFixedSteps(); steps > 0 && !fixedWaiters.isAlone(); steps--) {
      run(Phase.FIXED_UPDATE);
    }
    run(Phase.UPDATE);
    run(Phase.LATE_UPDATE);
    run(Phase.END_OF_FRAME);
  }

  void run(Phase phase) {
    if (phase == Phase.UPDATE) {
      serveInbox();
      agenda.nextFrame.run(agenda.lastTicketOfPreviousFrame, driver);
      runTimers();
    }
    timeline.inFixedStep = phase == Phase.FIXED_UPDATE;
    try {
      poll(phase);
    } finally {
      timeline.inFixedStep = false;
      bookmark.unlink();
    }
  }

  /** Serves the posts, tasks and futures that have been admitted. */
  void serveInbox() {
    Inbox inbox = driver.inbox;
    for (Node entry = inbox.takeAdmitted(); entry != null; entry = inbox.takeAdmitted()) {
      if (entry instanceof Job<?> job) {
        job.launch();
      } else if (entry instanceof FutureRelay relay) {
        relay.deliver();
      } else {
        try {
          ((Inbox.Task) entry).action.run();
        } catch (Throwable failure) {
          driver.report(null, failure);
        }
      }
      driver.runWoken();
    }
  }

  private void runTimers() {
    for (Fiber fiber = agenda.takeDueTimer(); fiber != null; fiber = agenda.takeDueTimer()) {
      driver.run(fiber);
      driver.runWoken();
    }
  }

  private void poll(Phase phase) {
    Node waiters = agenda.polledIn(phase);
    long passBegins = agenda.nextTicket();
    Node node = waiters.next;
    while (node instanceof Fiber fiber && fiber.ticket < passBegins) {
      if (fiber.due > timeline.frame || driver.staysAfterPoll(fiber)) {
        node = fiber.next;
      } else {
        fiber.next.addBefore(bookmark);
        driver.endPoll(fiber);
        driver.runWoken();
        node = bookmark.next;
        bookmark.unlink();
      }
    }
  }
}
