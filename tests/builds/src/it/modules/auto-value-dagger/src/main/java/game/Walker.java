package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.stream.Stream;
import javax.inject.Inject;

class Walker {
  @Inject
  Walker() {}

  @Coroutine
  Stream<Point> walk() {
    for (var at = new AutoValue_Point(0, 0); at.x() < 2; at = new AutoValue_Point(at.x() + 1, 5)) {
      Co.yield(at);
    }
    return Co.done();
  }

  @Coroutine
  static Stream<Point> tour() {
    DaggerWorld.Builder builder = DaggerWorld.builder();
    Co.yield(new AutoValue_Point(9, 9));
    return builder.build().walker().walk();
  }
}
