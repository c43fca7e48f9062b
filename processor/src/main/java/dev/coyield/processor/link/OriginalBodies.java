package dev.coyield.processor.link;

import dev.coyield.processor.tree.LinkPlan;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps the bodies that linking replaces, as synthetic methods that nothing calls. IntelliJ finds
 * in them the members that a coroutine uses, and compiles its owner again when one changes.
 */
final class OriginalBodies {
  private static final String PREFIX = "coyield$source$";

  private OriginalBodies() {}

  static byte[] addTo(byte[] linked, ClassReader original, LinkPlan plan) {
    Set<String> coroutines =
        plan.entries().stream()
            .map(entry -> entry.name() + entry.descriptor())
            .collect(Collectors.toSet());
    ClassNode source = new ClassNode();
    original.accept(source, ClassReader.SKIP_DEBUG);
    ClassReader reader = new ClassReader(linked);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visitEnd() {
            for (MethodNode method : source.methods) {
              if (coroutines.contains(method.name + method.desc)) {
                hiddenCopyOf(method).accept(writer);
              }
            }
            super.visitEnd();
          }
        },
        0);
    return writer.toByteArray();
  }

  /** Without annotations, so that no framework takes it for the coroutine. */
  private static MethodNode hiddenCopyOf(MethodNode method) {
    int access = (method.access & Opcodes.ACC_STATIC) | Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
    MethodNode copy = new MethodNode(access, PREFIX + method.name, method.desc, null, null);
    copy.instructions = method.instructions;
    copy.tryCatchBlocks = method.tryCatchBlocks;
    copy.maxStack = method.maxStack;
    copy.maxLocals = method.maxLocals;
    return copy;
  }
}
