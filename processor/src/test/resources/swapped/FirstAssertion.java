package swapped;

import dev.coyield.*;

public class FirstAssertion {
  void check(String name) {
    assert name != null;
  }

  @Coroutine
  Routine<String> run(String name) {
    Co.yield();
    return Co.result("old"); // old
    //+ assert name.isEmpty();
    //+ return Co.result("new");
  }
}
