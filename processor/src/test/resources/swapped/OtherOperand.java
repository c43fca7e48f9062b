package swapped;

import dev.coyield.*;

public class OtherOperand {
  @Coroutine
  Routine<String> run(String name) {
    //+ name.length();
    Co.yield(Wait.seconds(1)); // old
    //+ Co.yield(Wait.seconds(2));
    Co.yield(Wait.frames(2)); // old
    //+ Co.yield(Wait.frames(3));
    return Co.result("tuned");
  }
}
