package dev.coyield.snapshot;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Resource;
import dev.coyield.engine.Resources;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.ScopeNode;
import dev.coyield.engine.Stateful;
import dev.coyield.snapshot.Image.SavedResource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Closes the holds, effects and permits that a restore rewinds, and opens those of its image. */
final class OpenResources {
  private OpenResources() {}

  /** Lists the open resources that jobs of these scopes took, oldest first. */
  static List<Resource> takenIn(Set<ScopeNode> scopes) {
    Set<RunLoop> loops = new LinkedHashSet<>();
    scopes.forEach(scope -> loops.add(scope.loop));
    List<Resource> taken = new ArrayList<>();
    for (RunLoop loop : loops) {
      for (Resource resource : Resources.openIn(loop)) {
        ScopeNode takenIn = Resources.takenIn(resource);
        while (takenIn != null && !scopes.contains(takenIn)) {
          takenIn = takenIn.parent;
        }
        if (takenIn != null) {
          taken.add(resource);
        }
      }
    }
    return taken;
  }

  static List<Resource> effectsIn(Set<ScopeNode> scopes) {
    List<Resource> effects = takenIn(scopes);
    effects.removeIf(resource -> !Resources.isEffect(resource));
    return effects;
  }

  /** Undoes effects, newest first. */
  static void undo(List<Resource> effects) {
    for (int i = effects.size() - 1; i >= 0; i--) {
      close(effects.get(i));
    }
  }

  private static void close(Resource resource) {
    ScopeNode scope = Resources.takenIn(resource);
    BaseJob taker = Resources.takerOf(resource);
    try {
      Resources.close(resource, true);
    } catch (Throwable thrown) {
      if (scope != null) {
        scope.loop.reporter.report(taker, thrown);
      }
    }
  }

  /**
   * Takes the image's holds and permits before it closes those that are open now, so that a scope
   * outside which has both does not run in between.
   *
   * @param toSettle takes what may have waiters to serve
   */
  static void retake(
      Image image, List<ScopeNode> scopes, List<Resource> openNow, Collection<Stateful> toSettle) {
    Set<Resource> toClose = new LinkedHashSet<>(openNow);
    for (SavedResource saved : image.resources) {
      if (comesBack(saved, image, scopes.get(0).loop)) {
        Resource resource = (Resource) saved.item().object();
        ScopeNode takenIn = scopes.get(saved.takenIn());
        ScopeNode before = Resources.takenIn(resource);
        if (before != null && before.loop != takenIn.loop) {
          close(resource);
        }
        saved.item().contents().load(saved.item().resolve());
        if (!Resources.isEffect(resource)) {
          Resources.open(resource, takenIn, takerOf(saved, image));
          toClose.remove(resource);
        }
      }
    }
    for (Resource resource : toClose) {
      close(resource);
      toSettle.add(Resources.contentsOf(resource));
    }
  }

  /** Applies the image's effects, oldest first. */
  static void applyEffects(Image image, List<ScopeNode> scopes) {
    RunLoop loop = scopes.get(0).loop;
    for (SavedResource saved : image.resources) {
      if (comesBack(saved, image, loop)
          && saved.item().object() instanceof Resource effect
          && Resources.isEffect(effect)) {
        BaseJob taker = takerOf(saved, image);
        try {
          // An earlier effect may have ended its job, and then nobody would close it.
          if (taker == null || !Jobs.hasEnded(taker)) {
            Resources.open(effect, scopes.get(saved.takenIn()), taker);
          }
        } catch (Throwable thrown) {
          loop.reporter.report(taker, thrown);
        }
      }
    }
  }

  /** Those of a misfit are left out, since nobody would close them. */
  private static boolean comesBack(SavedResource saved, Image image, RunLoop loop) {
    Item item = saved.item();
    if (item.problem != null
        || image.scopes.get(saved.takenIn()).dropped
        || (saved.taker() != Image.NONE && image.fibers.get(saved.taker()).dropped)) {
      return false;
    } else if (item.object instanceof BaseHold && item.resolve()[0] instanceof BaseScope held) {
      ScopeNode scope = ScopeNode.of(held);
      return scope != null && scope.loop == loop;
    }
    return true;
  }

  private static @Nullable BaseJob takerOf(SavedResource saved, Image image) {
    return saved.taker() == Image.NONE ? null : image.fibers.get(saved.taker()).job;
  }
}
