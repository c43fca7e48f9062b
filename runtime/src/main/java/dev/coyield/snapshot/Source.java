package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveProblem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives back what a {@link Sink} took. */
interface Source {
  long number() throws SaveProblem;

  /** Returns any double, where a caller may expect less. */
  double real() throws SaveProblem;

  /** Reads a value. A link is one of these items. */
  @Nullable Object value(List<Item> items) throws SaveProblem;

  /** Returns the most numbers and values that can still come. */
  int remaining();

  /** Reads a number that is at least {@code from} and less than {@code to}. */
  default int index(int from, int to) throws SaveProblem {
    long number = number();
    Damage.check(from <= number && number < to, "an index");
    return (int) number;
  }

  /** Reads a count of things that are still to come, so that it is safe to allocate them. */
  default int count() throws SaveProblem {
    long number = number();
    Damage.check(0 <= number && number <= remaining(), "a size");
    return (int) number;
  }

  default double time() throws SaveProblem {
    double real = real();
    Damage.check(!Double.isNaN(real), "a time");
    return real;
  }
}
