package sources;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.processor.fuzz.Errand;
import dev.coyield.processor.fuzz.Probe;
import java.util.Iterator;

/** The generators that the fuzzer's programs loop over. Each logs its clean-up, which may fail. */
@Saveable
public final class Sources {
  private Sources() {}

  @Coroutine
  public static <T> Generator<T> rows(Probe t, T first, T second) {
    try {
      Co.yield(first);
      Co.yield(second);
    } finally {
      t.risk();
    }
    return Co.done();
  }

  /** A loop does not close what a plain method gives it. */
  public static <T> Iterable<T> held(Probe t, T first, T second) {
    Iterator<T> made = table(t, first, second).iterator();
    return t.coin() ? () -> made : rows(t, first, second);
  }

  @Coroutine
  public static <T> Iterable<T> table(Probe t, T first, T second) {
    return rows(t, first, second);
  }

  public static <T> Iterable<T> bag(Probe t, T first, T second) {
    return new Bag<>(t, first, second);
  }

  @Saveable
  private record Bag<T>(Probe t, T first, T second) implements Iterable<T> {
    @Coroutine
    @Override
    public Iterator<T> iterator() {
      return rows(t, first, second);
    }
  }

  /** The twin has this as {@code Pages}. */
  @Coroutine
  public static <T> AsyncGenerator<T> pages(Probe t, T first, T second) {
    try {
      Co.emit(first);
      Errand<T> errand = new Errand<>(t.future(second), null);
      while (!errand.isDone()) Co.yield();
      Co.emit(errand.outcome());
    } finally {
      Co.yield();
      t.risk();
    }
    return Co.done();
  }

  /** Runs a program that is an async generator. */
  @Coroutine
  public static Routine<Void> consume(Probe t, AsyncGenerator<?> generator) {
    for (Object element : Co.each(generator)) {
      if (t.takeAndLeave(element)) break;
    }
    return Co.done();
  }
}
