package dev.coyield.processor.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Which real instruction can follow which, also by an exception. It is stale after an edit. */
public final class ControlFlow {
  private final List<AbstractInsnNode> instructions = new ArrayList<>();
  private final Map<AbstractInsnNode, List<AbstractInsnNode>> successors = new HashMap<>();
  private final Map<AbstractInsnNode, List<AbstractInsnNode>> predecessors = new HashMap<>();

  public ControlFlow(MethodNode method) {
    for (AbstractInsnNode node : method.instructions) {
      if (Instructions.isReal(node)) {
        instructions.add(node);
        if (Instructions.fallsThrough(node)) {
          connect(node, node.getNext());
        }
        for (LabelNode target : Instructions.targetsOf(node)) {
          connect(node, target);
        }
      }
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      for (AbstractInsnNode node = block.start; node != block.end; node = node.getNext()) {
        if (Instructions.isReal(node)) {
          connect(node, block.handler);
        }
      }
    }
  }

  private void connect(AbstractInsnNode from, AbstractInsnNode position) {
    AbstractInsnNode to = requireNonNull(Instructions.real(position));
    successors.computeIfAbsent(from, key -> new ArrayList<>(2)).add(to);
    predecessors.computeIfAbsent(to, key -> new ArrayList<>(2)).add(from);
  }

  /** The real instructions, in the order of the code. */
  public List<AbstractInsnNode> instructions() {
    return instructions;
  }

  public List<AbstractInsnNode> predecessorsOf(AbstractInsnNode instruction) {
    return predecessors.getOrDefault(instruction, List.of());
  }

  /** The instructions that can run at all. */
  public Set<AbstractInsnNode> reachable() {
    return search(
        instructions.subList(0, 1), from -> successors.getOrDefault(from, List.of()), any -> false);
  }

  /** The instructions from which one of the goals is reached without passing a barrier. */
  public Set<AbstractInsnNode> leadingTo(
      Collection<AbstractInsnNode> goals, Predicate<AbstractInsnNode> isBarrier) {
    return search(goals, this::predecessorsOf, isBarrier);
  }

  private static Set<AbstractInsnNode> search(
      Collection<AbstractInsnNode> starts,
      Function<AbstractInsnNode, List<AbstractInsnNode>> neighbours,
      Predicate<AbstractInsnNode> isBarrier) {
    Set<AbstractInsnNode> found = new HashSet<>();
    Deque<AbstractInsnNode> work = new ArrayDeque<>(starts);
    while (!work.isEmpty()) {
      AbstractInsnNode next = work.pop();
      if (!isBarrier.test(next) && found.add(next)) {
        neighbours.apply(next).forEach(work::push);
      }
    }
    return found;
  }
}
