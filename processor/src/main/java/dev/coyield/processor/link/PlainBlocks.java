package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Names the blocks that never suspend. Such a block needs no machine, and stays a lambda.
 *
 * <pre>{@code
 * launch(() -> ring())   →   start(Steps.named(Co.routine(() -> ring()), "open"))
 * }</pre>
 */
final class PlainBlocks {
  /** A serialisable lambda's name has a hash before its number. */
  private static final Pattern LAMBDA =
      Pattern.compile("lambda\\$(.*?)(?:\\$[0-9a-f]{5,8})?\\$\\d+");

  private static final Set<String> OF_THE_CLASS = Set.of("<init>", "<clinit>", "new", "static", "");

  private PlainBlocks() {}

  /** Call it for a class of the user's, once the other blocks have been linked. */
  static void name(ClassNode type, ClassSet classes, CompiledFacts facts) {
    for (BlockCall call : BlockCall.allIn(type, facts)) {
      String lambda = call.lambda();
      if (lambda != null && lambda.startsWith("lambda$") && !call.givesAName()) {
        InsnList code = new InsnList();
        code.add(call.asPlainCode());
        code.add(new LdcInsnNode(nameIn(call.maker(), type, classes)));
        code.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                "dev/coyield/spi/Steps",
                "named",
                "(" + BlockCall.ROUTINE + "Ljava/lang/String;)" + BlockCall.ROUTINE));
        call.makeRoutineBy(code);
        classes.edit(type.name);
      }
    }
  }

  private static String nameIn(MethodNode maker, ClassNode type, ClassSet classes) {
    Matcher lambda = LAMBDA.matcher(maker.name);
    String method = Members.isLambda(maker) && lambda.matches() ? lambda.group(1) : maker.name;
    return OF_THE_CLASS.contains(method) ? nearestName(type, classes) : method;
  }

  private static String nearestName(ClassNode type, ClassSet classes) {
    for (InnerClassNode entry : type.innerClasses) {
      if (entry.name.equals(type.name)) {
        return entry.innerName != null
            ? entry.innerName
            : nearestName(requireNonNull(classes.find(type.outerClass)), classes);
      }
    }
    return type.name.substring(type.name.lastIndexOf('/') + 1);
  }
}
