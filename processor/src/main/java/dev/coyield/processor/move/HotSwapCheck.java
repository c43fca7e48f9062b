package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.tree.SourceMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lets a resumed machine notice a hot swap. An edit that removes one suspension point and adds
 * another leaves the class's shape as it was, so only the old and the new code together show it.
 *
 * <pre>{@code
 * static String $landmarks = "...";         // A swap keeps the old value of a field,
 *
 * int resume(int at) {
 *   if ($landmarks != "...") {              // and brings the new one in the code.
 *     $landmarks = HotSwaps.check(this, at, $landmarks, "...");
 *   }
 * }
 * }</pre>
 */
final class HotSwapCheck {
  private static final String FIELD = "$landmarks";
  private static final String STRING = "Ljava/lang/String;";

  /** A constant holds 65,535 bytes, and each of these characters takes at most two. */
  private static final int MAX_LENGTH = 32_000;

  private HotSwapCheck() {}

  static void add(MethodNode resume, ClassNode machine, SourceMap map) {
    if (map.pointLines().isEmpty() || map.landmarks().length() > MAX_LENGTH) {
      return;
    }
    machine.fields.add(
        new FieldNode(Members.PRIVATE_STATIC_SYNTHETIC, FIELD, STRING, null, map.landmarks()));
    LabelNode unchanged = new LabelNode();
    InsnList check = new InsnList();
    check.add(new FieldInsnNode(Opcodes.GETSTATIC, machine.name, FIELD, STRING));
    check.add(new LdcInsnNode(map.landmarks()));
    check.add(new JumpInsnNode(Opcodes.IF_ACMPEQ, unchanged));
    check.add(new VarInsnNode(Opcodes.ALOAD, 0));
    check.add(new VarInsnNode(Opcodes.ILOAD, GuardFolding.AT));
    check.add(new FieldInsnNode(Opcodes.GETSTATIC, machine.name, FIELD, STRING));
    check.add(new LdcInsnNode(map.landmarks()));
    check.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC,
            "dev/coyield/spi/HotSwaps",
            "check",
            "(Ljava/lang/Object;I" + STRING + STRING + ")" + STRING));
    check.add(new FieldInsnNode(Opcodes.PUTSTATIC, machine.name, FIELD, STRING));
    check.add(unchanged);
    check.add(Instructions.frameOf(Rearrangement.parametersOf(machine.name, resume)));
    resume.instructions.insert(check);
  }
}
