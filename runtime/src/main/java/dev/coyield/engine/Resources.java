package dev.coyield.engine;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens, closes and lists resources. */
public final class Resources {
  private Resources() {}

  /** Opens a resource for the job of a fiber, or for no job. */
  public static void open(Resource resource, @Nullable Fiber taker) {
    if (taker == null) {
      open(resource, null, null);
      return;
    }
    // What an effect takes is not the job's, as a restore applies the effect again.
    RunLoop loop = taker.loop();
    Fiber outer = loop.applying;
    loop.applying = resource.isEffect() ? taker : outer;
    try {
      open(resource, outer == taker ? null : taker.job().scope, taker.job());
    } finally {
      loop.applying = outer;
    }
  }

  /** Opens a resource as the newest one, or only gives one that is open its place and taker. */
  public static void open(Resource resource, @Nullable ScopeNode takenIn, @Nullable BaseJob taker) {
    boolean wasOpen = resource.open;
    resource.unlink();
    resource.open = true;
    resource.takenIn = takenIn;
    resource.taker = taker == null ? null : new WeakReference<>(taker);
    if (takenIn != null && takenIn.parent != null) { // No snapshot holds the scheduler's own jobs.
      takenIn.loop.resources.addBefore(resource);
    }
    try {
      if (!wasOpen) {
        resource.begin();
      }
    } catch (Throwable thrown) {
      forget(resource);
      throw thrown;
    }
  }

  /** Closes a resource, unless it is closed already. */
  public static void close(Resource resource, boolean inRestore) {
    if (resource.open) {
      forget(resource);
      resource.end(inRestore);
    }
  }

  private static void forget(Resource resource) {
    ScopeNode scope = resource.takenIn;
    resource.open = false;
    resource.takenIn = null;
    resource.taker = null;
    if (scope != null && scope.loop.allowsThisThread()) {
      resource.unlink();
    } else if (scope != null) {
      scope.loop.inbox.offerTask(
          () -> {
            if (!resource.open) {
              resource.unlink();
            }
          });
    }
  }

  public static boolean isEffect(Resource resource) {
    return resource.isEffect();
  }

  public static boolean isOpen(Resource resource) {
    return resource.open;
  }

  /** Lists the open resources that a scheduler's jobs have taken, oldest first. */
  public static List<Resource> openIn(RunLoop loop) {
    List<Resource> open = new ArrayList<>();
    for (Link link = loop.resources.next; link instanceof Resource resource; link = link.next) {
      if (resource.open) {
        open.add(resource);
      }
    }
    return open;
  }

  public static @Nullable ScopeNode takenIn(Resource resource) {
    return resource.takenIn;
  }

  public static @Nullable BaseJob takerOf(Resource resource) {
    return resource.taker == null ? null : resource.taker.get();
  }

  public static Stateful contentsOf(Resource resource) {
    return resource.contents();
  }
}
