package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.move.Original;
import dev.coyield.processor.tree.LinkPlan;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives the frames of a suspended block the class and the name of its lambda, which only the user's
 * javac knows.
 *
 * <pre>{@code
 * new Origin("Shop", "changed", ...)   →   new Origin("Shop", "changed", ...).inLambda("Shop$1", "lambda$changed$0")
 * }</pre>
 */
final class BlockOrigins {
  private BlockOrigins() {}

  static void point(LinkPlan.Entry entry, Original lambda, ClassSet classes) {
    FieldInsnNode constant = constantOf(classes.edit(entry.machine().internalName()));
    String origin = Type.getType(constant.desc).getInternalName();
    InsnList code = Members.method(classes.edit(constant.owner), "<clinit>", "()V").instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof FieldInsnNode store && store.name.equals(constant.name)) {
        code.insertBefore(store, new LdcInsnNode(lambda.owner().replace('/', '.')));
        code.insertBefore(store, new LdcInsnNode(lambda.name()));
        code.insertBefore(
            store,
            new MethodInsnNode(
                Opcodes.INVOKEVIRTUAL,
                origin,
                "inLambda",
                "(Ljava/lang/String;Ljava/lang/String;)" + constant.desc));
      }
    }
  }

  /** A machine's {@code origin} returns that constant. */
  private static FieldInsnNode constantOf(ClassNode machine) {
    MethodNode origin =
        machine.methods.stream()
            .filter(method -> method.name.equals("origin"))
            .findFirst()
            .orElseThrow();
    return (FieldInsnNode) requireNonNull(Instructions.real(origin.instructions.getFirst()));
  }
}
