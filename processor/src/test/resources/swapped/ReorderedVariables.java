package swapped;

import dev.coyield.*;

public class ReorderedVariables {
  @Coroutine
  Routine<String> run(String name) {
    int first = 1; // old
    String second = "b";
    //+ int first = 1;
    Co.yield();
    return Co.result(first + second); // old
    //+ return Co.result(second + first);
  }
}
