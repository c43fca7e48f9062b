package dev.coyield;

import dev.coyield.engine.ScopeNode;
import dev.coyield.snapshot.Capture;
import dev.coyield.snapshot.Format;
import dev.coyield.snapshot.Image;
import dev.coyield.snapshot.Misfit;
import dev.coyield.snapshot.Restore;
import dev.coyield.spi.save.SaveProblem;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Scope} and its running routines at one moment. It never changes, and can be {@linkplain
 * Scope#restore(Snapshot) restored} any number of times.
 *
 * <p>To save a game, write it in one graph with your own objects, by Java serialisation or by Kryo
 * with references on. It holds your objects by reference, so they are written as they are then.
 */
public final class Snapshot implements Serializable {
  private static final long serialVersionUID = 1;

  // Every release stores these three fields and no others, so that each can tell a newer format.
  private final int formatVersion;
  private final long @Nullable [] numbers;

  @SuppressWarnings("serial") // It can be saved if the user's objects can.
  private final @Nullable Object @Nullable [] objects;

  /** The same, with its live objects. After deserialisation, the first restore works it out. */
  private transient @Nullable Image image;

  private Snapshot(Image image) {
    Format.Written written = Format.write(image);
    this.formatVersion = Format.VERSION;
    this.numbers = written.numbers;
    this.objects = written.objects;
    this.image = image;
  }

  /** For deserialisers. */
  @SuppressWarnings("UnusedMethod")
  private Snapshot() {
    formatVersion = 0;
    numbers = null;
    objects = null;
  }

  static Snapshot of(ScopeNode scope, Channel<?>[] also) {
    try {
      return new Snapshot(Capture.of(scope, List.of(also), Blanks::of));
    } catch (SaveProblem problem) {
      throw new SnapshotException(String.valueOf(problem.getMessage()));
    }
  }

  Scope restoreInto(ScopeNode target, @Nullable BiConsumer<Job<?>, SnapshotException> handler) {
    if (target.closed) {
      throw new IllegalStateException("This scope is closed. Restore into an open one.");
    }
    Image whole = image();
    List<Misfit> misfits = whole.misfits();
    if (handler == null && !misfits.isEmpty()) {
      throw new SnapshotException(
          misfits.get(0).message()
              + (misfits.size() > 1 ? " Jobs that do not fit: " + misfits.size() + "." : ""));
    }
    ScopeNode restored = Restore.into(target, whole);
    for (Misfit misfit : misfits) {
      Objects.requireNonNull(handler)
          .accept((Job<?>) misfit.job(), new SnapshotException(misfit.message()));
    }
    return Scope.of(restored);
  }

  private Image image() {
    if (image == null) {
      try {
        image = Format.read(formatVersion, numbers, objects, Blanks::of);
      } catch (SaveProblem problem) {
        throw new SnapshotException(String.valueOf(problem.getMessage()));
      }
    }
    return image;
  }
}
