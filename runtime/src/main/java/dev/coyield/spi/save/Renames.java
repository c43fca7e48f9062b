package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites the names in one body's hashes, so that code with a renamed variable compares as equal
 * to the other body's. A name that one body has more often than the other stands for its
 * declaration, if the other has gained a name with the same declaration.
 *
 * <pre>
 * int kills = 0; pay(kills);    90c2/kills  →  90c2/=41d7
 * int slain = 0; pay(slain);    90c2/slain  →  90c2/=41d7
 * </pre>
 */
final class Renames {
  private final Map<String, String> forText = new HashMap<>();

  /**
   * Also has the names that the other body lacks, which may have been renamed and tuned at once.
   */
  private final Map<String, String> forShape = new HashMap<>();

  Renames(Outline own, Outline other) {
    List<Variable> ours = declaredIn(own);
    List<Variable> theirs = declaredIn(other);
    Map<String, Integer> surplus = new HashMap<>();
    Set<String> theirNames = new HashSet<>();
    ours.forEach(each -> surplus.merge(each.name, 1, Integer::sum));
    theirs.forEach(each -> surplus.merge(each.name, -1, Integer::sum));
    theirs.forEach(each -> theirNames.add(each.name));
    Set<String> lost = declarationsOf(ours, surplus, 1);
    lost.retainAll(declarationsOf(theirs, surplus, -1));
    for (Variable variable : ours) {
      if (!theirNames.contains(variable.name)) {
        forShape.put(variable.name, "?");
      }
    }
    for (List<Variable> side : List.of(ours, theirs)) {
      for (Variable variable : side) {
        int sign = Integer.signum(surplus.getOrDefault(variable.name, 0));
        if (sign == (side == ours ? 1 : -1) && lost.contains(hashOf(variable))) {
          forText.putIfAbsent(variable.name, "=" + hashOf(variable));
        }
      }
    }
    forShape.putAll(forText);
  }

  /** A block also names the variables of the code around it. */
  private static List<Variable> declaredIn(Outline outline) {
    List<Variable> declared = new ArrayList<>();
    for (Outline each : outline.nest()) {
      for (Variable variable : each.variables) {
        if (variable.facts.has("declared")) {
          declared.add(variable);
        }
      }
    }
    return declared;
  }

  private static Set<String> declarationsOf(
      List<Variable> variables, Map<String, Integer> surplus, int sign) {
    Set<String> hashes = new HashSet<>();
    for (Variable variable : variables) {
      if (Integer.signum(surplus.getOrDefault(variable.name, 0)) == sign) {
        hashes.add(hashOf(variable));
      }
    }
    return hashes;
  }

  private static String hashOf(Variable variable) {
    String piece = variable.facts.get("declared");
    int slash = piece.indexOf('/');
    return slash < 0 ? piece : piece.substring(0, slash);
  }

  /** Equal for code that reads the same. */
  String text(String piece) {
    return rewrite(piece, forText);
  }

  /** Equal for code that is alike. */
  String shape(String piece) {
    return rewrite(piece, forShape);
  }

  private static String rewrite(String piece, Map<String, String> names) {
    int slash = piece.indexOf('/');
    if (slash < 0) {
      return piece;
    }
    StringBuilder rewritten = new StringBuilder(piece.substring(0, slash));
    for (String name : Row.split(piece.substring(slash + 1), ",")) {
      rewritten.append('/').append(names.getOrDefault(name, name));
    }
    return rewritten.toString();
  }
}
