package dev.coyield.processor.inspect;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ControlFlow;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.move.Coroutine;
import dev.coyield.processor.move.GuardFolding;
import dev.coyield.processor.move.Landings;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the points from which a machine will read a field before it assigns it again. It looks at a
 * copy of {@code resume} that runs straight through, as the user's method would.
 *
 * <pre>{@code
 * if (at == 0) return suspend(1);   →   suspend(1); goto point1;
 * use(gold);                            point1: use(gold);
 * }</pre>
 *
 * <p>A resume copies some fields into locals on its way to the point: captured parameters, and
 * values whose type no field can have. Such a field is live where its local is.
 */
final class LiveFields {
  private final String machine;
  private final ControlFlow flow;

  /** Where the user's code goes on at each point, from the start, which is 0. */
  private final List<AbstractInsnNode> landings = new ArrayList<>();

  /** A field's name, or the slot of a local, leads to the instructions that read it. */
  private final Map<Object, List<AbstractInsnNode>> reads = new HashMap<>();

  /** For each field, the locals that a resume fills from it, and at which points. */
  private final Map<String, Map<Integer, BitSet>> copies = new HashMap<>();

  /** For each field, the points that come after its first assignment in the code. */
  private final Map<String, BitSet> assigned = new HashMap<>();

  LiveFields(Coroutine coroutine, ClassNode machineClass) {
    machine = machineClass.name;
    MethodNode resume = Members.method(machineClass, "resume", "(I)I");
    MethodNode code = new MethodNode(resume.access, resume.name, resume.desc, null, null);
    resume.accept(code);
    Landings folded = GuardFolding.fold(code, coroutine);
    landings.add(requireNonNull(Instructions.real(folded.start())));
    for (AbstractInsnNode node : code.instructions.toArray()) {
      Integer point = suspensionEndedBy(node);
      if (point != null && point >= 1 && point <= folded.points().size()) {
        code.instructions.set(node, new JumpInsnNode(Opcodes.GOTO, folded.points().get(point - 1)));
      }
    }
    folded.points().forEach(label -> landings.add(requireNonNull(Instructions.real(label))));
    flow = new ControlFlow(code);
    findReads(coroutine.map());
    findCopies(code, folded);
    findAssignments(machineClass);
  }

  /** Returns the points at which the field is live. Point 0 is the start. */
  BitSet pointsOf(FieldNode field) {
    BitSet points = pointsThatRead(field.name);
    copies
        .getOrDefault(field.name, Map.of())
        .forEach(
            (slot, copiedAt) -> {
              BitSet throughLocal = pointsThatRead(slot);
              throughLocal.and(copiedAt);
              points.or(throughLocal);
            });
    // All ways out of a try share one copy of its finally. So an exception seems to lead on to the
    // code after it, and to reads of variables that the try was still to assign.
    points.and(assigned.getOrDefault(field.name, new BitSet()));
    return points;
  }

  private BitSet pointsThatRead(Object variable) {
    Set<AbstractInsnNode> beforeARead =
        flow.leadingTo(
            reads.getOrDefault(variable, List.of()), node -> variable.equals(storedBy(node)));
    BitSet points = new BitSet();
    for (int point = 0; point < landings.size(); point++) {
      points.set(point, beforeARead.contains(landings.get(point)));
    }
    return points;
  }

  /** A suspension returns the result of a call on the machine, which takes the point first. */
  private @Nullable Integer suspensionEndedBy(AbstractInsnNode node) {
    AbstractInsnNode last = node.getOpcode() == Opcodes.IRETURN ? before(node) : null;
    if (!(last instanceof MethodInsnNode call
        && call.owner.equals(machine)
        && call.desc.startsWith("(I"))) {
      return null;
    }
    // An assignment in the operand may also begin with the machine and a constant.
    int assignments = 0;
    AbstractInsnNode next = last;
    for (AbstractInsnNode each = before(last); each != null; next = each, each = before(each)) {
      if (storedBy(each) instanceof String) {
        assignments++;
      } else if (Integer.valueOf(0).equals(readBy(each)) && !takesOnlyTheMachine(next)) {
        Integer constant = Instructions.constantOf(next);
        if (assignments > 0) {
          assignments--;
        } else if (constant != null) {
          return constant;
        }
      }
    }
    return null;
  }

