package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread-bound values of which each fiber has its own. Most schedulers have none of this. */
public final class Carrying {
  private final RunLoop loop;
  private final List<Supplier<? extends @Nullable Object>> getters = new ArrayList<>();
  private final List<Consumer<@Nullable Object>> setters = new ArrayList<>();

  /** A broken getter or setter fails in every step, so only its first failure is reported. */
  private volatile boolean hasFailed;

  private Carrying(RunLoop loop) {
    this.loop = loop;
  }

  /**
   * Adds a value.
   *
   * @throws IllegalStateException if the scheduler has had a job
   */
  @SuppressWarnings("unchecked") // The setter gets only what the getter gave.
  public static <T extends @Nullable Object> void add(
      RunLoop loop, Supplier<T> get, Consumer<T> set) {
    if (loop.hasHadJobs) {
      throw new IllegalStateException(
          "This scheduler has had a job already. Call carry before the first start or post.");
    }
    if (loop.carrying == null) {
      loop.carrying = new Carrying(loop);
    }
    loop.carrying.getters.add(get);
    loop.carrying.setters.add((Consumer<@Nullable Object>) set);
  }

  /** Gives a new fiber the values of the calling code. */
  static void inherit(Fiber fiber) {
    RunLoop loop = fiber.loop();
    if (loop.carrying != null) {
      fiber.setCarried(loop.carrying.read());
    }
    if (!loop.hasHadJobs) {
      loop.hasHadJobs = true;
    }
  }

  /** Puts the values on the thread, and returns those that were there. */
  @Nullable Object[] swap(@Nullable Object @Nullable [] values) {
    Object[] before = read();
    write(values);
    return before;
  }

  @Nullable Object[] read() {
    Object[] values = new Object[getters.size()];
    for (int i = 0; i < values.length; i++) {
      try {
        values[i] = getters.get(i).get();
      } catch (Throwable thrown) {
        failed(thrown);
      }
    }
    return values;
  }

  void write(@Nullable Object @Nullable [] values) {
    for (int i = 0; values != null && i < values.length; i++) {
      try {
        setters.get(i).accept(values[i]);
      } catch (Throwable thrown) {
        failed(thrown);
      }
    }
  }

  private void failed(Throwable thrown) {
    if (!hasFailed) {
      hasFailed = true;
      loop.reporter.reportFromAnyThread(null, thrown);
    }
  }
}
