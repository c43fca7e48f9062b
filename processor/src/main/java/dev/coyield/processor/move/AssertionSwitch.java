package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lets a moved {@code assert} ask the owner whether assertions are on. JaCoCo then does not count
 * that as a branch, and a first {@code assert} adds nothing to the machine that stops a hot swap.
 *
 * <pre>{@code
 * if (!PatrolMachine.$assertionsDisabled && ...)   →   if (!Guard.$assertionsDisabled && ...)
 * }</pre>
 */
final class AssertionSwitch {
  private static final String FIELD = "$assertionsDisabled";

  private AssertionSwitch() {}

  /** An interface has no such field, and then the machine keeps its own. */
  static void useOwners(List<MethodNode> moved, ClassNode owner, ClassNode machine) {
    FieldNode machines = Members.findField(machine, FIELD);
    if (machines == null || Members.findField(owner, FIELD) == null) {
      return;
    }
    for (MethodNode method : moved) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (isSwitch(instruction, machine)) {
          ((FieldInsnNode) instruction).owner = owner.name;
        }
      }
    }
    MethodNode initialiser = Members.method(machine, "<clinit>", "()V");
    AbstractInsnNode last = initialiser.instructions.getLast();
    while (!Instructions.isReal(last) || last.getOpcode() == Opcodes.RETURN) {
      last = last.getPrevious();
    }
    // javac sets the switch first, so nothing else is initialised if it is also the last.
    if (isSwitch(last, machine)) {
      machine.methods.remove(initialiser);
      machine.fields.remove(machines);
    }
  }

  private static boolean isSwitch(AbstractInsnNode instruction, ClassNode machine) {
    return instruction instanceof FieldInsnNode field
        && field.owner.equals(machine.name)
        && field.name.equals(FIELD);
  }
}
