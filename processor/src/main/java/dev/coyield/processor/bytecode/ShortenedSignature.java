package dev.coyield.processor.bytecode;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SignatureRemapper;
import org.objectweb.asm.signature.SignatureVisitor;

/**
 * Renames the classes in a generic signature, and leaves out the leading type arguments for which a
 * renamed class has no parameters. Reflection throws if their numbers differ.
 *
 * <pre>{@code
 * View.Box<E, T, String>   →   Shop$1Box<String>
 * }</pre>
 */
final class ShortenedSignature extends SignatureRemapper {
  private final Map<String, Integer> surplus;

  /** For each class type that is open, how many of its arguments are still to be left out. */
  private final Deque<Integer> toSkip = new ArrayDeque<>();

  ShortenedSignature(SignatureVisitor target, Remapper names, Map<String, Integer> surplus) {
    super(target, names);
    this.surplus = surplus;
  }

  @Override
  public void visitClassType(String name) {
    toSkip.push(surplus.getOrDefault(name, 0));
    super.visitClassType(name);
  }

  @Override
  public void visitInnerClassType(String name) {
    toSkip.pop();
    toSkip.push(0);
    super.visitInnerClassType(name);
  }

  @Override
  public void visitTypeArgument() {
    if (!skips()) {
      super.visitTypeArgument();
    }
  }

  @Override
  public SignatureVisitor visitTypeArgument(char wildcard) {
    return skips() ? new SignatureVisitor(api) {} : super.visitTypeArgument(wildcard);
  }

  @Override
  public void visitEnd() {
    toSkip.pop();
    super.visitEnd();
  }

  private boolean skips() {
    int left = toSkip.pop();
    toSkip.push(Math.max(0, left - 1));
    return left > 0;
  }
}
