package dev.coyield.snapshot;

/** Knows the values that are stored in place, with no item: strings and boxed primitives. */
final class Scalars {
  private Scalars() {}

  static boolean includes(Object value) {
    return value instanceof String || isBox(value);
  }

  static boolean isBox(Object value) {
    return value instanceof Integer
        || value instanceof Double
        || value instanceof Boolean
        || value instanceof Long
        || value instanceof Float
        || value instanceof Character
        || value instanceof Byte
        || value instanceof Short;
  }
}
