package dev.coyield.snapshot;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BaseScope;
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
import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import dev.coyield.engine.WaitQueue;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedHold;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes an image of a scope, and changes nothing. It first lists the fibers with their routines,
 * and then goes through the items' values, which adds further items to the end of the list.
 */
public final class Capture {
  private static final String NO_FUTURES =
      "A wait for a future cannot be saved. Take the snapshot when it is over, or have a job"
          + " outside the scope await the future and pass the result on through a Channel.";

  private final Function<String, @Nullable Stateful> blanks;
  private final Map<String, SaveForm> forms = new HashMap<>();
  private final Image image;
  private final Map<ScopeNode, Integer> scopeIndexes = new HashMap<>();

  /** The live fiber of each saved one. */
  private final List<Fiber> fibers;

  /** Of the fibers, it has only those that have been asked for, as most never are. */
  private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();

  private boolean fibersAreIndexed;

  /** For messages: for each item, the fiber through which it was first reached. */
  private int[] reachedFrom;

  private Capture(Function<String, @Nullable Stateful> blanks, int jobs) {
    this.blanks = blanks;
    this.image = new Image(jobs);
    this.fibers = new ArrayList<>(jobs);
    this.reachedFrom = new int[jobs + 1];
  }

  /** Makes an image of a scope, those inside it, and some further channels. */
  public static Image of(
      ScopeNode root, List<?> channels, Function<String, @Nullable Stateful> blanks)
      throws SaveProblem {
    if (root.parent == null) {
      throw new IllegalStateException(
          "The scheduler itself cannot be saved. Start the jobs to save in a scope from newScope().");
    } else if (root.closed) {
      throw new IllegalStateException("This scope is closed, so it has nothing to save.");
    }
    List<ScopeNode> scopes = root.subtree();
    checkNoneIsExecuting(scopes);
    List<BaseJob> posts = root.loop.inbox.postsOf(scopes);
    if (!posts.isEmpty()) {
      throw new SaveProblem(
          posts.get(0)
              + " cannot be saved: "
              + Machines.placeOf(Routines.topOf(posts.get(0)))
              + " has been posted and has not run. Take the snapshot after the next update, or use"
              + " start.");
    }
    scopes.removeIf(scope -> scope.closed); // Their last jobs are being stopped.
    List<BaseJob> jobs = ScopeNode.jobsOf(scopes);
    root.agenda.clock.setStanding(true);
    try {
      return new Capture(blanks, jobs.size()).capture(scopes, jobs, channels);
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

  private Image capture(List<ScopeNode> scopes, List<BaseJob> jobs, List<?> channels)
      throws SaveProblem {
    scopes.forEach(this::addScope);
    int scope = 0;
    for (BaseJob job : jobs) {
      while (scopes.get(scope) != Jobs.scopeOf(job)) { // The jobs come scope by scope.
        scope++;
      }
      addJob(job, scope);
    }
    for (int i = 0; i < scopes.size(); i++) {
      image.scopes.get(i).owner = fiberIndexOf(scopes.get(i).owner);
    }
    addHolds(scopes.get(0));
    for (Object channel : channels) {
      itemFor(channel, Image.NONE);
    }
    for (int i = 0; i < image.items.size(); i++) {
      link(image.items.get(i), reachedFrom[i]);
    }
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
      addChildren(job);
    }
  }

  private void addChildren(BaseJob job) throws SaveProblem {
    int parent = fibers.size() - 1;
    List<Fiber> all = Routines.withParts(job);
    for (int i = 1; i < all.size(); i++) {
      Part child = (Part) all.get(i);
      while (fibers.get(parent) != child.parent) { // Depth first, it is above the last fiber.
        parent = image.fibers.get(parent).parent;
      }
      SavedFiber savedChild = new SavedFiber(null);
      savedChild.parent = parent;
      savedChild.part = child.index;
      parent = fibers.size();
      addFiber(child, savedChild);
    }
  }

  private void addFiber(Fiber fiber, SavedFiber saved) throws SaveProblem {
    int index = fibers.size();
    fibers.add(fiber);
    image.fibers.add(saved);
    try {
      saved.firstRoutine = image.items.size();
      for (BaseRoutine routine = Routines.topOf(fiber);
          routine != null;
          routine = Routines.callerOf(routine)) {
        SaveForm form = Objects.requireNonNull(formOf(routine));
        add(new Item(Item.FORMED, routine, form, form.save(routine)), index);
        saved.routines++;
      }
      addWait(fiber, saved, index);
    } catch (SaveProblem problem) {
      throw refusal(index, "", problem);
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
    Object target = Requests.targetOf(fiber);
    if (target instanceof WaitQueue queue) {
      target = queue.owner;
      if (target == null) {
        throw new SaveProblem(NO_FUTURES);
      } else if (target instanceof BaseJob job && !scopeIndexes.containsKey(Jobs.scopeOf(job))) {
        throw new SaveProblem(
            "It waits for "
                + job
                + ", which is outside the scope. Start that job inside the scope, or wait for a"
                + " Signal that it fires.");
      }
    }
    if (outcome != null || target != null) {
      @Nullable Object[] values = Outcomes.save(outcome, Outcomes.SIZE + 1);
      values[Outcomes.SIZE] = target;
      saved.wait = add(new Item(Item.WAIT, null, null, values), index);
    }
  }

  private void addHolds(ScopeNode root) {
    for (Resource resource : Resources.openIn(root.loop)) {
      ScopeNode takenIn = Resources.takenIn(resource);
      while (takenIn != null && !scopeIndexes.containsKey(takenIn)) {
        takenIn = takenIn.parent;
      }
      if (takenIn != null && resource instanceof BaseHold hold) {
        SavedHold saved = new SavedHold(hold, (BaseScope) Resources.contentsOf(hold).save()[0]);
        saved.takenIn = scopeIndexes.getOrDefault(takenIn, 0);
        saved.taker = fiberIndexOf(Resources.takerOf(hold));
        image.holds.add(saved);
      }
    }
  }

  /** Replaces each value that has a state of its own with a link to its item. */
  private void link(Item item, int fiber) throws SaveProblem {
    int count = 0;
    for (int i = 0; i < item.values.length; i++) {
      Object value = item.values[i];
      if (value == null || value instanceof Number || value instanceof String) {
        continue;
      }
      int target;
      try {
        target = itemFor(value, fiber);
      } catch (SaveProblem problem) {
        throw refusal(fiber, ", because of " + describe(item, i), problem);
      }
      if (target != Image.NONE) {
        if (count == item.links.length) {
          item.links = Arrays.copyOf(item.links, 2 * count + 2);
        }
        item.links[count++] = i;
        item.links[count++] = target;
        item.values[i] = null;
      }
    }
    if (count < item.links.length) {
      item.links = Arrays.copyOf(item.links, count);
    }
  }

  /** Returns the index of a value's item, or NONE if it is held by reference. */
  private int itemFor(Object value, int fiber) throws SaveProblem {
    if (value instanceof BaseJob job) {
      return Jobs.hasEnded(job) ? endedJobItem(job, fiber) : Image.NONE;
    } else if (value instanceof BaseRoutine routine) {
      return routineItem(routine, fiber);
    }
    Stateful contents = Rebuilding.contentsOf(value);
    SaveForm form = contents != null ? null : formOf(value);
    if (contents == null && form == null) {
      return Image.NONE;
    }
    Integer known = indexes.get(value);
    if (known != null) {
      return known;
    }
    return addShared(
        form == null
            ? new Item(Item.CHANNEL, value, null, Objects.requireNonNull(contents).save())
            : new Item(Item.FORMED, value, form, form.save(value)),
        fiber);
  }

  private int endedJobItem(BaseJob job, int fiber) {
    Integer known = indexes.get(job);
    return known != null
        ? known
        : addShared(
            new Item(Item.ENDED_JOB, job, null, Outcomes.save(Jobs.endingOf(job), Outcomes.SIZE)),
            fiber);
  }

  /** A routine that a job outside the snapshot is running cannot run again, as if it had ended. */
  private int routineItem(BaseRoutine routine, int fiber) throws SaveProblem {
    if (Routines.isOnFiber(routine)) {
      indexFibers();
    }
    Integer known = indexes.get(routine);
    if (known != null) {
      return known;
    }
    boolean unstarted = Routines.isUnstarted(routine);
    SaveForm form =
        unstarted || routine instanceof BuiltInRoutine
            ? Objects.requireNonNull(formOf(routine))
            : SaveForm.ofEnded(routine);
    int role = unstarted ? Item.UNSTARTED_ROUTINE : Item.FORMED;
    return addShared(new Item(role, routine, form, form.save(routine)), fiber);
  }

  private @Nullable SaveForm formOf(Object value) throws SaveProblem {
    if (!(value instanceof Stateful stateful)) {
      return SaveForm.of(value);
    } else if (value instanceof BuiltInRoutine routine && routine.holdsFuture()) {
      throw new SaveProblem(NO_FUTURES);
    } else if (value instanceof Serializable && SaveForm.of(stateful.save()[0]) == null) {
      return null; // A wait for a condition that has no form is held by reference too.
    }
    return forms.computeIfAbsent(stateful.tag(), tag -> new StatefulForm(tag, blanks));
  }

  private int fiberIndexOf(@Nullable BaseJob job) {
    if (job == null || Jobs.hasEnded(job)) {
      return Image.NONE;
    }
    indexFibers();
    return indexes.getOrDefault(job, Image.NONE);
  }

  /** Gives each live job the index of its fiber, and each of its routines that of its item. */
  private void indexFibers() {
    for (int i = 0; !fibersAreIndexed && i < fibers.size(); i++) {
      SavedFiber saved = image.fibers.get(i);
      indexes.put(fibers.get(i), i);
      for (int item = saved.firstRoutine; item < saved.firstRoutine + saved.routines; item++) {
        indexes.put(image.items.get(item).object, item);
      }
    }
    fibersAreIndexed = true;
  }

  private int addShared(Item item, int fiber) {
    indexes.put(item.object, image.items.size());
    return add(item, fiber);
  }

  private int add(Item item, int fiber) {
    int index = image.items.size();
    if (index == reachedFrom.length) {
      reachedFrom = Arrays.copyOf(reachedFrom, 2 * index);
    }
    reachedFrom[index] = fiber;
    image.items.add(item);
    return index;
  }

  private static String describe(Item item, int value) {
    return switch (item.role) {
      case Item.CHANNEL -> "an item of a Channel";
      case Item.ENDED_JOB -> "the result of " + item.object;
      case Item.WAIT -> value < Outcomes.SIZE ? "the value that it resumes with" : "its wait";
      default -> item.form().nameOfValue(value) + " in " + item.form().where();
    };
  }

  private SaveProblem refusal(int fiberIndex, String cause, SaveProblem problem) {
    String subject = "The scope";
    if (fiberIndex != Image.NONE) {
      Fiber fiber = fibers.get(fiberIndex);
      subject = Jobs.jobOf(fiber).toString();
      for (BaseRoutine routine : Routines.chain(fiber)) {
        if (!(routine instanceof BuiltInRoutine)) {
          subject += ", which stands at " + Machines.placeOf(routine) + ",";
          break;
        }
      }
    }
    return new SaveProblem(subject + " cannot be saved" + cause + ". " + problem.getMessage());
  }
}
