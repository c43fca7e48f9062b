package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;

class Bard {
  private String song = "la";

  @Coroutine
  Iterator<String> sing() {
    Co.yield(song);
    return Co.done();
  }
}
