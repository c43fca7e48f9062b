package dev.coyield.behaviour;

import dev.coyield.Co;
import dev.coyield.Routine;
import org.junit.jupiter.api.Test;

class DeclaredBlocksTest extends Stage {
  @Test
  @SuppressWarnings("MultiVariableDeclaration")
  void oneDeclarationMayHoldSeveralBlocks() {
    String x = "first", y = "second";
    Routine<String> a = Co.routine(() -> Co.await(work(x, null))),
        b = Co.routine(() -> Co.await(work(y, null)));
    scheduler.start(watch("both", Routine.all(b, a)));
    frames(1);
    expect("second leaves", "first leaves", "both got [second, first]");
  }
}
