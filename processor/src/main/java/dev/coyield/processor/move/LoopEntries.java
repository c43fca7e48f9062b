package dev.coyield.processor.move;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ControlFlow;
import dev.coyield.processor.bytecode.Instructions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lets a generator that yields in nested loops resume through one door for each outer loop. HotSpot
 * does not optimise a loop that has two entries, nor the consumer's loop into which it is inlined.
 * That made a generator of a table's cells four times as slow.
 *
 * <pre>{@code
 * if (at == 1) goto point1;                    if (at == 0) goto start;
 *                                              door: if (at != 0) { at = 0; goto point1; }
 *                                                    goto rows;
 * start:  row = 0;                       →     start:  row = 0; goto door;
 * rows:   if (row >= n) return done();         rows:   if (row >= n) return done();
 *         ... point1: ...                              ... point1: ...
 *         row++; goto rows;                            row++; goto door;
 * }</pre>
 *
 * <p>A door is another stop for a debugger, so only a generator with one suspension point gets any.
 */
final class LoopEntries {
  private LoopEntries() {}

  /** Call it once the guards are folded. */
  static void join(MethodNode step, Landings landings) {
    InsnList code = step.instructions;
    if (landings.points().size() != 1
        || !(code.get(1) instanceof TableSwitchInsnNode dispatch)
        || dispatch.labels.get(0) != landings.points().get(0)) {
      return; // With a detour, the way to the point sets locals that a door would lose.
    }
    LabelNode point = landings.points().get(0);
    List<AbstractInsnNode> heads = outerLoops(step, real(point));
    if (heads.isEmpty() || !heads.stream().allMatch(LoopEntries::hasOnlyParameters)) {
      return;
    }
    InsnList doors = new InsnList();
    for (AbstractInsnNode head : heads) {
      LabelNode door = new LabelNode();
      FrameNode frame = frameOf(head);
      redirect(code, head, door);
      doors.add(door);
      doors.add(frame.clone(Map.of()));
      doors.add(new VarInsnNode(Opcodes.ILOAD, GuardFolding.AT));
      doors.add(new JumpInsnNode(Opcodes.IFEQ, Instructions.labelBefore(code, head)));
    }
    dispatch.labels.set(0, (LabelNode) doors.getFirst());
    doors.add(new InsnNode(Opcodes.ICONST_0));
    doors.add(new VarInsnNode(Opcodes.ISTORE, GuardFolding.AT));
    doors.add(new JumpInsnNode(Opcodes.GOTO, point));
    code.insert(dispatch, doors);
  }

  /** The heads of the loops around the point that most resumes never reach, outermost first. */
  private static List<AbstractInsnNode> outerLoops(MethodNode step, AbstractInsnNode landing) {
    ControlFlow flow = new ControlFlow(step);
    List<AbstractInsnNode> code = flow.instructions();
    InsnList order = step.instructions;
    Map<Integer, AbstractInsnNode> heads = new TreeMap<>();
    for (AbstractInsnNode back : code.subList(code.indexOf(landing), code.size())) {
      if (back instanceof JumpInsnNode jump && order.indexOf(jump.label) < order.indexOf(landing)) {
        AbstractInsnNode head = real(jump.label);
        List<AbstractInsnNode> returns =
            new ArrayList<>(code.subList(code.indexOf(head), code.indexOf(back)));
        returns.removeIf(each -> each.getOpcode() != Opcodes.IRETURN);
        if (flow.leadingTo(List.of(back), any -> false).contains(head)
            && flow.leadingTo(returns, head::equals).contains(landing)) {
          heads.put(order.indexOf(head), head);
        }
      }
    }
    return List.copyOf(heads.values());
  }

  private static AbstractInsnNode real(LabelNode label) {
    return requireNonNull(Instructions.real(label));
  }

  private static FrameNode frameOf(AbstractInsnNode jumpTarget) {
    AbstractInsnNode node = jumpTarget.getPrevious();
    while (!(node instanceof FrameNode)) {
      node = node.getPrevious();
    }
    return (FrameNode) node;
  }

  /** Only then does the entry of the step have all that the head expects. */
  private static boolean hasOnlyParameters(AbstractInsnNode head) {
    FrameNode frame = frameOf(head);
    return frame.local.size() == GuardFolding.AT + 1 && frame.stack.isEmpty();
  }

  /** Sends the jumps to a loop's head, and the code that runs into it, to its door. */
  private static void redirect(InsnList code, AbstractInsnNode head, LabelNode door) {
    for (AbstractInsnNode node : code) {
      if (node instanceof JumpInsnNode jump && Instructions.real(jump.label) == head) {
        jump.label = door;
      }
    }
    AbstractInsnNode before = head.getPrevious();
    while (!Instructions.isReal(before)) {
      before = before.getPrevious();
    }
    if (Instructions.fallsThrough(before)) {
      code.insert(before, new JumpInsnNode(Opcodes.GOTO, door));
    }
  }
}
