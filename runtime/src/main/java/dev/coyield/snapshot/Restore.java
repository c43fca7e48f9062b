package dev.coyield.snapshot;

import dev.coyield.engine.ChildFiber;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Frame;
import dev.coyield.engine.Frames;
import dev.coyield.engine.JobFiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Pause;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Requests;
import dev.coyield.engine.States;
import dev.coyield.engine.Timeline;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedHold;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.Machines;
import dev.coyield.spi.SaveForm;
import dev.coyield.spi.SaveProblem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts an image back, into the objects that it was made of or read with. The image has been checked
 * and so has the call, before anything changes. After that nothing can fail, and no routine runs.
 */
public final class Restore {
  private final Timeline target;
  private final Image image;
  private final Shells shells;

  /** The image's scopes as they are now, with all that lies inside them. */
  private final Set<Timeline> present = new LinkedHashSet<>();

  private final List<Timeline> scopes = new ArrayList<>();
  private final Fiber[] fibers;

  /** The jobs that end without clean-up. */
  private final List<JobFiber> stopped = new ArrayList<>();

  private final Set<Object> channels = new LinkedHashSet<>();
  private final Consumer<Frame> dropRoutine = this::drop;

  private Restore(Timeline target, Image image, Shells shells) {
    this.target = target;
    this.image = image;
    this.shells = shells;
    this.fibers = new Fiber[image.fibers.size()];
  }

  /** Puts the image's scope inside the target, and returns it. */
  public static Timeline into(Timeline target, Image image, Shells shells) {
    Restore restore = new Restore(target, image, shells);
    restore.checkCall();
    target.agenda.clock.setStanding(true);
    try {
      restore.run();
    } finally {
      target.agenda.clock.setStanding(false);
    }
    restore.stopped.forEach(Rebuilding::tellWatchers);
    return restore.scopes.get(0);
  }

  private void checkCall() {
    for (SavedScope saved : image.scopes) {
      Timeline scope = shells.timelineOf(saved.handle);
      if (scope != null && !present.contains(scope)) {
        scope.loop.checkThread();
        present.addAll(scope.subtree());
      }
    }
    if (present.contains(target)) {
      throw new IllegalStateException(
          "A scope cannot be restored into itself. Call restore on the scope around it.");
    }
    Capture.checkNoneIsExecuting(present);
    for (Item item : image.items) {
      if (item.object != null && SaveForm.isRunning(item.object)) {
        throw new IllegalStateException(
            "A generator of the snapshot is running. Call restore from outside it.");
      }
    }
  }

  private void run() {
    List<Pause> holdsSince = holdsTakenInside();
    dismantleJobs();
    rebuildScopes();
    retakeHolds(holdsSince);
    for (int i = 0; i < scopes.size(); i++) {
      Rebuilding.followPauses(scopes.get(i));
    }
    loadItems();
    for (int i = 0; i < fibers.length; i++) {
      rebuildFiber(i);
    }
    for (int i : image.ticketOrder()) {
      if (!image.fibers.get(i).dropped) {
        resumeWaiting(image.fibers.get(i), fibers[i]);
      }
    }
    for (JobFiber job : stopped) {
      Rebuilding.setEnded(job, Failure.STOP);
      Rebuilding.wakeWaiters(job);
    }
    loadEndedJobs();
    channels.forEach(shells::settleChannel);
  }

  /** Lists the open holds that jobs of the present scopes took. */
  private List<Pause> holdsTakenInside() {
    Set<Timeline> held = new LinkedHashSet<>(target.heldScopes);
    for (Timeline scope : present) {
      if (!scope.holds.isEmpty()) {
        held.add(scope); // It is not among those of the tree if it has been closed.
      }
    }
    if (!present.isEmpty()) {
      held.addAll(present.iterator().next().heldScopes); // They may be another scheduler's.
    }
    List<Pause> pauses = new ArrayList<>();
    for (Timeline scope : held) {
      for (Pause pause : scope.holds) {
        Timeline takenIn = pause.takenIn;
        while (takenIn != null && !present.contains(takenIn)) {
          takenIn = takenIn.parent;
        }
        if (takenIn != null) {
          pauses.add(pause);
        }
      }
    }
    return pauses;
  }

  /** The image's own jobs go first, so that those left in the scopes are the ones to stop. */
  private void dismantleJobs() {
    for (SavedFiber saved : image.fibers) {
      if (saved.job != null && !Jobs.hasEnded(saved.job)) {
        Rebuilding.dismantle(saved.job, dropRoutine);
      }
    }
    Timeline.jobsOf(present).forEach(this::stop);
  }

  private void stop(JobFiber job) {
    Rebuilding.dismantle(job, dropRoutine);
    stopped.add(job);
  }

  private void drop(Frame routine) {
    if (!(routine instanceof Rewindable builtIn)) {
      Machines.release(routine);
      return;
    }
    Object channel = builtIn.drop();
    if (channel != null) {
      channels.add(channel);
    }
  }

