package swapped;

import dev.coyield.*;

public class NewMembers extends java.util.ArrayList<String> {
  private int hp = 3;

  @Coroutine
  Routine<String> run(String name) {
    Co.yield();
    return Co.result("old"); // old
    //+ final int bonus = 4;
    //+ int total = hp + bonus + modCount + super.size();
    //+ return Co.result(name + total);
  }
}
