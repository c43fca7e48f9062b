package dev.coyield.examples.game;

import static dev.coyield.examples.game.Sprite.point;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The world and its script. Each of its scopes is a time line.
 *
 * <pre>
 * level            the script and the clock; this is what a snapshot is taken of
 *   cutscene       can be skipped
 *   battle         held for a moment when somebody dies
 *     enemySide    slowed by bullet time
 *       each enemy
 *     hero
 * </pre>
 */
@Saveable
final class Scene implements Serializable {
  private static final long serialVersionUID = 1;

  static final Rectangle BOUNDS = new Rectangle(800, 500);

  final Signal<Boolean> firstAnswer = new Signal<>();
  final Signal<Boolean> secondAnswer = new Signal<>();
  final Hero hero = new Hero(this);
  final Boss boss = new Boss(this);
  final ArrayList<Actor> enemies = new ArrayList<>();
  String caption = "";
  double letterbox;
  boolean fighting;
  private boolean over;

  // The scopes are saved with the scripts, and the scripts put their own sprites on the screen.
  transient Scope level;
  transient Scope cutscene;
  transient Scope battle;
  transient Scope enemySide;
  transient List<Sprite> shots = new ArrayList<>();
  transient List<Sprite> sparks = new ArrayList<>();

  Scene(Scope parent) {
    enemies.add(boss);
    addGuard("west guard", point(70, 110), point(200, 110), point(200, 230), point(70, 230));
    addGuard("east guard", point(730, 230), point(600, 230), point(600, 110), point(730, 110));
    addGuard("front guard", point(250, 290), point(550, 290));
    findScopes(parent.newScope("level"));
    cutscene.start(Cutscene.enter(this));
    level.start("script", opening());
  }

  private void addGuard(String name, Point2D.Double... route) {
    enemies.add(new Guard(this, name, route));
  }

  /** Finds its scopes by name in a level that was loaded, and makes them in a new one. */
  void findScopes(Scope newLevel) {
    level = newLevel;
    cutscene = inner(level, "cutscene");
    battle = inner(level, "battle");
    enemySide = inner(battle, "enemySide");
    enemies.forEach(enemy -> enemy.scope = inner(enemySide, enemy.name));
    hero.scope = inner(battle, hero.name);
  }

  private static Scope inner(Scope parent, String name) {
    return parent.scopes().stream()
        .filter(scope -> scope.name().equals(name))
        .findFirst()
        .orElseGet(() -> parent.newScope(name));
  }

  @Coroutine
  Routine<Void> opening() {
    // A load can empty the scope for a moment, before a cutscene that did not fit is started again.
    while (!cutscene.jobs().isEmpty()) {
      Co.yield(cutscene.join());
    }
    fighting = true;
    hero.scope.start(hero.behave());
    for (Actor enemy : enemies) {
      enemy.scope.start(enemy.behave());
    }
    return outcome();
  }

  @Coroutine
  Routine<Void> outcome() {
    Co.yield(Wait.until(() -> enemies.isEmpty() || !hero.isAlive()));
    fighting = false;
    Co.yield(Wait.seconds(1));
    caption = hero.isAlive() ? "Victory" : "Defeat";
    over = true;
    return Co.done();
  }

  boolean isOver() {
    return over;
  }

  /** Returns the hero, or the living enemy, of that name. */
  @Nullable Actor actor(String name) {
    return name.equals(hero.name)
        ? hero
        : enemies.stream().filter(enemy -> enemy.name.equals(name)).findFirst().orElse(null);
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
    level.startUnsaved(explode(actor));
  }

  /** Returns what puts every field back as it is now, those of the sprites too. */
  Runnable remember() {
    List<Runnable> sprites = new ArrayList<>(List.of(hero.remember()));
    enemies.forEach(enemy -> sprites.add(enemy.remember()));
    shots.forEach(shot -> sprites.add(shot.remember()));
    List<Actor> oldEnemies = List.copyOf(enemies);
    String oldCaption = caption;
    double oldLetterbox = letterbox;
    boolean wasFighting = fighting;
    boolean wasOver = over;
    return () -> {
      sprites.forEach(Runnable::run);
      enemies.clear();
      enemies.addAll(oldEnemies);
      caption = oldCaption;
      letterbox = oldLetterbox;
      fighting = wasFighting;
      over = wasOver;
    };
  }

  @Override
  public String toString() {
    return "scene";
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    shots = new ArrayList<>();
    sparks = new ArrayList<>();
  }

  @Coroutine
  Routine<Void> bulletTime() {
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

  /** It is only for the eye, so a save leaves it out, and a rewind ends it. */
  @Coroutine
  private Routine<Void> explode(Actor actor) {
    List<Sprite> ring = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      ring.add(new Sprite(actor.position, 2.5, actor.color));
    }
    sparks.addAll(ring);
    try {
      return Routine.tween(0.5, share -> scatter(ring, actor, 4 * actor.radius * share));
    } finally {
      sparks.removeAll(ring);
    }
  }

  private static void scatter(List<Sprite> sparks, Sprite centre, double distance) {
    for (int i = 0; i < sparks.size(); i++) {
      double angle = 2 * Math.PI * i / sparks.size();
      sparks.get(i).position.setLocation(centre.position);
      sparks.get(i).moveBy(distance * Math.cos(angle), distance * Math.sin(angle));
    }
  }
}
