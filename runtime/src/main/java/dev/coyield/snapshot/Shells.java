package dev.coyield.snapshot;

import dev.coyield.engine.Frame;
import dev.coyield.engine.Pause;
import dev.coyield.engine.Timeline;
import dev.coyield.engine.WaitQueue;
import dev.coyield.spi.SaveForm;
import dev.coyield.spi.SaveProblem;
import org.jspecify.annotations.Nullable;

/**
 * What snapshots need to know of the API's objects. Scopes, holds, jobs, signals and channels are
 * serialised as shells that have little more than an identity, and a restore refills them.
 */
public interface Shells {
  /** Returns the form of one of the runtime's own routines or waits, or else null. */
  @Nullable SaveForm formOf(Object value) throws SaveProblem;

  /** Returns the form of that kind with this description, or else null. */
  @Nullable SaveForm formNamed(String description);

  boolean isInnerScope(@Nullable Object value);

  /** Returns null for a scope that has been deserialised and not used since. */
  @Nullable Timeline timelineOf(Object scope);

  void bind(Object scope, Timeline timeline);

  boolean isHold(@Nullable Object value);

  /** Makes closing the pause's handle end it. */
  void bind(Pause pause);

  /** Returns the queue of a signal or channel in which this routine waits, if it can. */
  @Nullable WaitQueue queueOf(@Nullable Object source, Frame waiter);

  boolean isWholeChannel(@Nullable Object value);

  @Nullable Object[] saveChannel(Object channel);

  /** Tells whether these values can be the state of a channel. */
  boolean fitsChannel(@Nullable Object[] values);

  void loadChannel(Object channel, @Nullable Object[] values);

  /** Wakes, for the next update, those who have no more reason to wait for the channel. */
  void settleChannel(Object channel);
}
