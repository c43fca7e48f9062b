package dev.coyield.processor.move;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ControlFlow;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Unreachable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Replaces the guards on {@code at} by one jump at the entry. Java source has no {@code goto}, so a
 * resume walks back through the heads of the user's loops, and would hit their breakpoints.
 *
 * <pre>{@code
 * for (; at != 0 || i < n; i++) {              if (at == 1) goto point1;
 *   if (at == 0) {                             for (; i < n; i++) {
 *     return suspend(1);                   →     return suspend(1);
 *   }                                           point1:
 *   at = 0;                                      ammo--;
 *   ammo--;                                    }
 * }
 * }</pre>
 *
 * <p>This is exact because only 0 is ever stored in {@code at}: past a landing it is 0, or it is
 * not read again.
 */
public final class GuardFolding {
  /** The slot of {@code resume}'s parameter. */
  static final int AT = 1;

  private final MethodNode step;
  private final InsnList code;
  private final Coroutine coroutine;
  private final List<AbstractInsnNode> reads = new ArrayList<>();
  private final List<AbstractInsnNode> resets = new ArrayList<>();

  private GuardFolding(MethodNode step, Coroutine coroutine) {
    this.step = step;
    this.code = step.instructions;
    this.coroutine = coroutine;
  }

  /** Changes the method, and returns where it now enters the user's code. */
  public static Landings fold(MethodNode step, Coroutine coroutine) {
    return new GuardFolding(step, coroutine).fold();
  }

  private Landings fold() {
    ControlFlow flow = new ControlFlow(step);
    findUses(flow.instructions());
    Set<AbstractInsnNode> beforeARead = flow.leadingTo(reads, each -> is(each, Opcodes.ISTORE));
    List<ResumePath> paths = new ArrayList<>();
    for (int point = 1; point <= coroutine.map().pointLines().size(); point++) {
      paths.add(ResumePath.follow(flow.instructions(), point, beforeARead, coroutine));
    }
    Map<AbstractInsnNode, LabelNode> labels =
        JumpTargets.make(step, paths.stream().map(ResumePath::landing).toList(), coroutine);
    Landings landings =
        new Landings(
            new LabelNode(),
            paths.stream().map(path -> requireNonNull(labels.get(path.landing()))).toList());

    for (AbstractInsnNode reset : resets) {
      code.remove(requireNonNull(Instructions.directlyAfter(reset)));
      code.remove(reset);
    }
    List<JumpInsnNode> jumps = new ArrayList<>();
    reads.forEach(read -> foldAsZero(read, jumps));
    code.insert(dispatch(paths, landings));
    Unreachable.remove(step);
    for (int i = jumps.size() - 1; i >= 0; i--) {
      JumpInsnNode jump = jumps.get(i);
      if (jump.getNext() != null
          && Instructions.real(jump.getNext()) == Instructions.real(jump.label)) {
        code.remove(jump);
      }
    }
    Set<AbstractInsnNode> switches = new HashSet<>();
    paths.forEach(path -> switches.addAll(path.switches()));
    if (ArmThreading.thread(code, switches)) {
      Unreachable.remove(step);
    } else {
      Unreachable.tidy(step);
    }
    return landings;
  }

  private void findUses(List<AbstractInsnNode> instructions) {
    AbstractInsnNode previous = instructions.get(0);
    for (AbstractInsnNode instruction : instructions) {
      if (is(instruction, Opcodes.ILOAD)) {
        reads.add(instruction);
      } else if (isReset(previous) && is(instruction, Opcodes.ISTORE)) {
        resets.add(previous);
      } else if ((instruction instanceof VarInsnNode other && other.var == AT)
          || (instruction instanceof IincInsnNode increment && increment.var == AT)) {
        throw coroutine.unmovable("it changes its suspension point in an unknown way");
      }
      previous = instruction;
    }
  }

  private static boolean is(AbstractInsnNode instruction, int opcode) {
    return instruction.getOpcode() == opcode && ((VarInsnNode) instruction).var == AT;
  }

  /** Whether {@code at = 0} starts here. */
  static boolean isReset(AbstractInsnNode instruction) {
    AbstractInsnNode next = Instructions.directlyAfter(instruction);
    return instruction.getOpcode() == Opcodes.ICONST_0 && next != null && is(next, Opcodes.ISTORE);
  }

  /** Decides the test that a read of {@code at} feeds, or else makes the read a constant. */
  private void foldAsZero(AbstractInsnNode read, List<JumpInsnNode> jumps) {
    AbstractInsnNode second = Instructions.directlyAfter(read);
    Integer bound = second == null ? null : Instructions.constantOf(second);
    AbstractInsnNode test =
        second == null || bound == null ? second : Instructions.directlyAfter(second);
    if (test == null || Instructions.intsTestedBy(test) != (bound == null ? 1 : 2)) {
      code.set(read, Instructions.push(0));
      return;
    }
    LabelNode target = Instructions.outcomeOf(test, 0, Objects.requireNonNullElse(bound, 0));
    if (target != null) {
      JumpInsnNode jump = new JumpInsnNode(Opcodes.GOTO, target);
      code.insert(test, jump);
      jumps.add(jump);
    }
    if (bound != null) {
      code.remove(second);
    }
    code.remove(test);
    code.remove(read);
  }

  private InsnList dispatch(List<ResumePath> paths, Landings landings) {
    List<LabelNode> targets = new ArrayList<>();
    InsnList detours = new InsnList();
    for (int i = 0; i < paths.size(); i++) {
      LabelNode landing = landings.points().get(i);
      InsnList effects = paths.get(i).effects();
      if (effects.size() == 0) {
        targets.add(landing);
      } else {
        LabelNode detour = new LabelNode();
        targets.add(detour);
        detours.add(detour);
        detours.add(frameAtEntry());
        detours.add(effects);
        detours.add(new JumpInsnNode(Opcodes.GOTO, landing));
      }
    }
    InsnList dispatch = new InsnList();
    if (!paths.isEmpty()) {
      dispatch.add(new VarInsnNode(Opcodes.ILOAD, AT));
      dispatch.add(
          new TableSwitchInsnNode(
              1, targets.size(), landings.start(), targets.toArray(LabelNode[]::new)));
      dispatch.add(detours);
    }
    dispatch.add(landings.start());
    dispatch.add(frameAtEntry());
    return dispatch;
  }

  private FrameNode frameAtEntry() {
    Object[] locals = {coroutine.machine(), Opcodes.INTEGER};
    return new FrameNode(Opcodes.F_NEW, locals.length, locals, 0, new Object[0]);
  }
}
