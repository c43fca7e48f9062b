package dev.coyield.snapshot;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A snapshot in memory: four flat lists, whose entries refer to one another by index. */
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

    /** Whether it lies in the own scope of a misfit. */
    boolean dropped;

    SavedScope(BaseScope handle) {
      this.handle = handle;
    }
  }

  /** A job or a child fiber, as it would be if its job were paused. */
  static final class SavedFiber {
    /** Null for a child fiber. */
    final @Nullable BaseJob job;

    /** A job's scope, or a child's parent fiber. */
    int parent;

    /** Which part of its parent a child runs. */
    int part;

    boolean pausedItself;
    long age;
    byte state;
    double timeLeft;
    long ticket;

    /** Its routines are the items from here on, innermost first. */
    int firstRoutine;

    int routines;

    /** The item with its outcome and what it waits for, if it has either. */
    int wait = NONE;

    /** Whether its job is a misfit, or lies in a dropped scope. */
    boolean dropped;

    SavedFiber(@Nullable BaseJob job) {
      this.job = job;
    }

    BaseJob job() {
      return Objects.requireNonNull(job);
    }
  }

  static final class SavedHold {
    final BaseHold handle;

    /** The scope that it pauses, which may be outside the snapshot. Null is the scheduler. */
    final @Nullable BaseScope scope;

    int takenIn;

    /** The fiber of the job that took it, if that is still live. */
    int taker = NONE;

    SavedHold(BaseHold handle, @Nullable BaseScope scope) {
      this.handle = handle;
      this.scope = scope;
    }
  }

  /** Depth first. */
  final List<SavedScope> scopes = new ArrayList<>();

  /** The jobs in the order of their scopes and starts, each followed by its children. */
  final List<SavedFiber> fibers;

  final List<SavedHold> holds = new ArrayList<>();
  final List<Item> items;
  final List<Misfit> misfits = new ArrayList<>();

  private int @Nullable [] ticketOrder;

  Image(int expectedJobs) {
    fibers = new ArrayList<>(expectedJobs);
    items = new ArrayList<>(expectedJobs);
  }

  public List<Misfit> misfits() {
    return misfits;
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
