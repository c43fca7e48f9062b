package swapped;

import dev.coyield.*;

public class MovedPoint {
  @Coroutine
  Routine<String> run(String name) {
    StringBuilder steps = new StringBuilder();
    Co.yield(); // old
    steps.append("paid ");
    Co.yield();
    steps.append("served");
    //+ Co.yield();
    return Co.result(steps.toString());
  }
}
