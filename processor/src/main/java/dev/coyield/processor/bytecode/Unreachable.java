package dev.coyield.processor.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** Deletes the instructions that cannot run, which the JVM's verifier would refuse. */
public final class Unreachable {
  private Unreachable() {}

  /** Labels and line numbers stay, and come to stand for the next instruction that is left. */
  public static void remove(MethodNode method) {
    Set<AbstractInsnNode> reachable = new ControlFlow(method).reachable();
    List<AbstractInsnNode> dead = new ArrayList<>();
    for (AbstractInsnNode node : method.instructions) {
      if ((Instructions.isReal(node) || node instanceof FrameNode)
          && !reachable.contains(Instructions.real(node))) {
        dead.add(node);
      }
    }
    dead.forEach(method.instructions::remove);
    tidy(method);
  }

  /** Drops what has become empty or doubled since instructions were deleted. */
  public static void tidy(MethodNode method) {
    method.tryCatchBlocks.removeIf(block -> isEmpty(block.start, block.end));
    if (method.localVariables != null) {
      method.localVariables.removeIf(variable -> isEmpty(variable.start, variable.end));
    }
    // Of two frames at one place, the first flowed into the second, so the second fits both.
    FrameNode pending = null;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node instanceof FrameNode frame) {
        if (pending != null) {
          method.instructions.remove(pending);
        }
        pending = frame;
      } else if (Instructions.isReal(node)) {
        pending = null;
      }
    }
  }

  private static boolean isEmpty(LabelNode start, LabelNode end) {
    return Instructions.real(start) == Instructions.real(end);
  }
}