  private static boolean takesOnlyTheMachine(AbstractInsnNode node) {
    return node.getOpcode() == Opcodes.GETFIELD || node instanceof MethodInsnNode;
  }

  /** Putting a local away before a suspension is no read of the user's. */
  private void findReads(SourceMap map) {
    Set<Object> saved = new HashSet<>();
    for (SourceMap.Holder holder : map.variables()) {
      if (holder.place() == SourceMap.Place.SAVED) {
        saved.add(holder.name());
      }
    }
    for (AbstractInsnNode node : flow.instructions()) {
      Object variable = readBy(node);
      if (variable != null && !saved.contains(storedBy(after(node)))) {
        reads.computeIfAbsent(variable, key -> new ArrayList<>()).add(node);
      }
    }
  }

  /** The folded code begins with a switch, whose cases fill the locals and jump to the points. */
  private void findCopies(MethodNode code, Landings folded) {
    if (folded.points().isEmpty()) {
      return;
    }
    AbstractInsnNode dispatch =
        after(requireNonNull(Instructions.real(code.instructions.getFirst())));
    List<LabelNode> cases = Instructions.targetsOf(dispatch);
    for (int point = 1; point < landings.size(); point++) {
      Map<Object, String> sources = new HashMap<>();
      String onStack = null;
      for (AbstractInsnNode node = requireNonNull(Instructions.real(cases.get(point)));
          node != landings.get(point) && node.getOpcode() != Opcodes.GOTO;
          node = after(node)) {
        Object read = readBy(node);
        if (read != null) {
          onStack = read instanceof String field ? field : sources.get(read);
        } else if (storedBy(node) instanceof Integer slot && onStack != null) {
          sources.put(slot, onStack);
          copies
              .computeIfAbsent(onStack, key -> new HashMap<>())
              .computeIfAbsent(slot, key -> new BitSet())
              .set(point);
          onStack = null;
        }
      }
    }
  }

  private void findAssignments(ClassNode machineClass) {
    BitSet ahead = new BitSet();
    ahead.set(0, landings.size());
    List<AbstractInsnNode> code = new ArrayList<>();
    for (MethodNode method : machineClass.methods) {
      if (method.name.equals("<init>")) {
        method.instructions.forEach(code::add);
      }
    }
    code.addAll(flow.instructions());
    Map<AbstractInsnNode, BitSet> pointsAt = new HashMap<>();
    for (int point = 0; point < landings.size(); point++) {
      pointsAt.computeIfAbsent(landings.get(point), key -> new BitSet()).set(point);
    }
    for (AbstractInsnNode node : code) {
      if (pointsAt.containsKey(node)) {
        ahead.andNot(pointsAt.get(node));
      }
      if (storedBy(node) instanceof String field) {
        assigned.computeIfAbsent(field, key -> (BitSet) ahead.clone());
      }
    }
  }

  private @Nullable Object readBy(AbstractInsnNode node) {
    return variableOf(node, Opcodes.GETFIELD, Opcodes.ILOAD, Opcodes.ALOAD);
  }

  private @Nullable Object storedBy(AbstractInsnNode node) {
    return variableOf(node, Opcodes.PUTFIELD, Opcodes.ISTORE, Opcodes.ASTORE);
  }

  private @Nullable Object variableOf(
      AbstractInsnNode node, int onField, int firstOnLocal, int lastOnLocal) {
    int opcode = node.getOpcode();
    if (node instanceof FieldInsnNode field) {
      return opcode == onField && field.owner.equals(machine) ? field.name : null;
    }
    return opcode >= firstOnLocal && opcode <= lastOnLocal ? ((VarInsnNode) node).var : null;
  }

  private static AbstractInsnNode after(AbstractInsnNode node) {
    return requireNonNull(Instructions.real(node.getNext()));
  }

  private static @Nullable AbstractInsnNode before(AbstractInsnNode node) {
    AbstractInsnNode previous = node.getPrevious();
    while (previous != null && !Instructions.isReal(previous)) {
      previous = previous.getPrevious();
    }
    return previous;
  }
}
