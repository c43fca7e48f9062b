package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.awt.Rectangle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The world and its script: all that a save holds. Each of its scopes is a time line.
 *
 * <pre>
 * level            the script and the clock; this is what a snapshot is taken of
 *   cutscene       can be skipped
 *   battle         held for a moment when somebody dies
 *     the hero
 *     enemySide    slowed by bullet time
 *       each enemy
 * </pre>
 */
@Saveable
@SuppressWarnings("serial") // Every scope but a scheduler can be serialised.
final class Scene implements Serializable {
  private static final long serialVersionUID = 1;

  static final Rectangle BOUNDS = new Rectangle(800, 500);

  final Scope level;
  final Scope cutscene;
  final Scope battle;
  final Scope enemySide;
  final Signal<Boolean> firstAnswer = new Signal<>();
  final Signal<Boolean> secondAnswer = new Signal<>();
  final Hero hero;
  final Boss boss;
  final ArrayList<Actor> enemies = new ArrayList<>();
  final ArrayList<Sprite> effects = new ArrayList<>();
  private final Job<Void> script;
  String caption = "";
  double letterbox;
  boolean fighting;

  Scene(Scope parent) {
    level = parent.newScope();
    cutscene = level.newScope();
    battle = level.newScope();
    enemySide = battle.newScope();
    hero = new Hero(this);
    boss = new Boss(this);
    enemies.add(boss);
    enemies.add(new Guard(this, point(70, 110), point(200, 110), point(200, 230), point(70, 230)));
    enemies.add(
        new Guard(this, point(730, 230), point(600, 230), point(600, 110), point(730, 110)));
    enemies.add(new Guard(this, point(250, 290), point(550, 290)));
    script = level.start(play());
  }

  @Coroutine
  private Routine<Void> play() {
    Co.yield(cutscene.start(Cutscene.play(this)));

    fighting = true;
    hero.scope.start("hero", hero.behave());
    for (Actor enemy : enemies) {
      enemy.scope.start("enemy", enemy.behave());
    }
    Co.yield(Wait.until(() -> enemies.isEmpty() || !hero.isAlive()));

    fighting = false;
    Co.yield(Wait.seconds(1));
    caption = hero.isAlive() ? "Victory" : "Defeat";
    return Co.done();
  }

  boolean isOver() {
    return script.isDone();
  }

  /** Slows the enemies and their shots for two seconds. A second call starts those again. */
  void slowEnemies() {
    level.stop("bulletTime");
    level.start(bulletTime());
  }

  List<Actor> foesOf(Actor actor) {
    if (actor instanceof Hero) {
      return enemies;
    }
    return hero.isAlive() ? List.of(hero) : List.of();
  }

  /** Both jobs run in the level's scope: the dead actor's has closed, and the battle's is held. */
  void bury(Actor actor) {
    enemies.remove(actor);
    level.start(hitStop());
    level.start(explode(actor));
  }

  /** Returns what puts every field back as it is now, those of the sprites too. */
  Runnable remember() {
    List<Runnable> sprites = new ArrayList<>(List.of(hero.remember()));
    enemies.forEach(enemy -> sprites.add(enemy.remember()));
    effects.forEach(effect -> sprites.add(effect.remember()));
    List<Actor> oldEnemies = List.copyOf(enemies);
    List<Sprite> oldEffects = List.copyOf(effects);
    String oldCaption = caption;
    double oldLetterbox = letterbox;
    boolean wasFighting = fighting;
    return () -> {
      sprites.forEach(Runnable::run);
      enemies.clear();
      enemies.addAll(oldEnemies);
      effects.clear();
      effects.addAll(oldEffects);
      caption = oldCaption;
      letterbox = oldLetterbox;
      fighting = wasFighting;
    };
  }

  @Coroutine
  private Routine<Void> bulletTime() {
    enemySide.setTimeScale(0.25);
    Co.yield(Wait.seconds(2));
    enemySide.setTimeScale(1);
    return Co.done();
  }

  /** Holds nest, so this ends neither another hit-stop nor the player's pause. */
  @Coroutine
  @SuppressWarnings("try")
  private Routine<Void> hitStop() {
    try (Scope.Hold stop = battle.hold()) {
      Co.yield(Wait.seconds(0.15));
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Void> explode(Actor actor) {
    List<Sprite> sparks = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      sparks.add(new Sprite(actor.position, 2.5, actor.color));
    }
    effects.addAll(sparks);
    Co.yield(Routine.tween(0.5, share -> scatter(sparks, actor, 4 * actor.radius * share)));
    effects.removeAll(sparks);
    return Co.done();
  }

  private static void scatter(List<Sprite> sparks, Sprite centre, double distance) {
    for (int i = 0; i < sparks.size(); i++) {
      double angle = 2 * Math.PI * i / sparks.size();
      sparks.get(i).position.setLocation(centre.position);
      sparks.get(i).moveBy(distance * Math.cos(angle), distance * Math.sin(angle));
    }
  }
}
