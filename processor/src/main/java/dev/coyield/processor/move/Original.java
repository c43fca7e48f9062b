package dev.coyield.processor.move;

import java.util.List;
import org.objectweb.asm.tree.ClassNode;

/**
 * What javac made of a coroutine or a block as the user wrote it. Moved code should look the same
 * to tools.
 *
 * @param owner the class that has its method. For a block that may be a local class
 * @param name the name of its method, which for a block is a lambda's
 * @param lines its table of lines, in the order of the code. It is empty under {@code -g:none}
 * @param classes the local and anonymous classes that it declared directly, now deleted
 */
public record Original(
    String owner, String name, boolean isStatic, List<Integer> lines, List<ClassNode> classes) {
  boolean isLambda() {
    return name.startsWith("lambda$");
  }

  /** How the names of the lambdas inside it start. */
  String lambdaPrefix() {
    return isLambda() ? name.substring(0, name.lastIndexOf('$') + 1) : "lambda$" + name + "$";
  }
}