  private void rebuildScopes() {
    Set<Timeline> kept = new HashSet<>();
    for (SavedScope saved : image.scopes) {
      Timeline parent = saved.parent == Image.NONE ? target : scopes.get(saved.parent);
      Timeline scope = shells.timelineOf(saved.handle);
      if (scope == null || scope.loop != target.loop) {
        scope = new Timeline(parent, null);
        shells.bind(saved.handle, scope);
      }
      scope.pausedItself = saved.pausedItself;
      scope.speed = saved.speed;
      // The outermost scope keeps its place among its siblings, if it stays where it is.
      boolean moves = saved.parent != Image.NONE || scope.parent != parent;
      Rebuilding.reopen(scope, parent, moves, saved.time, saved.fraction);
      scopes.add(scope);
      if (saved.dropped) {
        present.add(scope);
      } else {
        kept.add(scope);
      }
    }
    for (Timeline scope : present) {
      if (!kept.contains(scope)) {
        Rebuilding.close(scope).forEach(this::stop);
      }
    }
    for (SavedFiber saved : image.fibers) {
      if (saved.job != null) {
        Rebuilding.reassign(saved.job, scopes.get(saved.parent), saved.pausedItself);
      }
    }
    for (int i = 0; i < scopes.size(); i++) {
      SavedScope saved = image.scopes.get(i);
      if (saved.owner != Image.NONE && !saved.dropped) {
        Rebuilding.setOwner(scopes.get(i), image.fibers.get(saved.owner).job());
      }
    }
  }

  /**
   * Takes the saved holds before it closes the present ones, so that a scope outside which has both
   * does not run in between. A misfit's holds are left out, since nobody would close them.
   */
  private void retakeHolds(List<Pause> holdsSince) {
    for (SavedHold saved : image.holds) {
      SavedFiber taker = saved.taker == Image.NONE ? null : image.fibers.get(saved.taker);
      Timeline scope = saved.scope == null ? target.loop.root : shells.timelineOf(saved.scope);
      if (scope != null && scope.loop == target.loop && (taker == null || !taker.dropped)) {
        JobFiber job = taker == null ? null : taker.job;
        Pause pause = new Pause(saved.handle, scope, scopes.get(saved.takenIn), job);
        shells.bind(pause);
        Pausing.take(pause);
      }
    }
    holdsSince.forEach(Pausing::release);
  }

  private void loadItems() {
    for (Item item : image.items) {
      if (item.problem == null && item.object instanceof Frame routine) {
        // A job outside may have started it since. That job keeps it, and the image gets another.
        Frame free = Frames.isOnFiber(routine) ? (Frame) item.form().create() : routine;
        Rebuilding.setStarted(free, item.role != Item.UNSTARTED_ROUTINE);
        item.object = free;
      }
    }
    for (Item item : image.items) {
      if (item.problem == null && item.role == Item.CHANNEL) {
        shells.loadChannel(item.object(), item.resolve(image.items));
        channels.add(item.object());
      } else if (item.problem == null && item.hasForm()) {
        try {
          item.form().load(item.object(), item.resolve(image.items));
        } catch (SaveProblem impossible) {
          throw new AssertionError("These values have been saved or loaded before.", impossible);
        }
      }
    }
  }

  private void rebuildFiber(int index) {
    SavedFiber saved = image.fibers.get(index);
    if (saved.dropped) {
      if (saved.job != null) {
        stopped.add(saved.job);
      }
      return;
    }
    if (saved.job != null) {
      Rebuilding.revive(saved.job, saved.age);
      fibers[index] = saved.job;
    } else {
      ChildFiber child = new ChildFiber(fibers[saved.parent], saved.part);
      ((Fork) Frames.topOf(child.parent)).adopt(child);
      fibers[index] = child;
    }
    for (int i = saved.routines - 1; i >= 0; i--) {
      Frame routine = (Frame) image.items.get(saved.firstRoutine + i).object();
      Frames.pushAgain(fibers[index], routine);
      if (i == 0 && routine instanceof Rewindable builtIn) {
        builtIn.restored();
      }
    }
  }

  private void resumeWaiting(SavedFiber saved, Fiber fiber) {
    @Nullable Object source = null;
    if (saved.wait != Image.NONE) {
      @Nullable Object[] values = image.items.get(saved.wait).resolve(image.items);
      Requests.setOutcome(fiber, Outcomes.load(values));
      source = values[Outcomes.SIZE];
    }
    switch (saved.state) {
      case States.POLLED -> Requests.poll(fiber, (Poll) Objects.requireNonNull(source));
      case States.FORKED -> Requests.awaitChild(fiber);
      case States.QUEUED ->
          Requests.queue(
              fiber,
              source instanceof JobFiber job
                  ? Rebuilding.waitersOf(job)
                  : Objects.requireNonNull(shells.queueOf(source, Frames.topOf(fiber))));
      default -> Requests.timer(fiber, saved.state, saved.timeLeft);
    }
    Rebuilding.file(fiber);
  }

  /** A job outside that another restore has made live again is left alone. */
  private void loadEndedJobs() {
    for (Item item : image.items) {
      if (item.role == Item.ENDED_JOB
          && item.problem == null
          && item.object instanceof JobFiber job
          && Jobs.hasEnded(job)) {
        Rebuilding.setEnded(job, Outcomes.load(item.resolve(image.items)));
      }
    }
  }
}
