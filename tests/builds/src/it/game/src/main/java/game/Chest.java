package game;

import java.util.List;

class Chest {
  static List<Loot> open() {
    return List.of(new Loot());
  }

  static String rate(long worth) {
    return "long";
  }
}
