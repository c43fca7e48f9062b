package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.Members;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A call of {@code Co.routine} or {@code launch} in javac's code.
 *
 * @param maker the method that has it
 */
record BlockCall(MethodNode maker, MethodInsnNode call) {
  private static final String CO = "dev/coyield/Co";
  private static final String BLOCK = "Ldev/coyield/Co$Block;";
  static final String ROUTINE = "Ldev/coyield/Routine;";

  /** Those of a class, in the order of its code. */
  static List<BlockCall> allIn(ClassNode type, CompiledFacts facts) {
    List<BlockCall> calls = new ArrayList<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call
            && ((call.name.equals("routine") && call.owner.equals(CO))
                || (call.name.equals("launch")
                    && facts.scopes().contains(call.owner)
                    && takesABlock(call)))) {
          calls.add(new BlockCall(method, call));
        }
      }
    }
    return calls;
  }

  private static boolean takesABlock(MethodInsnNode launch) {
    return launch.desc.startsWith("(" + BLOCK + ")")
        || launch.desc.startsWith("(Ljava/lang/String;" + BLOCK + ")");
  }

  /** The instruction that makes the lambda, or null if the argument is anything else. */
  @Nullable InvokeDynamicInsnNode site() {
    AbstractInsnNode before = call.getPrevious();
    while (before instanceof LabelNode || before instanceof LineNumberNode) {
      before = before.getPrevious();
    }
    return before != null && Members.implementationOf(before) != null
        ? (InvokeDynamicInsnNode) before
        : null;
  }

  /** The name of the lambda's method, or null. */
  @Nullable String lambda() {
    InvokeDynamicInsnNode site = site();
    return site == null ? null : requireNonNull(Members.implementationOf(site)).getName();
  }

  boolean givesAName() {
    return Type.getArgumentCount(call.desc) == 2;
  }

  /** The call that makes a routine of the argument as plain code. */
  MethodInsnNode asPlainCode() {
    String descriptor = call.name.equals("routine") ? call.desc : "(" + BLOCK + ")" + ROUTINE;
    return new MethodInsnNode(Opcodes.INVOKESTATIC, CO, "routine", descriptor, false);
  }

  /** Has other code make the routine. A {@code launch} then starts that. */
  void makeRoutineBy(InsnList code) {
    maker.instructions.insertBefore(call, code);
    if (call.name.equals("routine")) {
      maker.instructions.remove(call);
    } else {
      call.name = "start";
      call.desc = call.desc.replace(BLOCK, ROUTINE);
    }
  }
}
