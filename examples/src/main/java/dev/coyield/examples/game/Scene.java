package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;

/** The game's state, its script and its controls. It knows nothing of windows. */
final class Scene {
  static final Rectangle BOUNDS = new Rectangle(800, 500);

  final Scheduler scheduler;

  /** All that stops when the game is paused. */
  final Scope world;

  final Hero hero;
  final Boss boss;
  final List<Actor> enemies = new ArrayList<>();
  final List<Sprite> effects = new ArrayList<>();
  String caption = "";
  double letterbox;
  boolean fighting;
  boolean paused;

  private final Signal<Boolean> skipKey = new Signal<>();

  Scene(Scheduler scheduler) {
    this.scheduler = scheduler;
    world = scheduler.newScope();
    hero = new Hero(this);
    boss = new Boss(this);
    enemies.add(boss);
    enemies.add(new Guard(this, rectangle(70, 90, 200, 220)));
    enemies.add(new Guard(this, rectangle(730, 220, 600, 90)));
    enemies.add(new Guard(this, List.of(point(250, 310), point(550, 310))));
  }

  @Coroutine
  Routine<Void> play() {
    Co.yield(Routine.race(Cutscene.play(this), skipKey));

    fighting = true;
    hero.scope.start("hero", hero.behave());
    for (Actor enemy : enemies) {
      enemy.scope.start("enemy", enemy.behave());
    }
    Co.yield(Wait.until(() -> enemies.isEmpty() || !hero.isAlive()));

    fighting = false;
    caption = hero.isAlive() ? "Victory" : "Defeat";
    Co.yield(Wait.seconds(1));
    return Co.done();
  }

  void skipCutscene() {
    skipKey.fire(true);
  }

  void walkTo(Point2D target) {
    if (fighting && hero.isAlive()) {
      hero.walkTo(target);
    }
  }

  void togglePause() {
    paused = !paused;
    if (paused) {
      world.pause();
    } else {
      world.resume();
    }
  }

  /** Slows the game for two seconds of real time; a second press starts them again. */
  void slowDown() {
    world.stop("slowMotion");
    world.start(slowMotion());
  }

  List<Actor> foesOf(Actor actor) {
    if (actor instanceof Hero) {
      return enemies;
    }
    return hero.isAlive() ? List.of(hero) : List.of();
  }

  /** The explosion runs in the world's scope, since the dead actor's own has closed. */
  void bury(Actor actor) {
    enemies.remove(actor);
    world.start(explode(actor));
  }

  @Coroutine
  private Routine<Void> slowMotion() {
    scheduler.setTimeScale(0.25);
    try {
      Co.yield(Wait.realSeconds(2));
    } finally {
      scheduler.setTimeScale(1);
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> explode(Actor actor) {
    List<Sprite> sparks = new ArrayList<>();
    List<Routine<Void>> flights = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      Sprite spark = new Sprite(actor.position, 2.5, actor.color);
      double x = actor.position.x + 4 * actor.radius * Math.cos(i * Math.PI / 6);
      double y = actor.position.y + 4 * actor.radius * Math.sin(i * Math.PI / 6);
      sparks.add(spark);
      flights.add(Tween.move(spark, point(x, y), 0.5));
    }
    effects.addAll(sparks);
    Co.yield(Routine.all(flights));
    effects.removeAll(sparks);
    return Co.done();
  }

  private static List<Point2D> rectangle(double x1, double y1, double x2, double y2) {
    return List.of(point(x1, y1), point(x2, y1), point(x2, y2), point(x1, y2));
  }
}
