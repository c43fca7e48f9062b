package swapped;

import dev.coyield.*;

public class EditedBlock {
  Routine<String> run(String name) {
    int bonus = name.length();
    return Co.routine(() -> {
      Co.yield();
      return name + bonus; // old
      //+ return bonus + name;
    });
  }
}
