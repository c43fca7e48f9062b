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
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.save.MachineFields;
import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts an image back, into the objects that it was made of or read with. The image has been checked
 * and so has the call. So nothing can fail, and no routine runs.
 */
final class Rewind {
  /** The image's scopes, once they are back. */
  final List<ScopeNode> scopes = new ArrayList<>();

  /** The jobs that end without clean-up. */
  final List<BaseJob> stopped = new ArrayList<>();

  /** What the keys of the script's sets and maps have thrown. */
  final List<Throwable> failures = new ArrayList<>();

  private final ScopeNode target;
  private final Image image;

  /** The image's scopes as they are now, with all that lies inside them. */
  private final Set<ScopeNode> present;

  private final Fiber[] fibers;

  /** The channels and permits whose waiters may have no more reason to wait. */
  private final Set<Stateful> toSettle = new LinkedHashSet<>();

  private final Consumer<BaseRoutine> dropRoutine = this::drop;

  Rewind(ScopeNode target, Image image, Set<ScopeNode> present) {
    this.target = target;
    this.image = image;
    this.present = present;
    this.fibers = new Fiber[image.fibers.size()];
  }

  void run() {
    List<Resource> openNow = OpenResources.takenIn(present);
    dismantleJobs();
    rebuildScopes();
    loadItems();
    OpenResources.retake(image, scopes, openNow, toSettle);
    scopes.forEach(Rebuilding::followPauses);
    for (int i = 0; i < fibers.length; i++) {
      rebuildFiber(i);
    }
    stopped.forEach(job -> Rebuilding.setEnded(job, Failure.STOP));
    loadEndings();
    loadExtras();
    for (int i : image.ticketOrder()) {
      if (!image.fibers.get(i).dropped) {
        resumeWaiting(image.fibers.get(i), fibers[i]);
      }
    }
    stopped.forEach(Rebuilding::wakeWaiters);
    toSettle.forEach(Stateful::settle);
    present.forEach(Rebuilding::settle);
    scopes.forEach(Rebuilding::settle);
  }

  /** The image's own jobs go first, so that those left in the scopes are the ones to stop. */
  private void dismantleJobs() {
    for (SavedFiber saved : image.fibers) {
      if (saved.job != null && !Jobs.hasEnded(saved.job)) {
        Rebuilding.dismantle(saved.job, dropRoutine);
      } else if (saved.job != null) {
        PastEndings.noteBeforeChange(saved.job);
      }
    }
    ScopeNode.jobsOf(present).forEach(this::stop);
  }

  private void stop(BaseJob job) {
    Rebuilding.dismantle(job, dropRoutine);
    stopped.add(job);
  }

  private void drop(BaseRoutine routine) {
    if (routine instanceof MachineFields || !(routine instanceof BuiltInRoutine builtIn)) {
      Machines.release(routine);
      return;
    }
    Stateful source = builtIn.dismantle();
    if (source != null) {
      toSettle.add(source);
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
      (saved.dropped ? present : kept).add(scope);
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

  private void loadItems() {
    for (Item item : image.items) {
      if (item.problem == null && item.object instanceof BaseRoutine routine) {
        if (Routines.isOnFiber(routine)) {
          // A job outside has started it since. That job keeps it, and the image gets another.
          item.object = item.form().create();
        }
        Routines.setStarted((BaseRoutine) item.object(), item.tag != Tag.UNSTARTED_ROUTINE);
      }
    }
    List<Item> made = new ArrayList<>();
    for (Item item : image.items) {
      if (item.problem != null) {
        continue;
      }
      if (item.form != null) {
        load(item);
      } else if (item.tag == Tag.CONTENTS) {
        item.contents().load(item.resolve());
        toSettle.add(item.contents());
      } else if (item.tag == Tag.MADE) {
        made.add(item);
      }
    }
    // Sets and maps come last, as the hash code of a key may depend on what else is put back.
    made.sort(
        Comparator.comparing(item -> item.object instanceof Set || item.object instanceof Map));
    made.forEach(this::refill);
  }

  private static void load(Item item) {
    try {
      item.form().load(item.object(), item.resolve());
    } catch (SaveProblem impossible) {
      throw new AssertionError("These values have been saved or loaded before.", impossible);
    }
  }

  private void refill(Item made) {
    try {
      Containers.fill(made.object(), made.resolve());
    } catch (RuntimeException thrownByAKey) {
      failures.add(thrownByAKey);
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
    Fiber fiber = saved.job;
    if (saved.job != null) {
      Rebuilding.revive(saved.job, saved.age);
    } else {
      Part part = new Part(fibers[saved.parent], saved.part);
      ((Fork) Routines.topOf(part.parent)).adopt(part);
      fiber = part;
    }
    fibers[index] = Objects.requireNonNull(fiber);
    if (saved.wait != null) {
      Requests.setOutcome(fiber, Outcomes.load(saved.wait.resolve()));
    }
    for (int i = saved.routines - 1; i >= 0; i--) {
      Item item = image.items.get(saved.firstRoutine + i);
      Routines.pushAgain(fiber, (BaseRoutine) item.object());
      if (i == 0 && item.form instanceof StatefulForm) {
        ((BuiltInRoutine) item.object()).restored();
      }
    }
  }

  private void loadEndings() {
    image.pastEndings.forEach(Rewind::setEnding);
    for (Item item : image.items) {
      if (item.tag == Tag.ENDED_JOB && item.problem == null) {
        setEnding((BaseJob) item.object(), Outcomes.load(item.resolve()));
      }
    }
  }

  /** A job outside that another restore has made live again is left alone. */
  private static void setEnding(BaseJob job, @Nullable Object ending) {
    if (Jobs.hasEnded(job) && !Outcomes.areSame(Jobs.endingOf(job), ending)) {
      PastEndings.noteBeforeChange(job);
      Rebuilding.setEnded(job, ending);
    }
  }

  private void loadExtras() {
    for (int i = 0; i < scopes.size(); i++) {
      SavedScope saved = image.scopes.get(i);
      if (!saved.dropped) {
        Rebuilding.loadExtras(scopes.get(i), saved.extras == null ? null : saved.extras.resolve());
      }
    }
    for (int i = 0; i < fibers.length; i++) {
      SavedFiber saved = image.fibers.get(i);
      if (!saved.dropped) {
        Rebuilding.loadExtras(fibers[i], saved.extras == null ? null : saved.extras.resolve());
      }
    }
  }

  private static void resumeWaiting(SavedFiber saved, Fiber fiber) {
    Object source = saved.wait == null ? null : Item.resolve(saved.wait.values[Outcomes.SIZE]);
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
}
