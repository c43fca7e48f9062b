package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** {@code -Dledger.seeds=100000} plays more than the usual number of seeds. */
class LedgerTest {
  private static final int SEEDS = Integer.getInteger("ledger.seeds", 500);

  @Test
  void nothingIsLostOrDoneTwice() {
    Map<String, Integer> events = new HashMap<>();
    for (long seed = 0; seed < SEEDS; seed++) {
      Ledger ledger = new Ledger(seed, true).play(false);
      assertWithMessage("seed %s", seed).that(ledger.faults()).isEmpty();
      ledger.log.forEach(line -> events.merge(line.replaceAll(" ?\\d+", ""), 1, Integer::sum));
    }
    for (String event :
        List.of(
            "reported mishap STOPPED",
            "reported mishap FAILED",
            "reported mishap ACTIVE",
            "caught mishap",
            "no time in",
            "no lease",
            "received",
            "has a permit")) {
      assertWithMessage("the plays have: %s", event)
          .that(events.getOrDefault(event, 0))
          .isGreaterThan(10);
    }
  }

  @Test
  void restoringASnapshotAtOnceChangesNothing() {
    for (long seed = 0; seed < SEEDS / 2; seed++) {
      Ledger restored = new Ledger(seed, false).play(true);
      assertWithMessage("seed %s", seed)
          .that(restored.log)
          .containsExactlyElementsIn(new Ledger(seed, false).play(false).log)
          .inOrder();
      assertWithMessage("seed %s", seed).that(restored.faults()).isEmpty();
    }
  }
}
