package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Fiber;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Part;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Requests;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.Routines;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.States;
import dev.coyield.engine.WaitQueue;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedResource;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes an image of a scope, and changes nothing. It lists the scopes, the fibers with their
 * routines and the open resources. An {@link ItemCollector} then adds what those hold.
 */
public final class Capture {
  private final Image image;
  private final ItemCollector items;
  private final Map<ScopeNode, Integer> scopeIndexes = new HashMap<>();

  /** The own scopes of unsaved jobs, and those inside them. */
  private final Set<ScopeNode> leftOut;

  /** It is filled when it is first needed. */
  private final IdentityHashMap<BaseJob, Integer> jobIndexes = new IdentityHashMap<>();

  private Capture(ApiTypes types, int jobs, Set<ScopeNode> leftOut) {
    this.image = new Image(jobs, jobs);
    this.items = new ItemCollector(image, types, jobs);
    this.leftOut = leftOut;
  }

  /** Makes an image of a scope, those inside it, and some further channels. */
  public static Image of(ScopeNode root, List<?> channels, ApiTypes types) throws SaveProblem {
    if (root.parent == null) {
      throw new IllegalStateException(
          "The scheduler itself cannot be saved. Start the jobs to save in a scope from newScope().");
    } else if (root.closed) {
      throw new IllegalStateException("This scope is closed, so it has nothing to save.");
    }
    List<ScopeNode> all = root.subtree();
    checkNoneIsExecuting(all);
    List<ScopeNode> scopes = new ArrayList<>();
    Set<ScopeNode> leftOut = new HashSet<>();
    for (ScopeNode scope : all) {
      boolean unsaved = scope != root && scope.owner != null && Jobs.isUnsaved(scope.owner);
      (unsaved || leftOut.contains(scope.parent) ? leftOut : scopes).add(scope);
    }
    checkNoneIsPosted(root.loop.inbox.postsOf(scopes));
    List<BaseJob> jobs = ScopeNode.jobsOf(scopes);
    root.agenda.clock.setStanding(true);
    try {
      Image image = new Capture(types, jobs.size(), leftOut).capture(scopes, jobs, channels);
      PastEndings.watch(image, root.loop);
      return image;
    } finally {
      root.agenda.clock.setStanding(false);
    }
  }

  static void checkNoneIsExecuting(Collection<ScopeNode> scopes) {
    BaseJob job = ScopeNode.executingJobOf(scopes);
    if (job != null) {
      throw new IllegalStateException(
          job
              + " is executing inside the snapshot's scope. Call snapshot and restore from"
              + " outside it, or in a task given to Scheduler.execute.");
    }
  }

  private static void checkNoneIsPosted(List<BaseJob> posts) throws SaveProblem {
    if (!posts.isEmpty()) {
      throw new SaveProblem(
          posts.get(0)
              + " cannot be saved: "
              + Machines.placeOf(Routines.topOf(posts.get(0)))
              + " has been posted and has not run. Take the snapshot after the next update, or use"
              + " start.");
    }
  }

  private Image capture(List<ScopeNode> scopes, List<BaseJob> jobs, List<?> channels)
      throws SaveProblem {
    scopes.forEach(this::addScope);
    int scope = 0;
    for (BaseJob job : jobs) {
      while (scopes.get(scope) != Jobs.scopeOf(job)) { // The jobs come scope by scope.
        scope++;
      }
      if (!Jobs.isUnsaved(job)) {
        addJob(job, scope);
      }
    }
    for (int i = 0; i < scopes.size(); i++) {
      SavedScope saved = image.scopes.get(i);
      saved.owner = indexOf(scopes.get(i).owner);
      saved.extras = stateOf(Rebuilding.extrasOf(scopes.get(i)), saved.owner);
    }
    Resources.openIn(scopes.get(0).loop).forEach(this::addIfTakenInside);
    for (Object channel : channels) {
      image.channels.add(Objects.requireNonNull(items.itemFor(channel, Image.NONE)));
    }
    items.collect();
    return image;
  }

  private void addScope(ScopeNode scope) {
    SavedScope saved = new SavedScope(Objects.requireNonNull(scope.handle));
    saved.parent = scopeIndexes.getOrDefault(scope.parent, Image.NONE);
    saved.pausedItself = scope.pausedItself;
    saved.speed = scope.speed;
    saved.time = scope.now();
    saved.fraction = scope.fractionNow();
    scopeIndexes.put(scope, image.scopes.size());
    image.scopes.add(saved);
  }

  private void addJob(BaseJob job, int scope) throws SaveProblem {
    SavedFiber saved = new SavedFiber(job);
    saved.parent = scope;
    saved.pausedItself = Pausing.isPausedItself(job);
    saved.age = Jobs.ageOf(job);
    addFiber(job, saved);
    if (Routines.hasParts(job)) {
      addParts(job);
    }
  }

