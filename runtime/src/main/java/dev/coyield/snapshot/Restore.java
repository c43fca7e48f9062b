package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Pausing;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Resource;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stopping;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveForm;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The steps of a restore. The user's code runs only before and after the {@link Rewind}, so it
 * never sees a scope that is half restored.
 */
public final class Restore {
  private Restore() {}

  /** Puts the image's scope inside the target, and returns it. */
  public static ScopeNode into(ScopeNode target, Image image) {
    Set<ScopeNode> present = checkCall(target, image);
    if (killUnsavedJobs(present)) {
      present = checkCall(target, image);
    }
    List<Resource> effects = OpenResources.effectsIn(present);
    if (!effects.isEmpty()) {
      pauseSavedJobs(present);
      OpenResources.undo(effects);
      present = checkCall(target, image);
    }
    Rewind rewind = new Rewind(target, image, present);
    target.agenda.clock.setStanding(true);
    try {
      rewind.run();
    } finally {
      target.agenda.clock.setStanding(false);
    }
    rewind.failures.forEach(thrown -> target.loop.reporter.report(null, thrown));
    OpenResources.applyEffects(image, rewind.scopes);
    rewind.stopped.forEach(Rebuilding::tellWatchers);
    return rewind.scopes.get(0);
  }

  /** Kills and closes a scope, puts the image's scope in its parent, and returns that. */
  public static ScopeNode inPlaceOf(ScopeNode old, Image image) {
    ScopeNode parent = Objects.requireNonNull(old.parent);
    checkCall(parent, image);
    Stopping.closeAndKill(old);
    return into(parent, image);
  }

  /** Returns the image's scopes as they are now, with all that lies inside them. */
  private static Set<ScopeNode> checkCall(ScopeNode target, Image image) {
    checkIsOpen(target);
    Set<ScopeNode> present = new LinkedHashSet<>();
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
    return present;
  }

  public static void checkIsOpen(ScopeNode target) {
    if (target.closed) {
      throw new IllegalStateException("This scope is closed. Restore into an open one.");
    }
  }

  /**
   * A clean-up or an undo must not wake a job that is about to be rewound, which ends this pause.
   */
  private static void pauseSavedJobs(Set<ScopeNode> scopes) {
    for (BaseJob job : ScopeNode.jobsOf(scopes)) {
      if (!Jobs.isUnsaved(job)) {
        Pausing.setPaused(job, true);
      }
    }
  }

  /** Returns whether there were any. */
  private static boolean killUnsavedJobs(Set<ScopeNode> scopes) {
    List<BaseJob> jobs = ScopeNode.jobsOf(scopes);
    jobs.removeIf(job -> !Jobs.isUnsaved(job));
    if (!jobs.isEmpty()) {
      pauseSavedJobs(scopes);
      Stopping.stopEach(Jobs.scopeOf(jobs.get(0)).loop, jobs, true);
    }
    return !jobs.isEmpty();
  }
}
