package dev.coyield.engine;

import dev.coyield.spi.machine.Machines;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A result that is closed if it reaches no routine. */
public final class Closing extends Claim {
  static final String TAG = "claim.closing";

  private AutoCloseable resource;

  public Closing(AutoCloseable resource) {
    this.resource = resource;
  }

  /** Tells whether what the fiber's top routine waits for is meant to be closed. */
  public static boolean isWantedBy(Fiber fiber) {
    return isWantedFrom(fiber.top, fiber);
  }

  /** Closes a result that the top routine was about to give, if it was meant to be closed. */
  public static void abandon(Fiber fiber, AutoCloseable result) {
    if (isWantedFrom(fiber.top().caller, fiber)) {
      Claim.drop(fiber, new Closing(result));
    }
  }

  private static boolean isWantedFrom(@Nullable BaseRoutine waiter, Fiber fiber) {
    BaseRoutine routine = waiter;
    for (Fiber current = fiber; ; routine = routine.caller) {
      if (routine == null && current instanceof Part part) {
        current = part.parent;
        routine = current.top;
      }
      if (routine == null) {
        return false;
      } else if (!(routine instanceof BuiltInRoutine builtIn && builtIn.forwardsResult())) {
        return routine.opensResource(Machines.pointOf(routine));
      }
    }
  }

  @Override
  protected Object taken(Fiber fiber) {
    return resource;
  }

  @Override
  protected Object value() {
    return resource;
  }

  @Override
  protected void giveBack(BaseJob holder) {
    try {
      resource.close();
    } catch (Throwable thrown) {
      new Failure(thrown).giveBack(holder);
    }
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    return new @Nullable Object[] {resource, share};
  }

  @Override
  public void load(@Nullable Object[] values) {
    resource = (AutoCloseable) Objects.requireNonNull(values[0]);
    share = (Share) values[1];
  }
}
