package swapped;

import dev.coyield.*;

public class EarlierVariable {
  @Coroutine
  Routine<String> run(String name) {
    //+ int coins = name.length();
    Co.yield();
    int coins = name.length(); // old
    Co.yield();
    return Co.result("coins " + coins);
  }
}
