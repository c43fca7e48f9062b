package game;

/** Guard's source never names this class, but its machine has a field that does. */
class Loot {}
