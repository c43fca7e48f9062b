package dev.coyield.processor.tree;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Hands out names that clash with none of the user's, nor with each other. */
public final class Names {
  private final Set<String> reserved;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> nextNumber = new HashMap<>();

  private final Map<String, String> aliases = new TreeMap<>();
  private final Map<String, String> copies = new TreeMap<>();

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

  public Variable temporary(String hint, Type type, Purpose purpose) {
    return new Variable(fresh(hint), type, Variable.Role.TEMPORARY, null, purpose);
  }

  /** A variable that is not saved: see {@link Variable.Role#TRANSIENT}. */
  public Variable unsaved(String hint, Type type) {
    return new Variable(fresh(hint), type, Variable.Role.TRANSIENT);
  }

  /** A new name for a variable of the user's. */
  public String alias(String userName) {
    return alias(userName, userName);
  }

  /** A new name for what the user knows by another. */
  public String alias(String hint, String userName) {
    String name = fresh(hint);
    aliases.put(name, userName);
    return name;
  }

  /** A local that repeats a variable, for a closure to capture or a pattern to bind. */
  public Variable copyOf(Variable original, String suffix, Type type) {
    Variable copy = temporary(original.name() + suffix, type);
    String userName = userName(original.name());
    if (userName != null) {
      copies.put(copy.name(), userName);
    }
    return copy;
  }

  /** What the user calls the variable of this name, or null if it is machinery. */
  public @Nullable String userName(String name) {
    return taken.contains(name) ? aliases.getOrDefault(name, copies.get(name)) : name;
  }

  public boolean isCopy(String name) {
    return copies.containsKey(name);
  }

  /** Every name that was handed out. */
  public Set<String> generated() {
    return Collections.unmodifiableSet(taken);
  }

  public static String capitalised(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }
}
