package dev.coyield.benchmarks.workloads;

import static net.tascalate.async.CallContext.async;
import static net.tascalate.async.CallContext.await;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import net.tascalate.async.AsyncGenerator;
import net.tascalate.async.CallContext;
import net.tascalate.async.async;

/** The peer of {@link NestedLoop}'s generators. Only an async method can consume it. */
final class TascalateTable {
  private TascalateTable() {}

  static @async CompletableFuture<Long> sum(int rows, int columns) {
    long sum = 0;
    try (AsyncGenerator<Integer> cells = table(rows, columns)) {
      for (CompletionStage<Integer> cell; (cell = cells.next()) != null; ) {
        sum += await(cell);
      }
    }
    return async(sum);
  }

  private static @async AsyncGenerator<Integer> table(int rows, int columns) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        CallContext.yield(row * column);
      }
    }
    return CallContext.yield();
  }
}
