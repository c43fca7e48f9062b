package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.util.stream.Stream;

class Door {
  private final StringBuilder sounds = new StringBuilder();

  private record Key(int teeth) {}

  @Coroutine
  Routine<String> open(int teeth) {
    try {
      Key key = new Key(teeth);
      for (int i = 0; i < key.teeth(); i++) {
        sounds.append(Co.await(turn())).append(' ');
      }
      if (teeth == 0) {
        throw new IllegalStateException("no key");
      }
    } finally {
      sounds.append("creak");
    }
    return Co.result(sounds.toString());
  }

  @Coroutine
  private Routine<String> turn() {
    Co.yield(Wait.frames(1));
    return Co.result(Stream.of("click").map(sound -> sound + "!").findFirst().orElseThrow());
  }
}
