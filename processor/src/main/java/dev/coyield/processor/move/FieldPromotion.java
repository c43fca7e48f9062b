package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a local of each field that holds a variable of the user's, because a debugger shows only
 * locals by their plain names. {@code self} becomes {@code this}.
 *
 * <pre>{@code
 * // in PatrolMachine                          // in Guard, with the machine as a parameter
 *                                              int lap = machine.lap;
 * this.self.hp -= this.lap;                →   this.hp -= lap;
 * this.lap = this.lap + 1;                     machine.lap = lap = lap + 1;
 * }</pre>
 *
 * <p>Each assignment goes to the field too. So the fields are always right, whichever way the step
 * ends, and it stores no more than the generated source does.
 */
final class FieldPromotion {
  /** A field and the slot of its local. */
  record Local(FieldNode field, int slot) {
    VarInsnNode instruction(int intOpcode) {
      return new VarInsnNode(Type.getType(field.desc).getOpcode(intOpcode), slot);
    }
  }

  private FieldPromotion() {}

  /** Returns the new locals, without {@code this}. The step's descriptor is left to the caller. */
  static List<Local> promote(
      MethodNode step, ClassNode machine, Variables variables, Coroutine coroutine) {
    FieldNode self = variables.self();
    int machineSlot = self == null ? 0 : 1;
    List<Type> before = Rearrangement.parametersOf(machine.name, step);
    List<Type> after = new ArrayList<>(before);
    Map<String, Local> byName = new HashMap<>();
    if (self != null) {
      after.add(0, Type.getObjectType(coroutine.original().owner()));
      byName.put(self.name, new Local(self, 0));
    }
    List<Local> locals = new ArrayList<>();
    int slot = after.size();
    for (FieldNode field : variables.saved()) {
      Type type = Type.getType(field.desc);
      locals.add(new Local(field, slot));
      after.add(type);
      slot += type.getSize();
    }
    locals.forEach(local -> byName.put(local.field.name, local));
    new Rearrangement(before, after, List.of(machineSlot, machineSlot + 1)).applyToCode(step);

    for (AbstractInsnNode instruction : step.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && callsOwnMethod(call, machine)) {
        throw coroutine.unmovable("it calls a method that may change its variables");
      }
      Local local =
          instruction instanceof FieldInsnNode field && field.owner.equals(machine.name)
              ? byName.get(field.name)
              : null;
      if (local != null && instruction.getOpcode() == Opcodes.GETFIELD) {
        readLocal(step.instructions, instruction, local, machineSlot);
      } else if (local != null && local.field != self) {
        step.instructions.insertBefore(instruction, local.instruction(Opcodes.ISTORE));
        step.instructions.insertBefore(instruction, local.instruction(Opcodes.ILOAD));
      } else if (local != null) {
        throw coroutine.unmovable("it replaces its `this`");
      }
    }
    step.instructions.insert(loads(locals, machine, machineSlot));
    return locals;
  }

  private static boolean callsOwnMethod(MethodInsnNode call, ClassNode machine) {
    return call.owner.equals(machine.name)
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && Members.findMethod(machine, call.name, call.desc) != null;
  }

  private static void readLocal(
      InsnList code, AbstractInsnNode read, Local local, int machineSlot) {
    if (read.getPrevious() instanceof VarInsnNode receiver
        && receiver.getOpcode() == Opcodes.ALOAD
        && receiver.var == machineSlot) {
      code.remove(receiver);
    } else {
      code.insertBefore(read, new InsnNode(Opcodes.POP));
    }
    code.set(read, local.instruction(Opcodes.ILOAD));
  }

  private static InsnList loads(List<Local> locals, ClassNode machine, int machineSlot) {
    InsnList loads = new InsnList();
    for (Local local : locals) {
      loads.add(new VarInsnNode(Opcodes.ALOAD, machineSlot));
      loads.add(
          new FieldInsnNode(Opcodes.GETFIELD, machine.name, local.field.name, local.field.desc));
      loads.add(local.instruction(Opcodes.ISTORE));
    }
    return loads;
  }
}
