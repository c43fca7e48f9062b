package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a value last that a debugger has given to a variable. A debugger changes only the step's
 * local, so before each suspension the step passes its locals to the machine.
 *
 * <pre>{@code
 * return machine.suspend(1);   →   machine.$keep(lap, route); return machine.suspend(1);
 *
 * void $keep(int lap, String route) { this.lap = lap; if (this.route != route) this.route = route; }
 * }</pre>
 *
 * <p>The test spares the garbage collector's barrier. It lies in the machine, so that coverage
 * tools do not count it as a branch of the user's.
 */
final class DebuggerEdits {
  private static final String METHOD = "$keep";
  private static final int MAX_PARAMETER_SLOTS = 255;

  private DebuggerEdits() {}

  /** Without {@code -g} a debugger sees no variables, and nothing is added. */
  static void keep(
      MethodNode step, ClassNode machine, List<FieldPromotion.Local> locals, Variables variables) {
    List<Type> types = locals.stream().map(local -> Type.getType(local.field().desc)).toList();
    if (step.localVariables.isEmpty()
        || locals.isEmpty()
        || Rearrangement.slotOf(types, types.size()) >= MAX_PARAMETER_SLOTS) {
      return;
    }
    MethodNode keep = declare(machine, locals, types);
    machine.methods.add(keep);
    for (AbstractInsnNode instruction : step.instructions.toArray()) {
      if (suspends(instruction, machine)) {
        InsnList call = new InsnList();
        call.add(new VarInsnNode(Opcodes.ALOAD, variables.self() == null ? 0 : 1));
        locals.forEach(local -> call.add(local.instruction(Opcodes.ILOAD)));
        call.add(Instructions.call(Members.handle(machine, keep)));
        step.instructions.insertBefore(instruction, call);
      }
    }
  }

  /** A step suspends by returning the result of a call that takes the point first. */
  private static boolean suspends(AbstractInsnNode instruction, ClassNode machine) {
    AbstractInsnNode next = Instructions.real(instruction.getNext());
    return instruction instanceof MethodInsnNode call
        && call.owner.equals(machine.name)
        && call.desc.startsWith("(I")
        && next != null
        && next.getOpcode() == Opcodes.IRETURN;
  }

  private static MethodNode declare(
      ClassNode machine, List<FieldPromotion.Local> locals, List<Type> types) {
    String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, types.toArray(Type[]::new));
    MethodNode keep =
        new MethodNode(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC, METHOD, descriptor, null, null);
    for (int i = 0; i < locals.size(); i++) {
      FieldNode field = locals.get(i).field();
      int load = types.get(i).getOpcode(Opcodes.ILOAD);
      int slot = 1 + Rearrangement.slotOf(types, i);
      LabelNode unchanged = new LabelNode();
      if (load == Opcodes.ALOAD) {
        keep.visitVarInsn(Opcodes.ALOAD, 0);
        keep.visitFieldInsn(Opcodes.GETFIELD, machine.name, field.name, field.desc);
        keep.visitVarInsn(load, slot);
        keep.instructions.add(new JumpInsnNode(Opcodes.IF_ACMPEQ, unchanged));
      }
      keep.visitVarInsn(Opcodes.ALOAD, 0);
      keep.visitVarInsn(load, slot);
      keep.visitFieldInsn(Opcodes.PUTFIELD, machine.name, field.name, field.desc);
      if (load == Opcodes.ALOAD) {
        keep.instructions.add(unchanged);
        keep.instructions.add(Instructions.frameOf(Rearrangement.parametersOf(machine.name, keep)));
      }
    }
    keep.visitInsn(Opcodes.RETURN);
    return keep;
  }
}
