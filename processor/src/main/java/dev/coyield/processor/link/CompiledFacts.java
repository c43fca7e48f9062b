package dev.coyield.processor.link;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user's javac has made of one file's blocks and local classes, beyond what its class
 * files tell. It is filled in as javac goes. Names are those of class files, and positions are in
 * the file.
 *
 * @param lambdas each block by where it starts. One that javac has dropped as dead code is missing
 * @param classNames each local class by where it ends
 * @param constructors the parameters' names in a constructor of each local class
 * @param scopes the classes on which the file calls {@code Scope.launch}
 */
public record CompiledFacts(
    Map<Integer, Lambda> lambdas,
    Map<Integer, String> classNames,
    Map<String, List<String>> constructors,
    Set<String> scopes) {
  public CompiledFacts() {
    this(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashSet<>());
  }

  /**
   * A block as javac has compiled it.
   *
   * @param captures javac's own name for each value that it passes to the lambda
   * @param constants the constant variables that the block names, for which it passes none
   * @param method the lambda's method. Under {@code -g:none} javac may use that of a look-alike
   *     instead, and then this is null
   * @param turn where the block's call is among the others, or null if that is not certain
   */
  public record Lambda(
      List<String> captures, Set<String> constants, @Nullable String method, @Nullable Turn turn) {}

  /**
   * A call of {@code Co.routine} or {@code launch}, among all of those in the methods of one name.
   *
   * @param indices count from 0, in the order of the code. A call in an initialiser has several
   */
  public record Turn(String method, List<Integer> indices, int count) {
    boolean isAlone() {
      return indices.size() == count;
    }
  }
}
