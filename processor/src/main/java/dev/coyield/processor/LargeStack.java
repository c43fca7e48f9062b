package dev.coyield.processor;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Runs work on a thread of its own. The passes recurse more deeply than javac, and must take all
 * that it takes.
 */
final class LargeStack {
  private static final long BYTES = 128L << 20;

  private LargeStack() {}

  interface Work {
    void run() throws IOException;
  }

  static void run(Work work) throws IOException {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              work.run();
              return true;
            });
    new Thread(null, task, "coyield", BYTES).start();
    try {
      task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }
}
