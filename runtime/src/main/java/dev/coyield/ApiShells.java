package dev.coyield;

import dev.coyield.engine.Frame;
import dev.coyield.engine.Pause;
import dev.coyield.engine.Timeline;
import dev.coyield.engine.WaitQueue;
import dev.coyield.snapshot.Shells;
import dev.coyield.spi.SaveForm;
import dev.coyield.spi.SaveProblem;
import org.jspecify.annotations.Nullable;

/** Lets snapshots see into the API's objects. */
final class ApiShells implements Shells {
  static final Shells INSTANCE = new ApiShells();

  private ApiShells() {}

  @Override
  public @Nullable SaveForm formOf(Object value) throws SaveProblem {
    return BuiltInForms.of(value);
  }

  @Override
  public @Nullable SaveForm formNamed(String description) {
    return BuiltInForms.named(description);
  }

  @Override
  public boolean isInnerScope(@Nullable Object value) {
    return value instanceof InnerScope;
  }

  @Override
  public @Nullable Timeline timelineOf(Object scope) {
    return ((Scope) scope).timelineIfAny();
  }

  @Override
  public void bind(Object scope, Timeline timeline) {
    ((Scope) scope).bind(timeline);
  }

  @Override
  public boolean isHold(@Nullable Object value) {
    return value instanceof Scope.Hold;
  }

  @Override
  public void bind(Pause pause) {
    ((Scope.Hold) pause.handle).held = pause;
  }

  @Override
  public @Nullable WaitQueue queueOf(@Nullable Object source, Frame waiter) {
    if (source instanceof Channel<?> channel && waiter instanceof ReceiveRoutine) {
      return channel.receivers();
    } else if (source instanceof Channel<?> channel && waiter instanceof SendRoutine) {
      return channel.senders();
    }
    return source instanceof Signal<?> signal ? signal.waiters() : null;
  }

  @Override
  public boolean isWholeChannel(@Nullable Object value) {
    return value instanceof Channel<?> channel && channel.isWhole();
  }

  @Override
  public @Nullable Object[] saveChannel(Object channel) {
    return ((Channel<?>) channel).save();
  }

  @Override
  public boolean fitsChannel(@Nullable Object[] values) {
    return Channel.canLoad(values);
  }

  @Override
  public void loadChannel(Object channel, @Nullable Object[] values) {
    ((Channel<?>) channel).load(values);
  }

  @Override
  public void settleChannel(Object channel) {
    ((Channel<?>) channel).settle();
  }
}
