package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Wait;

class Turret {
  private int ammo = 3;

  void shoot() {}

  @Coroutine
  Routine<Void> fire(int bursts) {
    for (int i = 0; i < bursts; i++) {
      shoot();
      Co.yield(Wait.seconds(0.5));
      ammo--;
    }
    return Co.done();
  }
}
