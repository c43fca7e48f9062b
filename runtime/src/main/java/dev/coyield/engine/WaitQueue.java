package dev.coyield.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fibers that wait for one thing to happen, in order. They may be any scheduler's. To park and
 * to wake is all that signals, channels, permits and jobs need of the engine.
 */
public class WaitQueue extends Link {
  /** The job or {@link WaitSource} whose queue this is, or null for a future's. */
  public final @Nullable Object owner;

  private int size;

  public WaitQueue(@Nullable Object owner) {
    this.owner = owner;
  }

  /** Has a fiber wait here once its top routine has suspended. */
  public final void park(Fiber fiber) {
    Requests.queue(fiber, this);
  }

  public final int size() {
    return size;
  }

  public final @Nullable Fiber first() {
    return isAlone() ? null : (Fiber) next;
  }

  /** Takes what the first waiter has parked with. */
  public final @Nullable Object takeOffer() {
    return ((Fiber) next).top().takeOffer();
  }

  /**
   * Checks that this thread may wake the first waiter, or all of them, and returns a run loop to
   * enter meanwhile. That is {@code entered} if there is one already, and null if none is needed.
   */
  public final @Nullable RunLoop prepareToWake(boolean all, @Nullable RunLoop entered) {
    for (Link link = next; link instanceof Fiber waiter; link = all ? link.next : this) {
      waiter.loop().checkThread();
    }
    Fiber first = first();
    if (entered != null || first == null) {
      return entered;
    }
    RunLoop current = RunLoop.current();
    return current != null ? current : first.loop();
  }

  /** Wakes the first waiter, if there is one. It does not run yet. */
  public final void wakeFirst(@Nullable Object outcome) {
    Fiber waiter = first();
    if (waiter != null) {
      wake(waiter, outcome);
    }
  }

  public final void wakeAll(@Nullable Object outcome) {
    while (!isAlone()) {
      wakeFirst(outcome);
    }
  }

  /** For a restore, which runs no routine: has the first waiter resume in its next update. */
  public final void wakeFirstInNextUpdate(@Nullable Object outcome) {
    Fiber waiter = Objects.requireNonNull(first());
    remove(waiter);
    waiter.waitingFor = null;
    waiter.outcome = outcome;
    waiter.state = States.NEXT_FRAME;
    waiter.agenda().add(waiter);
    waiter.agenda().hasReady |= !Pausing.isFrozen(waiter);
    waiter.loop().replan();
  }

  final void wake(Fiber waiter, @Nullable Object outcome) {
    remove(waiter);
    waiter.outcome = outcome;
    RunLoop loop = waiter.loop();
    if (loop.allowsThisThread()) {
      loop.wake(waiter);
    } else { // Its scheduler has moved to another thread since it began to wait.
      loop.inbox.addTask(
          () -> {
            if (waiter.waitingFor == this && waiter.isAlone()) {
              loop.wake(waiter);
            }
          });
    }
  }

  final void add(Fiber waiter) {
    addBefore(waiter);
    size++;
    sizeChanged(1);
  }

  final void remove(Fiber waiter) {
    if (!waiter.isAlone()) {
      waiter.unlink();
      size--;
      sizeChanged(-1);
    }
  }

  /** Returns the waiter, if there is exactly one. */
  final @Nullable Fiber only() {
    return size == 1 ? first() : null;
  }

  /** Called when a fiber has come or gone. */
  protected void sizeChanged(int change) {}

  /** Called when a fiber has left without being woken. */
  void waiterLeft(Fiber waiter) {}
}
