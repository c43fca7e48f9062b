package swapped;

import dev.coyield.*;

public class NewPoint {
  @Coroutine
  Routine<String> run(String name) {
    StringBuilder steps = new StringBuilder();
    //+ Co.yield();
    steps.append("once");
    Co.yield();
    return Co.result(steps.toString());
  }
}
