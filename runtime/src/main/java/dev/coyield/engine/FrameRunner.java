package dev.coyield.engine;

/**
 * Runs the passes of an agenda's frames, in their fixed order. For a frame, the loop must have been
 * entered.
 */
public final class FrameRunner {
  private final RunLoop loop;
  private final Agenda agenda;
  private final Clock clock;

  /** Holds the place in a list of polled fibers while routines change that list. */
  private final Link bookmark = new Link();

  public FrameRunner(RunLoop loop, Agenda agenda) {
    this.loop = loop;
    this.agenda = agenda;
    this.clock = agenda.clock;
  }

  /** Begins a frame, whose delta is the time that has passed since the last. */
  public void begin() {
    clock.beginFrame();
    agenda.beginFrame();
    if (!loop.isSkipping()) {
      loop.inbox.admit();
      loop.reporter.admit();
    }
  }

  public void runWholeFrame() {
    begin();
    Link fixedWaiters = agenda.polled[Poll.FIXED_UPDATE];
    for (long steps = clock.takeFixedSteps(); steps > 0 && !fixedWaiters.isAlone(); steps--) {
      run(Poll.FIXED_UPDATE);
    }
    run(Poll.UPDATE);
    run(Poll.LATE_UPDATE);
    run(Poll.END_OF_FRAME);
  }

  public void run(int pass) {
    if (pass == Poll.UPDATE) {
      if (!loop.isSkipping()) {
        while (loop.reporter.reportAdmitted()) {
          loop.runWoken(agenda);
        }
        serveInbox();
      }
      agenda.nextFrame.run(agenda.lastTicketOfPreviousFrame, loop);
      runTimers();
    }
    clock.inFixedStep = pass == Poll.FIXED_UPDATE;
    try {
      poll(agenda.polled[pass]);
    } finally {
      clock.inFixedStep = false;
      bookmark.unlink();
    }
    if (pass == Poll.END_OF_FRAME && loop.afterFrame != null && !loop.isSkipping()) {
      loop.afterFrame.run();
    }
  }

  /** Serves the posts, tasks and futures that have been admitted, as far as the time slice goes. */
  void serveInbox() {
    for (Link entry = loop.inbox.takeAdmitted(); entry != null; entry = loop.inbox.takeAdmitted()) {
      if (entry instanceof BaseJob job) {
        Jobs.launch(job);
      } else {
        runTask((Inbox.Task) entry);
      }
      loop.runWoken(agenda);
      if (loop.slice != null && loop.slice.isOver()) {
        return;
      }
    }
  }

  private void runTask(Inbox.Task task) {
    Carrying carrying = loop.carrying;
    Object[] outerValues = carrying == null ? null : carrying.read();
    try {
      task.action.run();
    } catch (Throwable thrown) {
      loop.reporter.report(null, thrown);
    }
    if (carrying != null) {
      carrying.write(outerValues);
    }
  }

  /** Closes the scheduler. No update follows, so all that one would have done is done now. */
  public void close() {
    RunLoop outer = loop.enter();
    try {
      Stopping.closeAndKill(loop.root);
      loop.inbox.refuseTasks();
      for (Link entry = loop.inbox.takeAdmitted();
          entry != null;
          entry = loop.inbox.takeAdmitted()) {
        if (entry instanceof BaseJob post) { // It is for the Co.scope() of an executing job.
          Stopping.kill(post);
        } else {
          runTask((Inbox.Task) entry);
        }
      }
      loop.reporter.admit();
      while (loop.reporter.reportAdmitted()) {
        // Each turn has made one report.
      }
    } finally {
      loop.leave(outer);
    }
    EventLoopHost host = loop.host;
    if (host != null) {
      host.close();
    }
  }

  private void runTimers() {
    for (Fiber fiber = agenda.takeDueTimer(); fiber != null; fiber = agenda.takeDueTimer()) {
      loop.run(fiber);
      loop.runWoken(agenda);
    }
  }

  private void poll(Link waiters) {
    long passBegins = ++loop.lastTicket;
    Link link = waiters.next;
    while (link instanceof Fiber fiber && fiber.ticket < passBegins) {
      if (fiber.due > clock.frame || loop.stepper.poll(fiber)) {
        link = fiber.next;
      } else {
        fiber.next.addBefore(bookmark);
        loop.stepper.afterPoll(fiber);
        loop.runWoken(agenda);
        link = bookmark.next;
        bookmark.unlink();
      }
    }
  }
}
