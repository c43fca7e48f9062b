import static support.Script.*;

import dev.coyield.*;
import java.util.*;

/** Further top-level classes, which no other file may name without a warning. */
public class SeveralClassesInOneFile {
  private final List<Monster> pack = new ArrayList<>();

  static String describe(Mood mood, Monster... monsters) { return mood + " " + monsters.length; }

  @Coroutine
  Routine<Void> hunt(Monster leader) {
    pack.add(leader);
    pack.add(new Monster("cub") { @Override String sound() { return "squeak " + super.sound(); } });
    Listener listener = loot -> say(loot.gold());
    for (Monster monster : pack) {
      listener.found(Co.await(monster.attack(Monster.Part.CLAW)));
      say(describe(monster.mood, monster, leader) + monster.sound() + Monster.born + Monster.MAX);
    }
    Event event = Co.await(later(new Loot(3)));
    say(event instanceof Loot loot ? loot.gold() : 0);
    return Co.done();
  }

  public static Routine<?> run() { return new SeveralClassesInOneFile().hunt(new Monster("wolf")); }
}

enum Mood { CALM, ANGRY }

sealed interface Event permits Loot, Death {}

record Loot(int gold) implements Event {}

final class Death implements Event {}

interface Listener { void found(Loot loot); }

abstract class Creature {
  protected int health = 5;
  String sound() { return "..."; }
  @Coroutine Routine<Integer> rest() { Co.yield(); return Co.result(++health); }
}

class Monster extends Creature {
  enum Part { CLAW }
  static final int MAX = 9;
  static int born;
  private final String name;
  Mood mood = Mood.CALM;

  Monster(String name) { this.name = name; born++; }

  @Override String sound() { return name; }

  @Coroutine
  Routine<Loot> attack(Part part) {
    switch (mood) { case CALM -> { Co.yield(); mood = Mood.ANGRY; } case ANGRY -> {} }
    say(name + part + super.sound() + SeveralClassesInOneFile.describe(mood, this));
    return Co.result(new Loot(health + Co.await(super.rest())));
  }
}
