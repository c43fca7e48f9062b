package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.tree.LinkPlan;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps tools out of what is left in the generated classes. JaCoCo skips a class with an annotation
 * named {@code Generated}, and a debugger steps through a method without line numbers.
 */
public final class Remains {
  private static final String GENERATED = "Ldev/coyield/spi/Generated;";

  private Remains() {}

  /** Call it once all of an owner's coroutines have moved. */
  public static void hide(LinkPlan plan, ClassSet classes) {
    ClassNode topLevel = classes.edit(plan.generated().internalName());
    for (ClassNode type : classes.withNested(topLevel)) {
      type.visitAnnotation(GENERATED, false);
      // Some run when the user steps into a call of the coroutine, or makes or calls a saved
      // lambda.
      type.methods.forEach(Remains::dropLines);
    }
  }

  private static void dropLines(MethodNode method) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof LineNumberNode) {
        method.instructions.remove(node);
      }
    }
  }
}
