package golden;

import dev.coyield.spi.Compatibility;
import dev.coyield.spi.IntGeneratorMachine;
import dev.coyield.spi.machine.Origin;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Loops}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings("all")
final class Loops_Coroutines {
  static {
    Compatibility.require(3, "0.3.0");
  }

  private Loops_Coroutines() {
  }

  static IntStream cells(List<int[]> rows) {
    return new CellsMachine(rows).intStream();
  }

  /**
   * Runs {@link golden.Loops#cells}.
   */
  private static final class CellsMachine extends IntGeneratorMachine {
    private List<int[]> rows;

    private Iterator<int[]> rowIterator;

    private int[] cellArray;

    private int cellIndex;

    CellsMachine(List<int[]> rows) {
      this.rows = rows;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at == 0) {
        rowIterator = rows.iterator();
      }
      rows:
      while (at != 0 || rowIterator.hasNext()) {
        if (at == 0) {
          int[] row = rowIterator.next();
          cellArray = row;
          cellIndex = 0;
        }
        for (; at != 0 || cellIndex < cellArray.length; cellIndex++) {
          if (at == 0) {
            int cell = cellArray[cellIndex];
            if (cell < 0) continue rows;
            return emitInt(/* point */ 1, cell); // Loops.java:15
          }
          at = 0;
        }
      }
      return done();
    }

    @Override
    protected void release() {
      rows = null;
      rowIterator = null;
      cellArray = null;
    }

    @Override
    protected Origin origin() {
      return Origins.ofCellsMachine;
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofCellsMachine = new Origin(
        "golden.Loops", "cells", "Loops.java", "15");
  }
}
