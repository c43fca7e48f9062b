package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.move.Original;
import dev.coyield.processor.tree.LinkPlan;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces the code that javac compiled from each coroutine as it was written, and deletes the
 * classes, lambdas and accessors that javac made for that code.
 *
 * <pre>{@code
 * Routine<Void> patrol(int laps) { ... }   →   Routine<Void> patrol(int laps) {
 * lambda$patrol$0, Guard$1                       return Guard_Coroutines.patrol(this, laps);
 *                                              }
 * }</pre>
 */
final class OriginalBodies {
  private final ClassSet classes;
  private final List<ClassNode> deadClasses = new ArrayList<>();

  OriginalBodies(ClassSet classes) {
    this.classes = classes;
  }

  /** Keeps the method's annotations and parameter names, and returns what its code was like. */
  Original replace(LinkPlan plan, LinkPlan.Entry entry, int line) {
    ClassNode owner = classes.edit(plan.owner().internalName());
    MethodNode method = Members.method(owner, entry.name(), entry.descriptor());
    List<Integer> lines = new ArrayList<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode number) {
        lines.add(number.line);
      }
    }
    List<String> declared = new ArrayList<>();
    for (ClassNode each : classes.all()) {
      if (owner.name.equals(each.outerClass)
          && method.name.equals(each.outerMethod)
          && method.desc.equals(each.outerMethodDesc)) {
        declared.add(each.name);
        deadClasses.addAll(classes.withNested(each));
      }
    }
    callFactory(owner, method, plan, entry, lines.isEmpty() ? 0 : line);
    return new Original(lines, declared);
  }

  private static void callFactory(
      ClassNode owner, MethodNode method, LinkPlan plan, LinkPlan.Entry entry, int line) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    method.instructions.clear();
    method.tryCatchBlocks.clear();
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
    method.instructions.add(start);
    if (line > 0) {
      method.instructions.add(new LineNumberNode(line, start));
    }
    List<Type> parameters = Rearrangement.parametersOf(owner.name, method);
    int slots = Instructions.loadParameters(method, parameters);
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        plan.generated().internalName(),
        entry.factory(),
        Type.getMethodDescriptor(Type.getReturnType(method.desc), parameters.toArray(Type[]::new)),
        false);
    method.visitInsn(Opcodes.ARETURN);
    method.instructions.add(end);
    method.localVariables.removeIf(variable -> variable.index >= slots);
    for (LocalVariableNode parameter : method.localVariables) {
      parameter.start = start;
      parameter.end = end;
    }
  }

  /** Call it once every body has been replaced. */
  void deleteLeftovers() {
    classes.remove(deadClasses);
    UnusedMethods.delete(classes, deadClasses);
  }
}
