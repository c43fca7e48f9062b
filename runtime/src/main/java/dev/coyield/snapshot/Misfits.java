package dev.coyield.snapshot;

import static dev.coyield.snapshot.Assembly.ANOTHER_CLASS;
import static dev.coyield.snapshot.Damage.check;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.States;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedResource;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.snapshot.Misfit.Standing;
import dev.coyield.spi.save.SaveProblem;
import dev.coyield.spi.save.SavedPlace;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the jobs of an image that has been read which reach an item that has a problem. It also
 * checks that the scopes and fibers fit together, so that a restore cannot fail half-way.
 */
final class Misfits {
  private final Image image;
  private final Map<List<@Nullable String>, Optional<SavedPlace>> places = new HashMap<>();

  /** It is filled when it is first needed. */
  private final Set<BaseJob> jobs = Collections.newSetFromMap(new IdentityHashMap<>());

  Misfits(Image image) {
    this.image = image;
  }

  void find() throws SaveProblem {
    spreadProblems();
    checkScopes();
    Map<SavedFiber, String> ofResources = problemsOfResources();
    SavedFiber job = null;
    for (SavedFiber fiber : image.fibers) {
      job = fiber.job != null ? fiber : job;
      String problem = problemOf(fiber);
      problem = problem == null && !ofResources.isEmpty() ? ofResources.get(fiber) : problem;
      if (problem != null && job != null && !job.dropped) {
        job.dropped = true;

        image.misfits.add(new Misfit(job.job(), problem, chainOf(fiber)));
      }
    }
    for (Item channel : image.channels) {
      check(channel.tag == Tag.CONTENTS, "a channel");
      if (channel.problem != null
          && image.misfits.stream().noneMatch(misfit -> misfit.problem().equals(channel.problem))) {
        throw new SaveProblem("A channel of the snapshot cannot be restored. " + channel.problem);
      }
    }
    dropWhatMisfitsOwn();
  }

  /** Gives each item the problem of a value that it needs. */
  private void spreadProblems() {
    Deque<Item> work = new ArrayDeque<>();
    for (Item item : image.items) {
      if (item.problem != null) {
        work.add(item);
      }
    }
    Map<Item, List<Item>> holders = new HashMap<>();
    for (Item item : work.isEmpty() ? List.<Item>of() : image.items) {
      for (int i = 0; item.problem == null && i < item.values.length; i++) {
        if (item.values[i] instanceof Item link && item.needs(i)) {
          holders.computeIfAbsent(link, key -> new ArrayList<>()).add(item);
        }
      }
    }
    while (!work.isEmpty()) {
      Item next = work.remove();
      for (Item holder : holders.getOrDefault(next, List.of())) {
        if (holder.problem == null) {
          holder.problem = next.problem;
          work.add(holder);
        }
      }
    }
  }

