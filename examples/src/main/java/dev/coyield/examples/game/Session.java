package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What the player can do to a scene: steer, skip, pause, save, load, rewind and begin again. */
final class Session {
  static final int FRAMES_PER_REWIND = 180;
  private static final int FRAMES_KEPT = 600;
  private static final int REWIND_SPEED = 4;

  /** One frame of the past. A snapshot rolls the routines back, but not the game's own objects. */
  private record Moment(Snapshot scripts, Runnable resetObjects) {}

  Scene scene;
  String notice = "";
  boolean showsJobs;
  final Menu menu;

  private final Scheduler scheduler;

  /** It lies above the scene's level, so a pause is no part of a save and outlasts a load. */
  private final Scope stage;

  private final Path saveFile;
  private final Deque<Moment> history = new ArrayDeque<>();
  private Scope.@Nullable Hold pause;

  Session(Scheduler scheduler, Path saveFile) {
    this.scheduler = scheduler;
    this.saveFile = saveFile;
    stage = scheduler.newScope("stage");
    menu = new Menu(this, scheduler.newScope("menu"), stage);
    scene = new Scene(stage);
    stage.start(recordHistory());
  }

  boolean isPaused() {
    return pause != null;
  }

  void togglePause() {
    if (pause == null) {
      pause = stage.hold();
    } else {
      pause.close();
      pause = null;
    }
  }

  void skipCutscene() {
    if (!stage.isPaused()) {
      scene.cutscene.skip(60);
    }
  }

  void answer(Signal<Boolean> answer) {
    if (!stage.isPaused()) {
      answer.fire(true);
    }
  }

  void walkTo(Point2D target) {
    if (canFight()) {
      scene.hero.walkTo(Sprite.point(target.getX(), target.getY()));
    }
  }

  void slowEnemies() {
    if (canFight()) {
      scene.slowEnemies();
    }
  }

  void save() {
    try {
      SaveGame.of(scene).write(saveFile);
      tell("Saved to " + saveFile.getFileName());
    } catch (IOException | SnapshotException failure) {
      tell("Cannot save: " + failure);
    }
  }

  void load() {
    try {
      show(SaveGame.read(saveFile).replace(scene));
      tell("Loaded");
    } catch (NoSuchFileException none) {
      tell("There is no save yet");
    } catch (IOException | SnapshotException failure) {
      tell("Cannot load: " + failure.getMessage());
    }
  }

  void newGame() {
    scene.level.close();
    show(new Scene(stage));
  }

  private void show(Scene next) {
    scheduler.stop("playBackwards");
    history.clear();
    scene = next;
  }

  void rewind() {
    scheduler.stop("playBackwards");
    scheduler.start(playBackwards());
    tell("Rewinding");
  }

  private boolean canFight() {
    return !stage.isPaused() && scene.fighting && scene.hero.isAlive();
  }

  private void tell(String text) {
    scheduler.stop("showNotice");
    scheduler.start(showNotice(text));
  }

  /** It runs in the stage's scope, so it records nothing during a pause or a rewind. */
  @Coroutine
  private Routine<Void> recordHistory() {
    while (true) {
      Co.yield(Wait.endOfFrame());
      history.addLast(new Moment(scene.level.snapshot(), scene.remember()));
      if (history.size() > FRAMES_KEPT) {
        history.removeFirst();
      }
    }
  }

  @Coroutine
  @SuppressWarnings("try")
  private Routine<Void> playBackwards() {
    try (Scope.Hold frozen = stage.hold()) {
      for (int frames = 1; frames <= FRAMES_PER_REWIND && history.size() > 1; frames++) {
        history.removeLast();
        history.getLast().resetObjects().run();
        stage.restore(history.getLast().scripts());
        if (frames % REWIND_SPEED == 0) {
          Co.yield();
        }
      }
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> showNotice(String text) {
    notice = text;
    Co.yield(Wait.seconds(1.5));
    notice = "";
    return Co.done();
  }
}
