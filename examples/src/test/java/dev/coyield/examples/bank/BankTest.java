package dev.coyield.examples.bank;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BankTest {
  /** The same customers with no scheduler: each goes to the teller who is free first. */
  @Test
  void everyWaitIsExact() {
    Random random = new Random(7);
    PriorityQueue<Double> freeAt = new PriorityQueue<>(Collections.nCopies(Bank.TELLERS, 0.0));
    DoubleSummaryStatistics waits = new DoubleSummaryStatistics();
    List<Integer> queue = new ArrayList<>(Collections.nCopies(72, 0));
    double arrival = 0;
    for (int i = 0; i < 5000; i++) {
      arrival -= Bank.MEAN_GAP_SECONDS * Math.log(1 - random.nextDouble());
      double start = Math.max(arrival, freeAt.remove());
      freeAt.add(start - Bank.MEAN_SERVICE_SECONDS * Math.log(1 - random.nextDouble()));
      waits.accept(start - arrival);
      for (int sample = 0; sample < queue.size(); sample++) {
        if (arrival < sample * 600 && sample * 600 < start) {
          queue.set(sample, queue.get(sample) + 1);
        }
      }
    }

    Bank bank = new Bank(7).serve(5000);
    assertEquals(5000, bank.waits.getCount());
    assertEquals(waits.getAverage(), bank.waits.getAverage(), 1e-6);
    assertEquals(waits.getMax(), bank.waits.getMax(), 1e-6);
    assertEquals(queue, bank.queue);
  }

  @Test
  void theFormulaHasItsKnownValues() {
    assertEquals(1, ErlangC.meanWait(1, 2, 1), 1e-12);
    assertEquals(1 / 3.0, ErlangC.meanWait(2, 1, 1), 1e-12);
  }

  @Test
  void aLongRunComesCloseToTheFormula() {
    double formula =
        ErlangC.meanWait(Bank.TELLERS, Bank.MEAN_GAP_SECONDS, Bank.MEAN_SERVICE_SECONDS);
    Bank bank = new Bank(1).serve(300_000);
    assertEquals(formula, bank.waits.getAverage(), 0.05 * formula);
    assertTrue(bank.report().contains("Erlang C:   421.3 s"), bank::report);
  }

  @Test
  void theChartHasAColumnForEachSample() {
    assertEquals(
        """
          2 |  #
          1 | ###
            +------
             0  1  hours
        """,
        QueueChart.draw(List.of(0, 1, 2, 1, 0, 0), 3));
  }
}