  private void checkScopes() throws SaveProblem {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SavedScope scope : image.scopes) {
      check(scope.handle instanceof Serializable && seen.add(scope.handle), "a scope");
      check(scope.owner == Image.NONE || image.fibers.get(scope.owner).job != null, "a scope");
      Item extras = scope.extras;
      check(
          extras == null
              || (extras.tag == Tag.STATE
                  && extras.problem == null
                  && Rebuilding.fitsExtras(extras.resolve())),
          "a scope");
    }
  }

  private Map<SavedFiber, String> problemsOfResources() throws SaveProblem {
    Map<SavedFiber, String> problems = new HashMap<>();
    Set<Item> abandoned = image.resources.isEmpty() ? Set.of() : heldButNeverRead();
    for (SavedResource resource : image.resources) {
      SavedFiber taker = resource.taker() == Image.NONE ? null : image.fibers.get(resource.taker());
      check(
          resource.item().tag == Tag.RESOURCE && (taker == null || taker.job != null),
          "a resource");
      if (taker != null && resource.item().problem != null) {
        problems.putIfAbsent(taker, resource.item().problem);
      } else if (taker != null && abandoned.contains(resource.item())) {
        problems.putIfAbsent(
            taker,
            "It has a hold, an effect or a permit open in a generator, lambda or collection that"
                + " today's code no longer reads. Keep that variable, and close it after the point.");
      }
    }
    return problems;
  }

  /** The items that something links to, but that today's code cannot reach. */
  private Set<Item> heldButNeverRead() {
    Set<Item> unread = new HashSet<>();
    for (Item item : image.items) {
      for (Object value : item.values) {
        if (value instanceof Item link) {
          unread.add(link);
        }
      }
    }
    Deque<Item> work = new ArrayDeque<>(image.items);
    work.removeIf(unread::contains);
    image.fibers.forEach(fiber -> work.addAll(image.routinesOf(fiber)));
    work.addAll(image.channels);
    while (!work.isEmpty()) {
      Item item = work.remove();
      for (int i = 0; i < item.values.length; i++) {
        if (item.values[i] instanceof Item link && item.needs(i) && unread.remove(link)) {
          work.add(link);
        }
      }
    }
    return unread;
  }

  private @Nullable String problemOf(SavedFiber fiber) throws SaveProblem {
    checkPlaceOf(fiber);
    String problem = null;
    for (int i = fiber.firstRoutine; i < fiber.firstRoutine + fiber.routines; i++) {
      Item routine = image.items.get(i);
      check(routine.tag == Tag.FORMED, "a routine");
      check(routine.problem != null || routine.object instanceof BaseRoutine, "a routine");
      problem = problem == null ? routine.problem : problem;
    }
    Item wait = fiber.wait;
    Item extras = fiber.extras;
    check(
        wait == null || (wait.tag == Tag.STATE && wait.values.length == Outcomes.SIZE + 1),
        "a wait");
    check(extras == null || extras.tag == Tag.STATE, "a job");
    problem = problem == null && wait != null ? wait.problem : problem;
    problem = problem == null && extras != null ? extras.problem : problem;
    if (problem != null) {
      return problem;
    } else if (extras != null && !Rebuilding.fitsExtras(extras.resolve())) {
      return "A failure that it has yet to report" + ANOTHER_CLASS;
    }
    Object[] values = wait == null ? null : wait.resolve();
    boolean fits =
        (values == null || Outcomes.fits(values))
            && canWaitFor(fiber, values == null ? null : values[Outcomes.SIZE]);
    return fits ? null : "What it waits for or resumes with" + ANOTHER_CLASS;
  }

  private void checkPlaceOf(SavedFiber fiber) throws SaveProblem {
    if (fiber.job != null) {
      // An id may stand for a live job, but only for one that the restore is going to take apart.
      Object scope = image.scopes.get(fiber.parent).handle;
      check(Jobs.hasEnded(fiber.job) || Jobs.scopeOf(fiber.job).handle == scope, "a job's scope");
      return;
    }
    SavedFiber parent = image.fibers.get(fiber.parent);
    Item above = image.items.get(parent.firstRoutine);
    check(
        above.problem != null || (above.object instanceof Fork fork && fiber.part < fork.size()),
        "a part of a combinator");
  }

  private boolean canWaitFor(SavedFiber fiber, @Nullable Object source) {
    if (fiber.state != States.QUEUED) {
      return fiber.state != States.POLLED || source instanceof Poll;
    } else if (source instanceof BaseJob job) {
      for (int i = jobs.isEmpty() ? image.fibers.size() - 1 : -1; i >= 0; i--) {
        jobs.add(image.fibers.get(i).job);
      }
      return jobs.contains(job);
    }
    Object top = image.items.get(fiber.firstRoutine).object();
    return Rebuilding.queueOf(source, (BaseRoutine) top) != null;
  }

  /** Lists the user's routines from the job's outermost to this fiber's innermost. */
  private List<Standing> chainOf(SavedFiber innermost) throws SaveProblem {
    List<Standing> chain = new ArrayList<>();
    for (SavedFiber fiber = innermost; ; fiber = image.fibers.get(fiber.parent)) {
      for (Item routine : image.routinesOf(fiber)) {
        SavedPlace place = routine.form instanceof StatefulForm ? null : placeOf(routine);
        if (place != null) {
          chain.add(new Standing(place, routine.resolve()));
        }
      }
      if (fiber.job != null) {
        Collections.reverse(chain);
        return chain;
      }
    }
  }

  private @Nullable SavedPlace placeOf(Item routine) throws SaveProblem {
    String description = routine.headAt(0, String.class);
    String outline = routine.textOrNullAt(1);
    List<String> key = Arrays.asList(description, outline);
    Optional<SavedPlace> place = places.get(key);
    if (place == null) {
      place = Optional.ofNullable(SavedPlace.of(description, outline));
      places.put(key, place);
    }
    return place.orElse(null);
  }

  private void dropWhatMisfitsOwn() {
    for (SavedScope scope : image.scopes) {
      scope.dropped =
          (scope.parent != Image.NONE && image.scopes.get(scope.parent).dropped)
              || (scope.owner != Image.NONE && image.fibers.get(scope.owner).dropped);
    }
    for (SavedFiber fiber : image.fibers) {
      fiber.dropped |=
          fiber.job == null
              ? image.fibers.get(fiber.parent).dropped
              : image.scopes.get(fiber.parent).dropped;
    }
  }
}
