package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Requests;
import dev.coyield.engine.RunLoop;
import dev.coyield.engine.ScopeNode;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a scheduler's snapshots how a job had ended, just before a restore changes that.
 *
 * <p>A snapshot cannot list the jobs that have ended, since the scheduler keeps none. Yet only a
 * restore can change an ending, so it is enough to note it then, in each snapshot that was taken
 * while it held. The ticket of an ended job says since when that is.
 */
final class PastEndings {
  /** Oldest first. */
  private final List<Watched> images = new ArrayList<>();

  private int sizeAfterPruning;

  private static final class Watched extends WeakReference<Image> {
    final long ticket;

    Watched(Image image) {
      super(image);
      ticket = image.ticket;
    }
  }

  private PastEndings() {}

  /** Dates an image that has just been taken, and keeps track of it for as long as it lives. */
  static void watch(Image image, RunLoop loop) {
    image.loop = loop;
    image.ticket = loop.lastTicket;
    PastEndings endings = loop.snapshots instanceof PastEndings known ? known : new PastEndings();
    loop.snapshots = endings;
    if (endings.images.size() > 2 * endings.sizeAfterPruning) {
      endings.images.removeIf(watched -> watched.get() == null);
      endings.sizeAfterPruning = endings.images.size();
    }
    endings.images.add(new Watched(image));
  }

  /** Notes the ending of a job that is about to be made live, or to be given another. */
  static void noteBeforeChange(BaseJob job) {
    ScopeNode scope = Jobs.scopeOf(job);
    if (scope == null || !(scope.loop.snapshots instanceof PastEndings endings)) {
      return; // It has been read from a file, or its scheduler has no snapshots.
    }
    long endedAt = Requests.ticketOf(job);
    for (int i = endings.images.size() - 1; i >= 0; i--) {
      Watched watched = endings.images.get(i);
      if (watched.ticket < endedAt) {
        return;
      }
      Image image = watched.get();
      if (image != null && liesIn(scope, image)) {
        image.pastEndings.put(job, Jobs.endingOf(job));
      }
    }
  }

  private static boolean liesIn(ScopeNode innermost, Image image) {
    for (ScopeNode scope = innermost; scope != null; scope = scope.parent) {
      if (scope.handle == image.scopes.get(0).handle) {
        return true;
      }
    }
    return false;
  }
}
