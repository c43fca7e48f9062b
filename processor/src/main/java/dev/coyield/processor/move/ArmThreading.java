package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes one switch again of the two that lowering makes of a switch that suspends. Once a resume
 * jumps past the second, it would only be another stop for a debugger and more branches to cover.
 *
 * <pre>{@code
 * arm = switch (mood) { case CALM -> -1; default -> -2; };       switch (mood) {
 * switch (arm) {                                             →     case CALM: arm = -1; goto calm;
 *   case -1, 1: calm: ...                                          default: arm = -2; goto other;
 *   default: other: ...                                          }
 * }
 * }</pre>
 */
final class ArmThreading {
  private ArmThreading() {}

  /**
   * Takes the switches that a resume passes through, and returns whether it has changed anything.
   * Call it once the guards are folded.
   */
  static boolean thread(InsnList code, Set<AbstractInsnNode> resumedThrough) {
    if (resumedThrough.isEmpty()) {
      return false;
    }
    boolean changed = false;
    for (AbstractInsnNode instruction : code.toArray()) {
      Integer arm = Instructions.constantOf(instruction);
      if (arm != null
          && next(instruction) instanceof VarInsnNode store
          && store.getOpcode() == Opcodes.ISTORE
          && next(store) instanceof VarInsnNode load
          && load.getOpcode() == Opcodes.ILOAD
          && load.var == store.var) {
        AbstractInsnNode second = next(load);
        LabelNode target =
            second != null && resumedThrough.contains(second)
                ? Instructions.outcomeOf(second, arm, 0)
                : null;
        if (target != null) {
          code.insert(instruction, new JumpInsnNode(Opcodes.GOTO, target));
          code.insert(instruction, new VarInsnNode(Opcodes.ISTORE, store.var));
          changed = true;
        }
      }
    }
    return changed;
  }

  /** The instruction that runs next, after a {@code goto} if there is one. */
  private static @Nullable AbstractInsnNode next(AbstractInsnNode instruction) {
    AbstractInsnNode next = Instructions.real(instruction.getNext());
    return next instanceof JumpInsnNode jump && jump.getOpcode() == Opcodes.GOTO
        ? Instructions.real(jump.label)
        : next;
  }
}
