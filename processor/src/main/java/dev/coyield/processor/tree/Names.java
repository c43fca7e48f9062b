package dev.coyield.processor.tree;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Hands out names that clash with none of the user's, nor with each other. */
public final class Names {
  private final Set<String> reserved;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> nextNumber = new HashMap<>();

  public Names(Set<String> reserved) {
    this.reserved = reserved;
  }

  /** Names for one method. They avoid the user's, but may repeat those of other methods. */
  public Names nested() {
    return new Names(reserved);
  }

  public String fresh(String hint) {
    String name = hint;
    while (reserved.contains(name) || SourceVersion.isKeyword(name) || !taken.add(name)) {
      name = hint + (nextNumber.merge(hint, 1, Integer::sum) + 1);
    }
    return name;
  }

  public Variable temporary(String hint, Type type) {
    return new Variable(fresh(hint), type, Variable.Role.TEMPORARY);
  }

  public static String capitalised(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }
}
