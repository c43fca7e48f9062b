package dev.coyield.examples.game;

import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.SavedRoutine;
import dev.coyield.SnapshotException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts the jobs again that a patch has left without a place to go on, each at its own stage. A
 * stage is a routine that is safe to run anew, and that hands over to the next.
 */
final class Restarts implements BiConsumer<Job<?>, SnapshotException> {
  private final Scene scene;
  private final Map<Job<?>, SavedRoutine> misfits = new LinkedHashMap<>();

  Restarts(Scene scene) {
    this.scene = scene;
  }

  @Override
  public void accept(Job<?> job, SnapshotException why) {
    why.routines().stream().findFirst().ifPresent(outermost -> misfits.put(job, outermost));
  }

  /** Call it once the scene has its scopes, since a job runs as soon as it is started. */
  void run() {
    misfits.forEach(
        (job, stage) -> {
          Routine<Void> again = again(stage);
          if (again != null) {
            job.scope().start(job.name(), again);
          }
        });
  }

  /** Returns null for what nobody will miss, such as a shot. */
  private @Nullable Routine<Void> again(SavedRoutine stage) {
    return switch (stage.method()) {
      case "Cutscene.enter" -> Cutscene.enter(scene);
      case "Cutscene.choose" -> Cutscene.choose(scene);
      case "Cutscene.leave" -> Cutscene.leave(scene);
      case "Scene.opening" -> scene.opening();
      case "Scene.outcome" -> scene.outcome();
      case "Scene.bulletTime" -> scene.bulletTime();
      case "Hero.behave", "Guard.behave", "Boss.behave", "Boss.rage" ->
          stage.self() instanceof Actor actor ? actor.behave() : null;
      default -> null;
    };
  }
}
