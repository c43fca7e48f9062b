package dev.coyield;

import dev.coyield.engine.Requests;
import dev.coyield.engine.WaitQueue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@link Permits#acquire}. Its result is a claim, so a permit that reaches no routine goes back.
 */
final class AcquireRoutine extends BuiltIn<Permits.Permit> {
  private Permits permits;
  private int priority;

  AcquireRoutine(Permits permits, int priority) {
    this.permits = permits;
    this.priority = priority;
  }

  @Override
  protected int resume(int at) {
    if (Requests.outcomeOf(fiber()) != null) {
      return 0; // It has been given a permit, or the stop.
    } else if (permits.available() > 0 && permits.waiting() == 0) {
      return finish(permits.grantTo(fiber()));
    }
    queue().park(fiber());
    return 1;
  }

  @Override
  protected boolean relays() {
    return true;
  }

  @Override
  public WaitQueue queue() {
    return permits.queueOf(priority);
  }

  @Override
  Routine<Permits.Permit> again() {
    return new AcquireRoutine(permits, priority);
  }

  @Override
  Kind kind() {
    return Kind.ACQUIRE;
  }

  @Override
  @Nullable Object[] values() {
    return new @Nullable Object[] {permits, priority};
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  void setValues(@Nullable Object[] values) {
    permits = (Permits) Objects.requireNonNull(values[0]);
    priority = (Integer) values[1];
  }
}
