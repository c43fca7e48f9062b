package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;

class Switches {
  enum Order { WALK, RUN, REST }

  @Coroutine
  static Routine<Integer> cost(Order order, Routine<Integer> sprint) {
    switch (order) {
      case REST:
        Co.yield();
        break;
      default:
    }
    return Co.result(switch (order) {
      case WALK, REST -> 1;
      case RUN -> Co.await(sprint);
    });
  }
}
