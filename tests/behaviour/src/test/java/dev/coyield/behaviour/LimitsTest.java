package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case runs in a JVM of its own with a 512 MB heap. */
class LimitsTest {
  @ParameterizedTest
  @CsvSource({
    "routines, IllegalStateException at 1000000",
    "timeouts, IllegalStateException at 500000",
    "generators, IllegalStateException at 1000000",
    "posts, RejectedExecutionException at 4000000 and then 4000001 ran",
    "overflow, no job is left",
    "sleepers, at most 132 bytes each",
    "garbage, less than a byte for each resume"
  })
  void holdsInASmallHeap(String name, String expected, @TempDir Path folder) throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path output = folder.resolve("output");
    Process child =
        new ProcessBuilder(
                java.toString(),
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Cases.class.getName(),
                name)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      child.destroyForcibly();
    }
    assertThat(Files.readAllLines(output)).contains(expected);
  }

  static final class Cases {
    private static final Scheduler SCHEDULER = new Scheduler();
    private static int count;

    private Cases() {}

    public static void main(String[] args) {
      SCHEDULER.onError((job, failure) -> System.out.println(refusal(failure)));
      switch (args[0]) {
        case "routines" -> SCHEDULER.start(runaway(false));
        case "timeouts" -> SCHEDULER.start(runaway(true));
        case "generators" -> SCHEDULER.start(Routine.of(endless()));
        case "posts" -> flood();
        case "overflow" -> overflow();
        case "sleepers" -> weighSleepers();
        default -> weighGarbage();
      }
    }

    private static String refusal(Throwable failure) {
      return failure.getClass().getSimpleName() + " at " + count;
    }

    @Coroutine
    static Routine<Void> runaway(boolean withTimeout) {
      count++;
      Co.yield(withTimeout ? Routine.timeout(1, runaway(true)) : runaway(false));
      return Co.done();
    }

    @Coroutine
    @SuppressWarnings("InfiniteRecursion")
    static Generator<Object> endless() {
      count++;
      Co.yieldAll(endless());
      return Co.done();
    }

    @Coroutine
    static Routine<Void> add(long amount) {
      count += (int) amount;
      return Co.done();
    }

    @Coroutine
    @SuppressWarnings("InfiniteRecursion")
    static Routine<Void> spawn() {
      (count++ % 2 == 0 ? SCHEDULER : Co.scope()).start(spawn());
      Co.yield();
      return Co.done();
    }

    /** In a new JVM, the stack is full before any job has ended or failed. */
    private static void overflow() {
      SCHEDULER.start(spawn());
      SCHEDULER.update(0);
      System.out.println(SCHEDULER.jobs().isEmpty() ? "no job is left" : SCHEDULER.dump());
    }

    private static void flood() {
      Routine<Void> next = add(1);
      try {
        for (; count < 5_000_000; count++, next = add(1)) {
          SCHEDULER.post(next);
        }
      } catch (RejectedExecutionException e) {
        String refusal = refusal(e);
        count = 0;
        SCHEDULER.update(0);
        SCHEDULER.post(next);
        SCHEDULER.update(0);
        System.out.println(refusal + " and then " + count + " ran");
      }
    }

    @Coroutine
    static Routine<Void> sleeper(double seconds) {
      while (true) {
        Co.yield(Wait.seconds(seconds));
        count++;
      }
    }

    @Coroutine
    static Routine<Void> ticker() {
      while (true) {
        Co.yield();
        count++;
      }
    }

    private static void weighSleepers() {
      long before = usedHeap();
      for (int i = 0; i < 1_000_000; i++) {
        SCHEDULER.start(sleeper(1 + i % 60));
      }
      long each = (usedHeap() - before) / 1_000_000;
      System.out.println(each <= 132 ? "at most 132 bytes each" : each + " bytes each");
    }

    private static long usedHeap() {
      System.gc();
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static void weighGarbage() {
      for (int i = 0; i < 1_000; i++) {
        SCHEDULER.start(ticker());
        SCHEDULER.start(sleeper(0.1));
      }
      var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      long bytes = 0;
      for (int round = 0; round < 2; round++) { // The first one grows the buffers.
        count = 0;
        bytes = -threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 600; i++) {
          SCHEDULER.update(1 / 60.0);
        }
        bytes += threads.getCurrentThreadAllocatedBytes();
      }
      System.out.println(
          bytes < count / 10 ? "less than a byte for each resume" : bytes + " bytes");
    }
  }
}
