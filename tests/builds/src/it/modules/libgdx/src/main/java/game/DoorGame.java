package game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.Vector2;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Wait;

public class DoorGame extends ApplicationAdapter {
  final Scheduler scheduler = new Scheduler();
  final Vector2 door = new Vector2();

  @Override
  public void create() {
    scheduler.onError((job, failure) -> Gdx.app.error("routine", String.valueOf(job), failure));
    scheduler.start(openAndLeave());
  }

  @Override
  public void render() {
    scheduler.update(Math.min(Gdx.graphics.getDeltaTime(), 0.1f));
    // Draw here.
  }

  @Override
  public void dispose() {
    scheduler.stopAll();
  }

  @Coroutine
  private Routine<Void> openAndLeave() {
    Co.yield(Wait.seconds(0.2));
    while (door.y < 2) {
      Co.yield();
      door.y = Math.min(2, door.y + 8 * Co.deltaTime());
    }
    Gdx.app.exit();
    return Co.done();
  }
}
