package swapped;

import dev.coyield.*;
import java.util.function.Supplier;

public class ReorderedCaptures {
  private int hp = 3;

  @Coroutine
  Routine<String> run(String name) {
    long stake = name.length();
    String rank = "sir";
    Supplier<String> lambda = () -> name + rank + stake + hp; // old
    //+ Supplier<String> lambda = () -> "" + hp + stake + rank + name;
    Object anonymous = new Object() {
      @Override
      public String toString() {
        return name + rank + stake + hp; // old
        //+ return "" + stake + hp + rank + name;
      }
    };
    Co.yield();
    return Co.result(lambda.get() + " " + anonymous);
  }
}
