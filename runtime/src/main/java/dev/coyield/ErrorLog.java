package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Failure;
import dev.coyield.engine.Jobs;
import dev.coyield.engine.Reporter;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The default {@link Scheduler#onError}. Nothing that an exception or a logger does escapes it. */
final class ErrorLog {
  private ErrorLog() {}

  /** Wraps a user's handler, so that both failures are logged if it throws. */
  @SuppressWarnings("NullAway") // The handler is documented to get a null job for a task.
  static Reporter.Handler guarding(BiConsumer<Job<?>, Throwable> handler) {
    return (job, thrown) -> {
      try {
        handler.accept((Job<?>) job, thrown);
      } catch (Throwable broken) {
        log(job, thrown);
        if (broken != thrown) {
          write("The onError handler failed too", broken);
        }
      }
    };
  }

  static void log(@Nullable BaseJob job, Throwable thrown) {
    // A lost part, clean-up or an effect can fail in a job that does not.
    boolean isItsEnd = job == null || Failure.thrownIn(Jobs.endingOf(job)) == thrown;
    write(
        (job == null ? "A task" : job.toString())
            + (isItsEnd ? " failed" : " met a failure that no routine saw"),
        thrown);
  }

  private static void write(String message, Throwable thrown) {
    try {
      writeToSystemLogger(message, thrown);
    } catch (Throwable noLogger) {
      System.err.println(message + ": " + thrown.getClass().getName());
      try {
        thrown.printStackTrace(System.err);
      } catch (Throwable broken) {
        System.err.println("Its stack trace cannot be printed.");
      }
    }
  }

  /** {@code System.Logger} is found by name, because Android and TeaVM lack it. */
  private static void writeToSystemLogger(String message, Throwable thrown)
      throws ReflectiveOperationException {
    Class<?> logger = Class.forName("java.lang.System$Logger");
    Class<?> level = Class.forName("java.lang.System$Logger$Level");
    logger
        .getMethod("log", level, String.class, Throwable.class)
        .invoke(
            System.class.getMethod("getLogger", String.class).invoke(null, "dev.coyield"),
            level.getField("ERROR").get(null),
            message,
            thrown);
  }
}
