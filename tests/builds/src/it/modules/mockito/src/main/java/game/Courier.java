package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;

class Courier {
  private int delivered;

  String address() {
    return "the mill";
  }

  @Coroutine
  Routine<String> deliver(String parcel) {
    Co.yield();
    delivered++;
    return Co.result(delivered + " " + parcel + " to " + address());
  }
}
