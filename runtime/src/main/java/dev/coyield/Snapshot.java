package dev.coyield;

import dev.coyield.engine.ScopeNode;
import dev.coyield.snapshot.ApiTypes;
import dev.coyield.snapshot.Capture;
import dev.coyield.snapshot.Format;
import dev.coyield.snapshot.Image;
import dev.coyield.snapshot.Misfit;
import dev.coyield.snapshot.Restore;
import dev.coyield.spi.save.SaveProblem;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Scope} and its running routines at one moment. It never changes, and can be {@linkplain
 * Scope#restore(Snapshot) restored} any number of times.
 *
 * <p>To save a game, store what {@link #toBytes} returns beside your own data. A snapshot can also
 * be written in one graph with your objects, by Java serialisation or by Kryo with references on.
 * It holds your objects by reference, so they are written as they are then.
 */
public final class Snapshot implements Serializable {
  private static final long serialVersionUID = 1;

  private static final ApiTypes TYPES = SnapshotTypes.INSTANCE;

  // Every release stores these three fields and no others, so that each can tell a newer format.
  private final int formatVersion;

  /** Only format 1 has these. */
  private final long @Nullable [] numbers;

  /** Those of format 2, or one collection of them. */
  @SuppressWarnings("serial") // It can be saved if the user's objects can.
  private final @Nullable Object @Nullable [] objects;

  /** The same, with its live objects. After deserialisation, its first use works it out. */
  private transient @Nullable Image image;

  private Snapshot(Image image) {
    this.formatVersion = Format.VERSION;
    this.numbers = null;
    this.objects = new Object[] {new SnapshotContents(image)};
    this.image = image;
  }

  /** For deserialisers. */
  @SuppressWarnings("UnusedMethod")
  private Snapshot() {
    formatVersion = 0;
    numbers = null;
    objects = null;
  }

  interface Step<T> {
    T take() throws SaveProblem;
  }

  static <T> T orRefuse(Step<T> step) {
    try {
      return step.take();
    } catch (SaveProblem problem) {
      SnapshotException refusal = new SnapshotException(problem.getMessage());
      if (problem.getCause() != null) {
        refusal.initCause(problem.getCause());
      }
      throw refusal;
    }
  }

  static Snapshot of(ScopeNode scope, Channel<?>[] also) {
    return new Snapshot(orRefuse(() -> Capture.of(scope, List.of(also), TYPES)));
  }

  /**
   * Returns the bytes of a save file, or of one field in a file of your own. They name your objects
   * as the ids say, and need no serialiser.
   *
   * @throws SnapshotException if it holds an object that the ids do not list, and that is not a
   *     plain value, a constant, or something that the script keeps to itself
   */
  public byte[] toBytes(SaveIds ids) {
    Objects.requireNonNull(ids, "ids");
    return orRefuse(() -> Format.toBytes(image(), ids.ids, TYPES));
  }

  /**
   * Reads what {@link #toBytes} has returned, and changes nothing. An id that stands for no object
   * is not refused here: the jobs that hold it are {@link #misfits}.
   *
   * @param ids those of the world that the routines are to go on in
   * @throws SnapshotException if the bytes are damaged, or of a newer format
   */
  public static Snapshot fromBytes(byte[] bytes, SaveIds ids) {
    Objects.requireNonNull(bytes, "bytes");
    Objects.requireNonNull(ids, "ids");
    return new Snapshot(orRefuse(() -> Format.fromBytes(bytes, ids.ids, TYPES)));
  }

  /**
   * Returns the refusal of each job that does not fit today's code, and changes nothing. If there
   * is none, a restore needs no handler.
   *
   * @throws SnapshotException if it has been deserialised, and is damaged or of a newer format
   */
  public List<SnapshotException> misfits() {
    List<SnapshotException> refusals = new ArrayList<>();
    image().misfits().forEach(misfit -> refusals.add(refusalOf(misfit, "")));
    return refusals;
  }

  Scope restoreInto(ScopeNode target, @Nullable BiConsumer<Job<?>, SnapshotException> handler) {
    Restore.checkIsOpen(target);
    return restore(whole -> Restore.into(target, whole), handler);
  }

  Scope replace(ScopeNode old, @Nullable BiConsumer<Job<?>, SnapshotException> handler) {
    if (old.parent == null || old.closed) {
      throw new IllegalStateException(
          (old.closed ? "This scope is closed" : "The scheduler itself cannot be replaced")
              + ". Call restore on an open scope, or replaceWith on one from newScope().");
    }
    return restore(whole -> Restore.inPlaceOf(old, whole), handler);
  }

  private Scope restore(
      Function<Image, ScopeNode> restore, @Nullable BiConsumer<Job<?>, SnapshotException> handler) {
    Image whole = image();
    List<Misfit> misfits = whole.misfits();
    if (handler == null && !misfits.isEmpty()) {
      int count = misfits.size();
      throw refusalOf(misfits.get(0), count > 1 ? " Jobs that do not fit: " + count + "." : "");
    }
    ScopeNode restored = restore.apply(whole);
    for (Misfit misfit : misfits) {
      Objects.requireNonNull(handler).accept((Job<?>) misfit.job(), refusalOf(misfit, ""));
    }
    return Scope.of(restored);
  }

  private static SnapshotException refusalOf(Misfit misfit, String more) {
    List<SavedRoutine> routines = new ArrayList<>();
    misfit.routines().forEach(each -> routines.add(new SavedRoutine(each.place(), each.values())));
    return new SnapshotException(misfit.message() + more, routines);
  }

  private Image image() {
    if (image == null) {
      image = orRefuse(() -> Format.fromObjects(formatVersion, numbers, storedObjects(), TYPES));
    }
    return image;
  }

  private @Nullable Object @Nullable [] storedObjects() {
    return objects != null && objects.length == 1 && objects[0] instanceof Collection<?> contents
        ? contents.toArray()
        : objects;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    // One that has been deserialised is written as it was read, with its misfits.
    Image whole =
        objects != null && objects.length == 1 && objects[0] instanceof SnapshotContents contents
            ? contents.image
            : null;
    ObjectOutputStream.PutField fields = out.putFields();
    fields.put("formatVersion", formatVersion);
    fields.put("numbers", numbers);
    fields.put(
        "objects",
        whole == null ? storedObjects() : orRefuse(() -> Format.toObjects(whole, false, TYPES)));
    try {
      out.writeFields();
    } catch (NotSerializableException refusal) {
      String holder =
          whole == null
              ? null
              : orRefuse(() -> Format.holderOf(refusal.getMessage(), whole, TYPES)).orElse(null);
      throw holder == null ? refusal : new NotSerializableException(holder);
    }
  }
}
