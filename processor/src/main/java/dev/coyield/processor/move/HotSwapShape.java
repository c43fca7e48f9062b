package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides which hot swaps the JVM takes. It refuses one that changes a class's fields or methods.
 * So a machine's members stay the same through a harmless edit, and one field's name changes with
 * whatever a suspended routine relies on.
 *
 * <pre>{@code
 * static final int RETURNED = 2;               int lap;
 * String route;                            →   static boolean points$4$9f3a01c2;
 * int lap;                                     String route;
 *                                              boolean isInTry(int point) { return false; }
 * }</pre>
 */
final class HotSwapShape {
  private HotSwapShape() {}

  /**
   * Returns that field's name. It has the number of suspension points, the point from which each
   * variable has a value, and the codes that the machine keeps for jumps that wait for a finally.
   */
  static String of(MethodNode step, ClassNode machine, Variables variables, Landings landings) {
    Set<String> arguments = new HashSet<>();
    for (MethodNode method : machine.methods) {
      if (method.name.equals("<init>")) {
        method.instructions.forEach(node -> arguments.add(fieldStoredBy(node, machine)));
      }
    }
    Set<String> users = new HashSet<>();
    variables.saved().forEach(field -> users.add(field.name));
    Set<AbstractInsnNode> points = new HashSet<>(landings.points());
    Map<String, Integer> pointsBeforeFirstStore = new TreeMap<>();
    Set<String> codes = new TreeSet<>();
    int passed = 0;
    for (AbstractInsnNode node : step.instructions) {
      passed += points.contains(node) ? 1 : 0;
      String field = fieldStoredBy(node, machine);
      if (!field.isEmpty() && !arguments.contains(field)) {
        pointsBeforeFirstStore.putIfAbsent(field, passed);
        Integer code = Instructions.constantOf(node.getPrevious());
        if (code != null && !users.contains(field)) {
          codes.add(field + "=" + code);
        }
      }
    }
    int hash = (pointsBeforeFirstStore + " " + codes).hashCode();
    return "points$" + landings.points().size() + "$" + Integer.toHexString(hash);
  }

  private static String fieldStoredBy(AbstractInsnNode node, ClassNode machine) {
    return node instanceof FieldInsnNode store
            && store.getOpcode() == Opcodes.PUTFIELD
            && store.owner.equals(machine.name)
        ? store.name
        : "";
  }

  static void apply(ClassNode machine, String shape) {
    // javac has copied a constant's value to wherever it is used.
    machine.fields.removeIf(
        field -> field.value != null && Members.has(field.access, Opcodes.ACC_STATIC));
    machine.fields.add(new FieldNode(Members.PRIVATE_STATIC_SYNTHETIC, shape, "Z", null, null));
    machine.fields.sort(Comparator.comparing(field -> field.name));
    if (Members.findMethod(machine, "isInTry", "(I)Z") == null) {
      MethodNode never = new MethodNode(Opcodes.ACC_PROTECTED, "isInTry", "(I)Z", null, null);
      never.visitInsn(Opcodes.ICONST_0);
      never.visitInsn(Opcodes.IRETURN);
      machine.methods.add(never);
    }
  }
}
