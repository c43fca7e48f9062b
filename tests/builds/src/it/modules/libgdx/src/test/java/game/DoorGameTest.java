package game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.backends.headless.HeadlessApplication;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DoorGameTest {
  @Test
  void theEngineRunsTheRoutineToItsEnd() throws Exception {
    CompletableFuture<Double> timeAtExit = new CompletableFuture<>();
    DoorGame game =
        new DoorGame() {
          @Override
          public void dispose() {
            super.dispose();
            timeAtExit.complete(scheduler.time());
          }
        };
    new HeadlessApplication(game);
    assertTrue(timeAtExit.get(2, TimeUnit.MINUTES) > 0.44, "0.2 s of waiting and 0.25 s of moving");
    assertEquals(2, game.door.y);
  }
}
