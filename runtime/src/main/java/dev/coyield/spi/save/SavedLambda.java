package dev.coyield.spi.save;

import dev.coyield.spi.machine.Machines;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of the generated wrapper around a lambda of a saveable coroutine. The wrapper
 * passes each call on, and knows what the JVM's lambda cannot tell: where it was written, and what
 * it captures. The fields are transient so that a copy made field by field is blank.
 */
public abstract class SavedLambda extends Formed {
  private transient @Nullable SavePoints points;
  private transient int number;
  private transient @Nullable Object lambda;
  private transient @Nullable Object @Nullable [] captured;

  /** Creates a blank wrapper. */
  protected SavedLambda() {}

  /** Fills a blank wrapper, and returns it as the interface that it shares with the lambda. */
  @SuppressWarnings("unchecked")
  public final <F> F wrap(F lambda, SavePoints points, int number, @Nullable Object[] captured) {
    this.lambda = lambda;
    this.points = points;
    this.number = number;
    this.captured = captured;
    return (F) this;
  }

  /** Returns the lambda in a wrapper. It is static, as the interface may use any name. */
  protected static Object lambdaIn(SavedLambda wrapper) {
    Object lambda = wrapper.lambda;
    if (lambda == null) {
      throw Machines.copied("lambda");
    }
    return lambda;
  }

  /** Where the interface is {@code Serializable}, the lambda is written as it is in plain Java. */
  protected final Object writeReplace() {
    return lambdaIn(this);
  }

  final boolean hasNoLambdaYet() {
    return lambda == null;
  }

  final void become(SavedLambda other) {
    lambda = other.lambda;
    points = other.points;
    number = other.number;
    captured = other.captured;
  }

  final @Nullable Object[] copyOfCaptured() {
    return Objects.requireNonNull(captured).clone();
  }

  @Override
  final SaveForm form() throws SaveProblem {
    if (points == null) {
      throw new SaveProblem(String.valueOf(Machines.copied("lambda").getMessage()));
    }
    return points.table().lambdas[number];
  }
}
