package dev.coyield.processor.move;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.Instructions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The one way that a resume takes from the entry to a suspension point.
 *
 * @param effects what is done on the way besides testing: locals get constants or fields' values
 * @param switches the switches on the way
 * @param landing the first instruction for which the point no longer matters
 */
record ResumePath(InsnList effects, List<AbstractInsnNode> switches, AbstractInsnNode landing) {

  /**
   * Runs the code with {@code at} set to the point.
   *
   * @param beforeARead the instructions from which {@code at} may still be read
   */
  static ResumePath follow(
      List<AbstractInsnNode> code,
      int point,
      Set<AbstractInsnNode> beforeARead,
      Coroutine coroutine) {
    Run run = new Run(coroutine);
    run.known.put(GuardFolding.AT, point);
    AbstractInsnNode next = code.get(0);
    for (int steps = 0; steps < code.size(); steps++) {
      if (GuardFolding.isReset(next)) {
        return run.end(after(after(next)));
      } else if (!beforeARead.contains(next) && run.topOfStack.isEmpty()) {
        return run.end(next);
      }
      next = run.execute(next);
    }
    throw coroutine.unmovable("the way back to a suspension point has a loop in it");
  }

  private static AbstractInsnNode after(AbstractInsnNode instruction) {
    return requireNonNull(Instructions.real(instruction.getNext()));
  }

  /** Keeps the {@code int}s that it knows to itself for as long as a test may use them up. */
  private static final class Run {
    private final Coroutine coroutine;
    private final InsnList effects = new InsnList();
    private final List<AbstractInsnNode> switches = new ArrayList<>();
    private final Map<Integer, Integer> known = new HashMap<>();
    private final Deque<Integer> topOfStack = new ArrayDeque<>();

    Run(Coroutine coroutine) {
      this.coroutine = coroutine;
    }

    /** Returns the instruction that runs next. */
    AbstractInsnNode execute(AbstractInsnNode instruction) {
      int tested = Instructions.intsTestedBy(instruction);
      Integer constant =
          instruction.getOpcode() == Opcodes.ILOAD
              ? known.get(((VarInsnNode) instruction).var)
              : Instructions.constantOf(instruction);
      LabelNode target = null;
      if (constant != null) {
        topOfStack.addLast(constant);
      } else if (instruction.getOpcode() == Opcodes.GOTO) {
        target = ((JumpInsnNode) instruction).label;
      } else if (tested > 0 && tested <= topOfStack.size()) {
        int right = tested == 2 ? topOfStack.removeLast() : 0;
        target = Instructions.outcomeOf(instruction, topOfStack.removeLast(), right);
        if (!(instruction instanceof JumpInsnNode)) {
          switches.add(instruction);
        }
      } else if (isHarmless(instruction)) {
        noteStore(instruction);
        flush();
        effects.add(instruction.clone(Map.of()));
      } else {
        throw coroutine.unmovable("the way back to a suspension point runs other code");
      }
      return target == null ? after(instruction) : requireNonNull(Instructions.real(target));
    }

    /** Whether it neither branches nor throws, so that it may be repeated outside any try. */
    private boolean isHarmless(AbstractInsnNode instruction) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof FieldInsnNode field) {
        return opcode == Opcodes.GETFIELD && field.owner.equals(coroutine.machine());
      } else if (instruction instanceof MethodInsnNode call) {
        return call.owner.equals("dev/coyield/spi/Steps") && call.name.equals("restore");
      }
      boolean isConstant = opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC;
      return isConstant || instruction instanceof VarInsnNode || opcode == Opcodes.CHECKCAST;
    }

    private void noteStore(AbstractInsnNode instruction) {
      int opcode = instruction.getOpcode();
      if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
        int slot = ((VarInsnNode) instruction).var;
        if (opcode == Opcodes.ISTORE && !topOfStack.isEmpty()) {
          known.put(slot, topOfStack.getLast());
        } else {
          known.remove(slot);
        }
      }
    }

    private void flush() {
      while (!topOfStack.isEmpty()) {
        effects.add(Instructions.push(topOfStack.removeFirst()));
      }
    }

    ResumePath end(AbstractInsnNode landing) {
      flush();
      return new ResumePath(effects, switches, landing);
    }
  }
}
