package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Sums a multiplication table that a generator hands over cell by cell. */
public final class NestedLoop {
  private static final int COLUMNS = 100;

  /** An iterator in a field has to live in memory, where a local one may stay in registers. */
  private static PrimitiveIterator.OfInt kept = IntStream.empty().iterator();

  private static Iterator<Integer> keptBoxed = kept;

  private NestedLoop() {}

  /** A coyield generator of {@code int}. */
  public static Trial coyieldPrimitive(int cells) {
    return summing(cells, rows -> sumInts(table(rows, COLUMNS)));
  }

  /** The iterator that one would write by hand. */
  public static Trial handWritten(int cells) {
    return summing(cells, rows -> sumInts(new TableIterator(rows, COLUMNS)));
  }

  /** A coyield generator of {@code int}, which a field holds. */
  public static Trial coyieldKept(int cells) {
    return summing(cells, rows -> keepAndSum(table(rows, COLUMNS)));
  }

  /** The hand-written iterator, which a field holds. */
  public static Trial handWrittenKept(int cells) {
    return summing(cells, rows -> keepAndSum(new TableIterator(rows, COLUMNS)));
  }

  /** A coyield generator of {@code Integer}, which a field holds. */
  public static Trial coyieldBoxed(int cells) {
    return summing(cells, rows -> sumBoxed(boxedTable(rows, COLUMNS)));
  }

  /** Kotlin's {@code sequence}, which a field holds. */
  public static Trial kotlin(int cells) {
    return summing(cells, rows -> sumBoxed(KotlinSequences.table(rows, COLUMNS).iterator()));
  }

  @Coroutine
  static PrimitiveIterator.OfInt table(int rows, int columns) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        Co.yield(row * column);
      }
    }
    return Co.done();
  }

  @Coroutine
  static Iterator<Integer> boxedTable(int rows, int columns) {
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        Co.yield(row * column);
      }
    }
    return Co.done();
  }

  private static final class TableIterator implements PrimitiveIterator.OfInt {
    private final int rows;
    private final int columns;
    private int row;
    private int column;

    TableIterator(int rows, int columns) {
      this.rows = rows;
      this.columns = columns;
    }

    @Override
    public boolean hasNext() {
      return row < rows && column < columns;
    }

    @Override
    public int nextInt() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      int cell = row * column;
      if (++column == columns) {
        column = 0;
        row++;
      }
      return cell;
    }
  }

  private static Trial summing(int cells, IntToLongFunction sumOfRows) {
    int rows = cells / COLUMNS;
    long expected = rows * (rows - 1L) / 2 * (COLUMNS * (COLUMNS - 1L) / 2);
    return () -> {
      Trial.expect(expected, sumOfRows.applyAsLong(rows));
      return cells;
    };
  }

  private static long keepAndSum(PrimitiveIterator.OfInt cells) {
    kept = cells;
    return sumInts(kept);
  }

  private static long sumInts(PrimitiveIterator.OfInt cells) {
    long sum = 0;
    while (cells.hasNext()) {
      sum += cells.nextInt();
    }
    return sum;
  }

  private static long sumBoxed(Iterator<Integer> cells) {
    keptBoxed = cells;
    long sum = 0;
    while (keptBoxed.hasNext()) {
      sum += keptBoxed.next();
    }
    return sum;
  }
}
