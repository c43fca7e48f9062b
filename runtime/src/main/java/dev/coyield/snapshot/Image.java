package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.RunLoop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A snapshot in memory: flat lists of scopes, fibers, open resources and items. */
public final class Image {
  static final int NONE = -1;

  static final class SavedScope {
    final BaseScope handle;
    int parent = NONE;

    /** The fiber of the job whose own scope it is. */
    int owner = NONE;

    boolean pausedItself;
    double speed;
    long time;
    double fraction;

    /** What else the engine keeps of it, unless all of that is as usual. */
    @Nullable Item extras;

    /** Whether it lies in the own scope of a misfit. */
    boolean dropped;

    SavedScope(BaseScope handle) {
      this.handle = handle;
    }
  }

  /** A job or a part, as it would be if its job were paused. */
  static final class SavedFiber {
    /** Null for a part. */
    final @Nullable BaseJob job;

    /** A job's scope, or the fiber that a part belongs to. */
    int parent;

    /** Which part of its parent it is. */
    int part = NONE;

    boolean pausedItself;
    long age;
    byte state;
    double timeLeft;
    long ticket;

    /** Its routines are the items from here on, innermost first. */
    int firstRoutine;

    int routines;

    /** Its {@link Outcomes outcome} and then what it waits for, if it has either. */
    @Nullable Item wait;

    /** What else the engine keeps of it, unless all of that is as usual. */
    @Nullable Item extras;

    /** Whether its job is a misfit, or lies in a dropped scope. */
    boolean dropped;

    SavedFiber(@Nullable BaseJob job) {
      this.job = job;
    }

    BaseJob job() {
      return Objects.requireNonNull(job);
    }
  }

  /**
   * An open hold, effect or permit.
   *
   * @param takenIn the scope of the job that took it
   * @param taker the fiber of that job, if it is still live
   */
  record SavedResource(Item item, int takenIn, int taker) {}

  /** Depth first. */
  final List<SavedScope> scopes = new ArrayList<>();

  /** The jobs in the order of their scopes and starts, each followed by its parts. */
  final List<SavedFiber> fibers;

  /** Oldest first. */
  final List<SavedResource> resources = new ArrayList<>();

  /** The channels that the caller named. */
  final List<Item> channels = new ArrayList<>();

  final List<Item> items;
  final List<Misfit> misfits = new ArrayList<>();

  /** The outcomes of jobs that had ended, and that a restore has changed since. */
  final IdentityHashMap<BaseJob, @Nullable Object> pastEndings = new IdentityHashMap<>(2);

  /** The scheduler in which it was taken. It is null for one that has been read. */
  @Nullable RunLoop loop;

  /** The last ticket that the scheduler had given out then. */
  long ticket;

  private int @Nullable [] ticketOrder;

  Image(int expectedFibers, int expectedItems) {
    fibers = new ArrayList<>(expectedFibers);
    items = new ArrayList<>(expectedItems);
  }

  public List<Misfit> misfits() {
    return misfits;
  }

  Item add(Item item) {
    item.index = items.size();
    items.add(item);
    return item;
  }

  List<Item> routinesOf(SavedFiber fiber) {
    return items.subList(fiber.firstRoutine, fiber.firstRoutine + fiber.routines);
  }

  /** Whether no job has suspended or ended since it was taken. */
  boolean isFresh() {
    return loop != null && loop.lastTicket == ticket;
  }

  /** Returns the indexes of the fibers, in the order in which they yielded. */
  int[] ticketOrder() {
    if (ticketOrder == null) {
      long[] tickets = new long[fibers.size()];
      Arrays.setAll(tickets, i -> fibers.get(i).ticket);
      ticketOrder = RadixSort.orderOf(tickets);
    }
    return ticketOrder;
  }
}