  private void addParts(BaseJob job) throws SaveProblem {
    int first = image.fibers.size() - 1;
    int parent = first;
    List<Fiber> all = Routines.withParts(job);
    for (int i = 1; i < all.size(); i++) {
      Part part = (Part) all.get(i);
      while (all.get(parent - first) != part.parent) { // Depth first, it is above the last fiber.
        parent = image.fibers.get(parent).parent;
      }
      SavedFiber saved = new SavedFiber(null);
      saved.parent = parent;
      saved.part = part.index;
      parent = first + i;
      addFiber(part, saved);
    }
  }

  private void addFiber(Fiber fiber, SavedFiber saved) throws SaveProblem {
    int index = image.fibers.size();
    image.fibers.add(saved);
    try {
      saved.firstRoutine = image.items.size();
      for (BaseRoutine routine = Routines.topOf(fiber);
          routine != null;
          routine = Routines.callerOf(routine)) {
        Item item = ItemCollector.formed(Tag.FORMED, routine, items.formOf(routine));
        items.add(Objects.requireNonNull(item), index);
        saved.routines++;
      }
      addWait(fiber, saved, index);
      saved.extras = stateOf(Rebuilding.extrasOf(fiber), index);
    } catch (SaveProblem problem) {
      throw refusal(fiber, problem);
    }
  }

  private void addWait(Fiber fiber, SavedFiber saved, int index) throws SaveProblem {
    saved.ticket = Requests.ticketOf(fiber);
    saved.state = Requests.stateOf(fiber);
    switch (saved.state) {
      case States.READY, States.NEXT_FRAME -> {
        saved.state = States.FRAMES;
        saved.timeLeft = 1;
      }
      case States.FRAMES, States.GAME_TIME, States.REAL_TIME ->
          saved.timeLeft = Requests.timeLeft(fiber);
      default -> {}
    }
    Object outcome = Requests.outcomeOf(fiber);
    Object source = Requests.targetOf(fiber);
    if (source instanceof WaitQueue queue) {
      source = queue.owner;
      if (source == null) {
        throw new SaveProblem(ItemCollector.NO_FUTURES);
      } else if (source instanceof BaseJob job && Rebuilding.waitsForUnsavedCleanUp(fiber, job)) {
        saved.state = States.FRAMES;
        saved.timeLeft = 1;
        source = null;
      } else if (source instanceof BaseJob job && !isSaved(job)) {
        throw new SaveProblem(
            "It waits for "
                + job
                + ", which is outside the scope or unsaved. Start that job inside the scope, or"
                + " wait for a Signal that it fires.");
      }
    }
    if (outcome != null || source != null) {
      saved.wait = stateOf(Outcomes.saveWait(outcome, source), index);
    }
  }

  private boolean isSaved(BaseJob job) {
    return scopeIndexes.containsKey(Jobs.scopeOf(job)) && !Jobs.isUnsaved(job);
  }

  private @Nullable Item stateOf(@Nullable Object @Nullable [] values, int fiber) {
    return values == null ? null : items.add(new Item(Tag.STATE, null, null, values), fiber);
  }

  private void addIfTakenInside(Resource resource) {
    BaseJob taker = Resources.takerOf(resource);
    ScopeNode takenIn = Resources.takenIn(resource);
    while (takenIn != null && !scopeIndexes.containsKey(takenIn) && !leftOut.contains(takenIn)) {
      takenIn = takenIn.parent;
    }
    Integer scope = scopeIndexes.get(takenIn);
    if (scope != null && (taker == null || !Jobs.isUnsaved(taker))) {
      Item item = new Item(Tag.RESOURCE, resource, null, Resources.contentsOf(resource).save());
      int fiber = indexOf(taker);
      image.resources.add(new SavedResource(items.add(item, fiber), scope, fiber));
    }
  }

  private int indexOf(@Nullable BaseJob job) {
    if (job == null || Jobs.hasEnded(job)) {
      return Image.NONE;
    }
    for (int i = jobIndexes.isEmpty() ? image.fibers.size() - 1 : -1; i >= 0; i--) {
      BaseJob saved = image.fibers.get(i).job;
      if (saved != null) {
        jobIndexes.put(saved, i);
      }
    }
    return jobIndexes.getOrDefault(job, Image.NONE);
  }

  /** It reads the live fiber, since the routine that is refused has no item. */
  private static SaveProblem refusal(Fiber fiber, SaveProblem problem) {
    String subject = Jobs.jobOf(fiber).toString();
    for (BaseRoutine routine : Routines.chain(fiber)) {
      if (!(routine instanceof BuiltInRoutine)) {
        subject += ", which stands at " + Machines.placeOf(routine) + ",";
        break;
      }
    }
    return new SaveProblem(subject + " cannot be saved. " + problem.getMessage());
  }
}
