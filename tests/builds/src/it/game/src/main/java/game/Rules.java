package game;

class Rules {
  static final int DAMAGE = 3;
}
