package dev.coyield.processor.bytecode;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A change to the variables in a method's first slots, such as its receiver and parameters. They
 * may be reordered, merged if they hold the same value, or joined by new ones.
 *
 * <pre>{@code
 * before: (String name, Guard self, int n)     newIndex: [1, 0, 2]
 * after:  (Guard self, String name, int n)
 * }</pre>
 *
 * @param newIndex where each of the old variables is among the new
 */
public record Rearrangement(List<Type> before, List<Type> after, List<Integer> newIndex) {

  /** The receiver, if there is one, and the parameters. */
  public static List<Type> parametersOf(String owner, MethodNode method) {
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
    if (!Members.isStatic(method)) {
      parameters.add(0, Type.getObjectType(owner));
    }
    return parameters;
  }

  /** The slot of the variable at an index, or the first free slot for the index after the last. */
  public static int slotOf(List<Type> variables, int index) {
    return variables.subList(0, index).stream().mapToInt(Type::getSize).sum();
  }

  /** Renumbers the slots in a method's code. Its descriptor is left to the caller. */
  public void applyToCode(MethodNode method) {
    int oldSize = slotOf(before, before.size());
    int growth = slotOf(after, after.size()) - oldSize;
    int[] newSlot = IntStream.range(0, oldSize).toArray();
    for (int i = 0; i < before.size(); i++) {
      newSlot[slotOf(before, i)] = slotOf(after, newIndex.get(i));
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof VarInsnNode use) {
        use.var = use.var < oldSize ? newSlot[use.var] : use.var + growth;
      } else if (node instanceof IincInsnNode use) {
        use.var = use.var < oldSize ? newSlot[use.var] : use.var + growth;
      } else if (node instanceof FrameNode frame) {
        frame.local = rearranged(frame.local);
      }
    }
    if (method.localVariables != null) {
      Set<Integer> named = new HashSet<>();
      method.localVariables.removeIf(
          each -> each.index < oldSize && !named.add(newSlot[each.index]));
      method.localVariables.forEach(
          each -> each.index = each.index < oldSize ? newSlot[each.index] : each.index + growth);
    }
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
    method.maxLocals += growth;
  }

  /** Rearranges a list that has an entry for each variable but the receiver. */
  public <T> List<T> applyToParameters(List<T> entries) {
    return IntStream.range(1, after.size())
        .mapToObj(index -> entries.get(newIndex.indexOf(index) - 1))
        .toList();
  }

  private List<Object> rearranged(List<Object> locals) {
    List<Object> rearranged = new ArrayList<>();
    after.forEach(type -> rearranged.add(inFrames(type)));
    // A constructor's receiver is not always initialised, so an old variable keeps its entry.
    for (int i = 0; i < before.size(); i++) {
      rearranged.set(newIndex.get(i), locals.get(i));
    }
    rearranged.addAll(locals.subList(before.size(), locals.size()));
    return rearranged;
  }

  static Object inFrames(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      default -> Opcodes.INTEGER;
    };
  }

  /**
   * Rearranges the first {@code count} variables while they are the top of a caller's stack. They
   * pass through slots that the caller does not use. The others must have stayed behind them.
   */
  public void applyToArguments(MethodNode caller, AbstractInsnNode call, int count) {
    int unchanged = 0;
    while (unchanged < count && newIndex.get(unchanged) == unchanged) {
      unchanged++;
    }
    InsnList shuffle = new InsnList();
    for (int i = count - 1; i >= unchanged; i--) {
      shuffle.add(scratch(Opcodes.ISTORE, caller, i));
    }
    for (int index = unchanged; index < after.size() - (before.size() - count); index++) {
      shuffle.add(scratch(Opcodes.ILOAD, caller, newIndex.indexOf(index)));
    }
    caller.instructions.insertBefore(call, shuffle);
  }

  private VarInsnNode scratch(int intOpcode, MethodNode caller, int index) {
    return new VarInsnNode(
        before.get(index).getOpcode(intOpcode), caller.maxLocals + slotOf(before, index));
  }
}
