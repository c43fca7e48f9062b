package dev.coyield.spi.save;

import org.jspecify.annotations.Nullable;

/** A variable of the user's, or else one that has a role: {@code this}, or the compiler's own. */
final class Variable {
  static final String THIS = "this";

  /** The role of each of the compiler's variables in format 1, where its name is a phrase. */
  private static final String PHRASE = "phrase";

  final Row facts;
  final String name;
  final String role;
  final String type;

  /** The field that holds it in today's machine, or -1. */
  final int field;

  /** The first and the last statement at which it is in scope, or nothing. */
  private final int[] scope;

  Variable(Row facts) {
    this(facts, facts.get("name"), facts.get("role"), facts.get("type"));
  }

  private Variable(Row facts, String name, String role, String type) {
    this.facts = facts;
    this.name = name;
    this.role = role;
    this.type = type;
    this.field = facts.number("field");
    this.scope = facts.numbers("scope");
  }

  /** Reads a name, a colon and a type. */
  static Variable ofFormat1(String text) {
    int colon = text.indexOf(": ");
    String name = text.substring(0, colon);
    String role = name.equals(THIS) ? THIS : name.contains(" ") ? PHRASE : "";
    return new Variable(new Row(""), name, role, text.substring(colon + 2));
  }

  String nameInFormat1() {
    return facts.has("name1") ? facts.get("name1") : name;
  }

  boolean isTheUsers() {
    return role.isEmpty();
  }

  boolean isInScopeAt(int statement) {
    return scope.length == 2 && scope[0] <= statement && statement <= scope[1];
  }

  /** Whether a {@code try} or a loop closes its value. */
  boolean isResource() {
    return facts.get("open").equals("try");
  }

  /** Whether its type is {@code Hold}, {@code Effect} or {@code Permit}. */
  boolean isHold() {
    return facts.get("open").equals("hold");
  }

  /** Whether today's code can do with null, where a save lacks it. */
  boolean isOptional() {
    return facts.has("optional");
  }

  boolean hasLiteral() {
    return facts.has("literal");
  }

  /** The literal with which it is declared, or null. The first letter tells its type. */
  @Nullable Object literal() {
    String code = hasLiteral() ? facts.get("literal") : "N";
    String digits = code.substring(1);
    return switch (code.charAt(0)) {
      case 'Z' -> Boolean.valueOf(digits.equals("1"));
      case 'B' -> Byte.valueOf(digits);
      case 'S' -> Short.valueOf(digits);
      case 'C' -> Character.valueOf((char) Integer.parseInt(digits));
      case 'I' -> Integer.valueOf(digits);
      case 'J' -> Long.valueOf(digits);
      case 'F' -> Float.valueOf(Float.intBitsToFloat(Integer.parseInt(digits)));
      case 'D' -> Double.valueOf(Double.longBitsToDouble(Long.parseLong(digits)));
      case 'T' -> stringOf(digits);
      default -> null;
    };
  }

  private static String stringOf(String units) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < units.length(); i += 4) {
      text.append((char) Integer.parseInt(units.substring(i, i + 4), 16));
    }
    return text.toString().intern();
  }

  /** How a message names it. */
  String phrase() {
    return switch (role) {
      case "", THIS -> "the variable '" + name + "'";
      case "operand" -> "an operand";
      case "cursor" -> "the place in a for-each";
      case "failure" -> "the pending exception";
      case "jump" -> "the pending jump";
      case "result" -> "the pending result";
      case "resource" -> "a resource";
      case "receiver" -> "the receiver of a method reference";
      case PHRASE -> Row.split(name, " #").get(0);
      default -> "the state of an unchanged body";
    };
  }
}
