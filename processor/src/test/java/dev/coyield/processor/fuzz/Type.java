package dev.coyield.processor.fuzz;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;

/** The types of generated expressions, each with the owner's field of that type and literals. */
enum Type {
  INT("int", "hp", "0", "1", "2", "5", "-3", "200", "70000"),
  LONG("long", "total", "0L", "3L", "-7L", "5000000000L"),
  DOUBLE("double", "speed", "0.5", "-2.25", "300.75"),
  BYTE("byte", "level", "(byte) 2", "(byte) 127", "(byte) -100"),
  CHAR("char", "letter", "'a'", "'z'", "'0'"),
  BOOLEAN("boolean", "alive", "true", "false", "t.coin()", "t.coin()"),
  BOXED_INT("Integer", "score", "Integer.valueOf(4)", "(Integer) 1000"),
  BOXED_LONG("Long", "stamp", "Long.valueOf(9)"),
  BOXED_DOUBLE("Double", "ratio", "Double.valueOf(1.5)"),
  BOXED_BYTE("Byte", "flags", "Byte.valueOf((byte) 127)"),
  BOXED_CHAR("Character", "grade", "Character.valueOf('g')"),
  BOXED_BOOLEAN("Boolean", "armed", "Boolean.TRUE", "Boolean.FALSE"),
  STRING("String", "name", "\"a\"", "\"b\"", "\"Aa\"", "\"BB\"", "\"$L\""),
  OBJECT("Object", "target", "t.object()"),
  COLOR("Color", "color", "Color.RED", "Color.GREEN", "Color.BLUE"),
  NODE("Node", "node", "new Node(1)", "new Node(8)"),
  INTS("int[]", "cells", "new int[] {1, 2, 3}"),
  BOXES("Integer[]", "slots", "new Integer[] {4, 5, 6}"),
  SUPPLIER("IntSupplier", "action", "(IntSupplier) () -> 6"),
  THROWABLE("Throwable", "problem", "(Throwable) new Red(0)");

  /** The types whose string conversion never changes: javac versions differ on when it happens. */
  static final List<Type> PRINTABLE = range(INT, NODE);

  static final List<Type> NUMERIC =
      range(INT, BOXED_CHAR).stream().filter(type -> type != BOOLEAN).toList();

  /** Every type, the most telling ones several times. */
  static final List<Type> WEIGHTED =
      Arrays.stream(values())
          .flatMap(type -> Collections.nCopies(type.weight(), type).stream())
          .toList();

  final String source;
  final String field;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> literals;

  Type(String source, String field, String... literals) {
    this.source = source;
    this.field = field;
    this.literals = List.of(literals);
  }

  static Type named(String source) {
    return Arrays.stream(values())
        .filter(type -> type.source.equals(source))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No such type: " + source));
  }

  boolean isPrimitive() {
    return Character.isLowerCase(source.charAt(0)) && this != INTS;
  }

  Type boxed() {
    return switch (this) {
      case INT -> BOXED_INT;
      case LONG -> BOXED_LONG;
      case DOUBLE -> BOXED_DOUBLE;
      case BYTE -> BOXED_BYTE;
      case CHAR -> BOXED_CHAR;
      case BOOLEAN -> BOXED_BOOLEAN;
      default -> this;
    };
  }

  private int weight() {
    return switch (this) {
      case INT -> 8;
      case STRING, BOXED_INT, BOOLEAN, SUPPLIER -> 3;
      default -> 1;
    };
  }

  private static List<Type> range(Type first, Type last) {
    return List.copyOf(EnumSet.range(first, last));
  }
}
