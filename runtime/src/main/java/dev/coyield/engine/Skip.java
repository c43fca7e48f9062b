package dev.coyield.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays a scope forward on its own. Its fibers move to a private agenda with a private clock, the
 * ordinary frame runs on that, and they move back.
 */
public final class Skip {
  private static final int FRAMES_PER_SECOND = 60;

  private final ScopeNode root;
  private final RunLoop loop;
  private final Agenda agenda;

  /** What gives each scope its {@code deltaTime()} back afterwards. */
  private final Map<ScopeNode, Double> ratesOfFrame = new HashMap<>();

  private Skip(ScopeNode root) {
    this.root = root;
    this.loop = root.loop;
    this.agenda = new Agenda(new Clock(this::privateRealTime), loop);
  }

  private long privateRealTime() {
    return agenda.clock.game;
  }

  /** Plays at most so many seconds, and returns whether no job is left in the scope. */
  public static boolean play(ScopeNode scope, double maxSeconds) {
    RunLoop loop = scope.loop;
    if (loop.isSkipping()) {
      throw new IllegalStateException("Another skip is under way. Skip when that one has ended.");
    }
    if (scope.paused) {
      throw new IllegalStateException(
          "A paused scope cannot be skipped. Resume it, and close its holds, first.");
    }
    BaseJob job = ScopeNode.executingJobOf(scope.subtree());
    if (job != null) {
      throw new IllegalStateException(
          job + " is executing inside the scope to skip. Skip it from outside.");
    }
    RunLoop outer = loop.enter();
    try {
      new Skip(scope).run(Math.ceil(maxSeconds * FRAMES_PER_SECOND - Clock.ROUNDING * 100));
      return scope.isEmpty();
    } finally {
      loop.leave(outer);
    }
  }

  private void run(double maxFrames) {
    Clock clock = agenda.clock;
    clock.real(); // Real time counts from its first reading.
    for (ScopeNode scope : root.subtree()) {
      ratesOfFrame.put(scope, scope.rateOfFrame());
    }
    List<Fiber> woken = listWoken();
    moveTo(agenda);
    for (Fiber fiber : woken) {
      agenda.remove(fiber);
      fiber.state = States.READY;
      agenda.woken.addBefore(fiber);
    }
    Fiber caller = loop.stepper.running;
    loop.stepper.running = null;
    loop.playing = agenda;
    try {
      FrameRunner frames = new FrameRunner(loop, agenda);
      loop.runWoken(agenda);
      while (clock.frame < maxFrames && !agenda.isIdle()) {
        clock.fixedStep = loop.agenda.clock.fixedStep;
        clock.maxDelta = loop.agenda.clock.maxDelta;
        clock.pass(1.0 / FRAMES_PER_SECOND);
        frames.runWholeFrame();
      }
    } finally {
      loop.stepper.running = caller;
      loop.playing = loop.agenda;
      moveTo(loop.agenda);
    }
  }

  /** Lists the scope's fibers that have been woken and have not run yet, in that order. */
  private List<Fiber> listWoken() {
    List<Fiber> fibers = new ArrayList<>();
    for (Link link = loop.agenda.woken.next; link instanceof Fiber fiber; link = link.next) {
      if (ratesOfFrame.containsKey(fiber.job().scope)) {
        fibers.add(fiber);
      }
    }
    return fibers;
  }

  private void moveTo(Agenda target) {
    List<ScopeNode> scopes = root.subtree();
    List<Fiber> fibers = new ArrayList<>();
    for (BaseJob job : ScopeNode.jobsOf(scopes)) {
      if (!Pausing.isFrozen(job)) {
        fibers.addAll(Routines.withParts(job));
      }
    }
    for (Fiber fiber : fibers) {
      fiber.agenda().takeOut(fiber);
    }
    for (ScopeNode scope : scopes) {
      // A scope that was made during the skip gets the delta of its parent.
      Double rate = ratesOfFrame.getOrDefault(scope, ratesOfFrame.getOrDefault(scope.parent, 0.0));
      ratesOfFrame.put(scope, rate);
      scope.settleTime();
      scope.anchorTo(target, rate);
      scope.totalSpeed = scope.speedInTree();
    }
    fibers.sort(Comparator.comparingLong(fiber -> fiber.ticket));
    target.putBackInOrder(fibers);
  }
}
