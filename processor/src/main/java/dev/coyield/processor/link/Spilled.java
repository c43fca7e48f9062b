package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.Rearrangement;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The operands on top of the stack, moved to free slots so that they can be loaded in any order.
 */
final class Spilled {
  private final List<Type> types;
  private final int firstSlot;
  private final InsnList code = new InsnList();

  Spilled(MethodNode method, List<Type> types) {
    this.types = types;
    this.firstSlot = method.maxLocals;
    for (int i = types.size() - 1; i >= 0; i--) {
      code.add(slot(Opcodes.ISTORE, i));
    }
  }

  private VarInsnNode slot(int intOpcode, int index) {
    return new VarInsnNode(
        types.get(index).getOpcode(intOpcode), firstSlot + Rearrangement.slotOf(types, index));
  }

  /** The code so far, to which the caller adds. */
  InsnList code() {
    return code;
  }

  void load(int index) {
    code.add(slot(Opcodes.ILOAD, index));
  }

  /** Gives the value on top of the stack another type, and returns false if none can be both. */
  boolean convert(Type from, Type to) {
    if (from.equals(to)) {
      return true;
    } else if (from.getSort() < Type.ARRAY || to.getSort() < Type.ARRAY) {
      return false;
    }
    code.add(new TypeInsnNode(Opcodes.CHECKCAST, to.getInternalName()));
    return true;
  }

  void loadDefault(Type type) {
    code.add(
        new InsnNode(
            switch (type.getSort()) {
              case Type.OBJECT, Type.ARRAY -> Opcodes.ACONST_NULL;
              case Type.LONG -> Opcodes.LCONST_0;
              case Type.FLOAT -> Opcodes.FCONST_0;
              case Type.DOUBLE -> Opcodes.DCONST_0;
              default -> Opcodes.ICONST_0;
            }));
  }
}
