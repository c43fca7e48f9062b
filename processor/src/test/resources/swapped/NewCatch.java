package swapped;

import dev.coyield.*;

public class NewCatch {
  @Coroutine
  Routine<String> run(String name) {
    //+ try {
    Co.yield();
    Integer.parseInt(name);
    //+ } catch (NumberFormatException e) {
    //+   return Co.result("caught");
    //+ }
    return Co.result("parsed");
  }
}
