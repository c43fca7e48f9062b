package dev.coyield.processor.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/**
 * Reads and makes single instructions. ASM keeps labels, line numbers and frames in the same list;
 * a <i>real</i> instruction is any other node.
 */
public final class Instructions {
  private Instructions() {}

  public static boolean isReal(AbstractInsnNode node) {
    return node.getOpcode() >= 0;
  }

  /** The first real instruction at or after a node, or null at the end of the code. */
  public static @Nullable AbstractInsnNode real(@Nullable AbstractInsnNode from) {
    AbstractInsnNode node = from;
    while (node != null && !isReal(node)) {
      node = node.getNext();
    }
    return node;
  }

  /** The next real instruction, unless a jump can land between the two. */
  public static @Nullable AbstractInsnNode directlyAfter(AbstractInsnNode instruction) {
    AbstractInsnNode node = instruction.getNext();
    while (node != null && !isReal(node) && !(node instanceof FrameNode)) {
      node = node.getNext();
    }
    return node instanceof FrameNode ? null : node;
  }

  /** Puts a new label before a node. */
  public static LabelNode labelBefore(InsnList code, AbstractInsnNode node) {
    LabelNode label = new LabelNode();
    code.insertBefore(node, label);
    return label;
  }

  /** The {@code int} that an instruction pushes, if it pushes a constant one. */
  public static @Nullable Integer constantOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return opcode - Opcodes.ICONST_0;
    } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
      return ((IntInsnNode) instruction).operand;
    }
    return instruction instanceof LdcInsnNode load && load.cst instanceof Integer value
        ? value
        : null;
  }

  public static AbstractInsnNode push(int value) {
    return value >= -1 && value <= 5
        ? new InsnNode(Opcodes.ICONST_0 + value)
        : new LdcInsnNode(value);
  }

  public static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
    List<LabelNode> targets = new ArrayList<>();
    if (instruction instanceof JumpInsnNode jump) {
      targets.add(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      targets.add(table.dflt);
      targets.addAll(table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.add(lookup.dflt);
      targets.addAll(lookup.labels);
    }
    return targets;
  }

  public static boolean fallsThrough(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return opcode != Opcodes.GOTO
        && opcode != Opcodes.ATHROW
        && (opcode < Opcodes.TABLESWITCH || opcode > Opcodes.RETURN);
  }

  /** How many {@code int}s a conditional jump or a switch tests. It is 0 for anything else. */
  public static int intsTestedBy(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ICMPLE) {
      return 2;
    }
    boolean isSwitch = opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH;
    return isSwitch || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IFLE) ? 1 : 0;
  }

  /**
   * Where a test of {@code int}s jumps, or null if it falls through.
   *
   * @param right 0 for a test of one value
   */
  public static @Nullable LabelNode outcomeOf(AbstractInsnNode test, int left, int right) {
    if (test instanceof TableSwitchInsnNode table) {
      return left >= table.min && left <= table.max
          ? table.labels.get(left - table.min)
          : table.dflt;
    } else if (test instanceof LookupSwitchInsnNode lookup) {
      int index = lookup.keys.indexOf(left);
      return index < 0 ? lookup.dflt : lookup.labels.get(index);
    }
    boolean jumps =
        switch (test.getOpcode()) {
          case Opcodes.IFEQ, Opcodes.IF_ICMPEQ -> left == right;
          case Opcodes.IFNE, Opcodes.IF_ICMPNE -> left != right;
          case Opcodes.IFLT, Opcodes.IF_ICMPLT -> left < right;
          case Opcodes.IFGE, Opcodes.IF_ICMPGE -> left >= right;
          case Opcodes.IFGT, Opcodes.IF_ICMPGT -> left > right;
          case Opcodes.IFLE, Opcodes.IF_ICMPLE -> left <= right;
          default -> throw new IllegalArgumentException("no test of ints: " + test.getOpcode());
        };
    return jumps ? ((JumpInsnNode) test).label : null;
  }

  /** The call that a handle to a static, virtual or interface method stands for. */
  public static MethodInsnNode call(Handle method) {
    int opcode =
        switch (method.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKEVIRTUAL;
        };
    return new MethodInsnNode(
        opcode, method.getOwner(), method.getName(), method.getDesc(), method.isInterface());
  }

  /** Pushes the values in the first slots, and returns the number of slots that they take. */
  public static int loadParameters(MethodVisitor code, List<Type> parameters) {
    int slot = 0;
    for (Type parameter : parameters) {
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    return slot;
  }

  /** The frame that has these variables and an empty stack. */
  public static FrameNode frameOf(List<Type> variables) {
    Object[] locals = variables.stream().map(Rearrangement::inFrames).toArray();
    return new FrameNode(Opcodes.F_NEW, locals.length, locals, 0, new Object[0]);
  }
}
