package dev.coyield.snapshot;

import static dev.coyield.snapshot.FormatReader.check;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BuiltInRoutine;
import dev.coyield.engine.Fork;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Poll;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveLoader;
import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects of an image that has been read, from today's code, and finds the jobs that do
 * not fit. It changes only those new objects, so a refusal leaves the world as it was.
 */
final class Fitter {
  private static final String ANOTHER_CLASS =
      " came back as another class. Give each id back an object of the class that it had.";

  private final Image image;
  private final List<Item> items;
  private final Map<Item, String> descriptions;
  private final Function<String, @Nullable Stateful> blanks;

  /** For each item, those that link to it. */
  private final Map<Item, List<Item>> holders = new HashMap<>();

  private final Set<BaseJob> jobs = new HashSet<>();

  Fitter(Image image, Map<Item, String> descriptions, Function<String, @Nullable Stateful> blanks) {
    this.image = image;
    this.items = image.items;
    this.descriptions = descriptions;
    this.blanks = blanks;
  }

  void fit() throws SaveProblem {
    for (Item item : items) {
      for (int i = 1; i < item.links.length; i += 2) {
        holders.computeIfAbsent(items.get(item.links[i]), key -> new ArrayList<>()).add(item);
      }
    }
    SaveLoader loader = new SaveLoader();
    for (Item item : items) {
      try {
        create(item, loader);
      } catch (SaveProblem problem) {
        refuse(item, problem);
      }
    }
    for (Item item : items) {
      try {
        if (item.problem == null) {
          load(item);
        }
      } catch (SaveProblem problem) {
        refuse(item, problem);
      }
    }
    findMisfits();
  }

  private void create(Item item, SaveLoader loader) throws SaveProblem {
    String description = descriptions.get(item);
    if (description != null) {
      item.form =
          blanks.apply(description) != null
              ? new StatefulForm(description, blanks)
              : loader.find(description, item.values);
      item.object = item.form.create();
    } else if (item.role == Item.CHANNEL && Rebuilding.contentsOf(item.object) == null) {
      throw new SaveProblem("A Channel" + ANOTHER_CLASS);
    } else if (item.role == Item.ENDED_JOB && !(item.object instanceof BaseJob)) {
      throw new SaveProblem("A Job" + ANOTHER_CLASS);
    }
  }

  private void load(Item item) throws SaveProblem {
    @Nullable Object[] values = item.resolve(items);
    if (item.hasForm()) {
      item.form().load(item.object(), values);
    } else if (item.role == Item.CHANNEL) {
      if (!item.contents().fits(values)) {
        throw new SaveProblem("The Signal that a Channel listens to" + ANOTHER_CLASS);
      }
    } else {
      check(values.length == Outcomes.SIZE + (item.role == Item.WAIT ? 1 : 0), "an outcome");
      if (!Outcomes.fits(values)) {
        throw new SaveProblem("An exception" + ANOTHER_CLASS);
      }
    }
  }

  /** Marks an item, and all that reach it, unless the problem is damage. */
  private void refuse(Item item, SaveProblem problem) throws SaveProblem {
    if (problem.isDamage()) {
      throw problem;
    }
    Deque<Item> work = new ArrayDeque<>(List.of(item));
    while (!work.isEmpty()) {
      Item next = work.remove();
      if (next.problem == null) {
        next.problem = problem.getMessage();
        work.addAll(holders.getOrDefault(next, List.of()));
      }
    }
  }

  private void findMisfits() throws SaveProblem {
    for (SavedFiber fiber : image.fibers) {
      if (fiber.job != null) {
        checkPlaceOf(fiber);
        jobs.add(fiber.job);
      }
    }
    Map<SavedFiber, String> problems = new LinkedHashMap<>();
    SavedFiber job = null;
    for (SavedFiber fiber : image.fibers) {
      job = fiber.job != null ? fiber : job;
      String problem = problemOf(fiber);
      if (problem != null) {
        problems.putIfAbsent(job, problem);
      }
    }
    problems.forEach(
        (misfit, problem) -> {
          misfit.dropped = true;
          image.misfits.add(
              new Misfit(misfit.job(), misfit.job + " cannot be restored. " + problem));
        });
    for (Item item : items) {
      if (item.problem != null && item.role == Item.CHANNEL && !holders.containsKey(item)) {
        throw new SaveProblem("A channel of the snapshot cannot be restored. " + item.problem);
      }
    }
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

  /** An id may stand for a live job, but only for one that the restore is going to take apart. */
  private void checkPlaceOf(SavedFiber fiber) throws SaveProblem {
    Object scope = image.scopes.get(fiber.parent).handle;
    check(Jobs.hasEnded(fiber.job()) || Jobs.scopeOf(fiber.job()).handle == scope, "a job's scope");
  }

  private @Nullable String problemOf(SavedFiber fiber) throws SaveProblem {
    for (Item routine : items.subList(fiber.firstRoutine, fiber.firstRoutine + fiber.routines)) {
      if (routine.problem != null) {
        return routine.problem + (routine.object instanceof BuiltInRoutine ? placeOf(fiber) : "");
      }
      check(routine.role == Item.FORMED && routine.object instanceof BaseRoutine, "a routine");
    }
    if (fiber.job == null) {
      Item above = items.get(image.fibers.get(fiber.parent).firstRoutine);
      check(
          above.problem != null || (above.object instanceof Fork fork && fiber.part < fork.size()),
          "a part of a combinator");
    }
    Object source = null;
    if (fiber.wait != Image.NONE) {
      Item wait = items.get(fiber.wait);
      check(wait.role == Item.WAIT, "a wait");
      if (wait.problem != null) {
        return wait.problem + placeOf(fiber);
      }
      source = wait.resolve(items)[Outcomes.SIZE];
    }
    return canWaitFor(fiber, source) ? null : "What it waits for" + ANOTHER_CLASS + placeOf(fiber);
  }

  private boolean canWaitFor(SavedFiber fiber, @Nullable Object source) {
    BaseRoutine top = (BaseRoutine) items.get(fiber.firstRoutine).object();
    return switch (fiber.state) {
      case States.POLLED -> source instanceof Poll;
      case States.QUEUED ->
          source instanceof BaseJob job
              ? jobs.contains(job)
              : Rebuilding.queueOf(source, top) != null;
      default -> true;
    };
  }

  /** A sentence that names the innermost routine that the user wrote, here or further out. */
  private String placeOf(SavedFiber innermost) {
    for (SavedFiber fiber = innermost; ; fiber = image.fibers.get(fiber.parent)) {
      for (Item routine : items.subList(fiber.firstRoutine, fiber.firstRoutine + fiber.routines)) {
        if (routine.form != null && !(routine.object instanceof BuiltInRoutine)) {
          return " The job stands at " + routine.form.where() + ".";
        }
      }
      if (fiber.job != null) {
        return "";
      }
    }
  }
}
