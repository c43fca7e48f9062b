package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Part;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedHold;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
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
  private final ScopeNode target;
  private final Image image;

  /** The image's scopes as they are now, with all that lies inside them. */
  private final Set<ScopeNode> present = new LinkedHashSet<>();

  private final List<ScopeNode> scopes = new ArrayList<>();
  private final Fiber[] fibers;

  /** The jobs that end without clean-up. */
  private final List<BaseJob> stopped = new ArrayList<>();

  private final Set<Stateful> channels = new LinkedHashSet<>();
  private final Consumer<BaseRoutine> dropRoutine = this::drop;

  private Restore(ScopeNode target, Image image) {
    this.target = target;
    this.image = image;
    this.fibers = new Fiber[image.fibers.size()];
  }

  /** Puts the image's scope inside the target, and returns it. */
  public static ScopeNode into(ScopeNode target, Image image) {
    Restore restore = new Restore(target, image);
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
      ScopeNode scope = ScopeNode.of(saved.handle);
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
    List<Resource> holdsSince = holdsTakenInside();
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
    for (BaseJob job : stopped) {
      Rebuilding.setEnded(job, Failure.STOP);
      Rebuilding.wakeWaiters(job);
    }
    loadEndedJobs();
    channels.forEach(Stateful::settle);
  }

  /** Lists the open holds that jobs of the present scopes took. */
  private List<Resource> holdsTakenInside() {
    List<Resource> taken = new ArrayList<>();
    // The present scopes may be another scheduler's.
    for (Resource resource :
        Resources.openIn(present.isEmpty() ? target.loop : present.iterator().next().loop)) {
      ScopeNode takenIn = Resources.takenIn(resource);
      while (takenIn != null && !present.contains(takenIn)) {
        takenIn = takenIn.parent;
      }
      if (takenIn != null) {
        taken.add(resource);
      }
    }
    return taken;
  }

  /** The image's own jobs go first, so that those left in the scopes are the ones to stop. */
  private void dismantleJobs() {
    for (SavedFiber saved : image.fibers) {
      if (saved.job != null && !Jobs.hasEnded(saved.job)) {
        Rebuilding.dismantle(saved.job, dropRoutine);
      }
    }
    ScopeNode.jobsOf(present).forEach(this::stop);
  }

  private void stop(BaseJob job) {
    Rebuilding.dismantle(job, dropRoutine);
    stopped.add(job);
  }

  private void drop(BaseRoutine routine) {
    if (!(routine instanceof BuiltInRoutine builtIn)) {
      Machines.release(routine);
      return;
    }
    Stateful channel = builtIn.dismantle();
    if (channel != null) {
      channels.add(channel);
    }
  }

  private void rebuildScopes() {
    Set<ScopeNode> kept = new HashSet<>();
    for (SavedScope saved : image.scopes) {
      ScopeNode parent = saved.parent == Image.NONE ? target : scopes.get(saved.parent);
      ScopeNode scope = ScopeNode.of(saved.handle);
      if (scope == null || scope.loop != target.loop) {
        scope = new ScopeNode(parent, null);
        scope.bind(saved.handle);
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
    for (ScopeNode scope : present) {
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
  private void retakeHolds(List<Resource> holdsSince) {
    Set<Resource> toClose = new LinkedHashSet<>(holdsSince);
    for (SavedHold saved : image.holds) {
      SavedFiber taker = saved.taker == Image.NONE ? null : image.fibers.get(saved.taker);
      ScopeNode scope = saved.scope == null ? target.loop.root : ScopeNode.of(saved.scope);
      if (scope != null && scope.loop == target.loop && (taker == null || !taker.dropped)) {
        BaseJob job = taker == null ? null : taker.job;
        ScopeNode old = Resources.takenIn(saved.handle);
        if (old != null && old.loop != target.loop) {
          Resources.close(saved.handle, true);
        }
        Resources.contentsOf(saved.handle).load(new @Nullable Object[] {saved.scope});
        Resources.open(saved.handle, scopes.get(saved.takenIn), job);
        toClose.remove(saved.handle);
      }
    }
    toClose.forEach(hold -> Resources.close(hold, true));
  }

  private void loadItems() {
    for (Item item : image.items) {
      if (item.problem == null && item.object instanceof BaseRoutine routine) {
        // A job outside may have started it since. That job keeps it, and the image gets another.
        BaseRoutine free =
            Routines.isOnFiber(routine) ? (BaseRoutine) item.form().create() : routine;
        Routines.setStarted(free, item.role != Item.UNSTARTED_ROUTINE);
        item.object = free;
      }
    }
    for (Item item : image.items) {
      if (item.problem == null && item.role == Item.CHANNEL) {
        item.contents().load(item.resolve(image.items));
        channels.add(item.contents());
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
      Part child = new Part(fibers[saved.parent], saved.part);
      ((Fork) Routines.topOf(child.parent)).adopt(child);
      fibers[index] = child;
    }
    for (int i = saved.routines - 1; i >= 0; i--) {
      BaseRoutine routine = (BaseRoutine) image.items.get(saved.firstRoutine + i).object();
      Routines.pushAgain(fibers[index], routine);
      if (i == 0 && routine instanceof BuiltInRoutine builtIn) {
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
      case States.FORKED -> Requests.awaitPart(fiber);
      case States.QUEUED ->
          Requests.queue(
              fiber, Objects.requireNonNull(Rebuilding.queueOf(source, Routines.topOf(fiber))));
      default -> Requests.timer(fiber, saved.state, saved.timeLeft);
    }
    Rebuilding.file(fiber);
  }

  /** A job outside that another restore has made live again is left alone. */
  private void loadEndedJobs() {
    for (Item item : image.items) {
      if (item.role == Item.ENDED_JOB
          && item.problem == null
          && item.object instanceof BaseJob job
          && Jobs.hasEnded(job)) {
        Rebuilding.setEnded(job, Outcomes.load(item.resolve(image.items)));
      }
    }
  }
}
