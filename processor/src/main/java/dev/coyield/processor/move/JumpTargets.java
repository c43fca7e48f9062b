package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives instructions the label and the frame that a jump to them needs. Each frame follows from
 * javac's last one before it, so no class has to be loaded.
 */
final class JumpTargets {
  private JumpTargets() {}

  static Map<AbstractInsnNode, LabelNode> make(
      MethodNode step, Collection<AbstractInsnNode> instructions, Coroutine coroutine) {
    Set<AbstractInsnNode> wanted = new HashSet<>(instructions);
    Map<AbstractInsnNode, LabelNode> labels = new HashMap<>();
    AnalyzerAdapter types =
        new AnalyzerAdapter(coroutine.machine(), step.access, step.name, step.desc, null);
    for (AbstractInsnNode node : step.instructions.toArray()) {
      if (wanted.contains(node)) {
        Object[] locals = inFrame(types.locals, coroutine);
        Object[] stack = inFrame(types.stack, coroutine);
        labels.put(node, Instructions.labelBefore(step.instructions, node));
        step.instructions.insertBefore(
            node, new FrameNode(Opcodes.F_NEW, locals.length, locals, stack.length, stack));
      }
      node.accept(types);
    }
    step.instructions.resetLabels();
    return labels;
  }

  /** The analyser lists a {@code long} or {@code double} with its second slot, a frame without. */
  private static Object[] inFrame(List<Object> slots, Coroutine coroutine) {
    List<Object> types = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); slot++) {
      Object type = slots.get(slot);
      if (type instanceof Label) {
        throw coroutine.unmovable("it resumes between a `new` and its constructor");
      }
      types.add(type);
      if (type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE)) {
        slot++;
      }
    }
    return types.toArray();
  }
}
