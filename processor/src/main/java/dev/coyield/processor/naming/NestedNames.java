package dev.coyield.processor.naming;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Hands out the names of nested classes, whose class files must differ by more than case. */
public final class NestedNames {
  private final Set<String> taken = new HashSet<>();

  /** Returns the hint, with a number after it if it is taken or has to be avoided. */
  public String fresh(String hint, Predicate<String> isAvoided) {
    String name = hint;
    for (int number = 2;
        isAvoided.test(name) || !taken.add(GeneratedNames.folded(name));
        number++) {
      name = hint + number;
    }
    return name;
  }
}
