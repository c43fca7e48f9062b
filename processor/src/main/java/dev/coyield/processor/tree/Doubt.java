package dev.coyield.processor.tree;

/** What only a trial compilation can tell about a generated source. */
public enum Doubt {
  /** All of its types are the user's own, spelled exactly. */
  NONE,
  /** It has shadows or local classes, among which a name may not resolve. */
  NAMES,
  /** It has widened types, so a call may also reach another overload. */
  TYPES,
  /** Besides, javac may add a cast to a class that is out of reach. That shows only in bytecode. */
  CASTS
}
