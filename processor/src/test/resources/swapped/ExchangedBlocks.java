package swapped;

import dev.coyield.*;

public class ExchangedBlocks {
  Routine<String> run(String name) {
    //+ Routine<String> sell = Co.routine(() -> { Co.yield(); return "sold"; });
    Routine<String> buy = Co.routine(() -> { Co.yield(); return "bought"; });
    Routine<String> sell = Co.routine(() -> { Co.yield(); return "sold"; }); // old
    return name.isEmpty() ? sell : buy;
  }
}
