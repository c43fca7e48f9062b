package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Unreachable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Deletes the lambdas and {@code access$000} methods that nothing uses any longer. The former would
 * show as missed lines, and the latter would count towards a {@code serialVersionUID}.
 */
final class UnusedMethods {
  private static final String REFUSAL = "java/lang/IllegalArgumentException";

  private UnusedMethods() {}

  static void delete(ClassSet classes, List<ClassNode> deadClasses) {
    Map<String, MethodNode> unused = new HashMap<>();
    Deque<MethodNode> used = new ArrayDeque<>();
    for (ClassNode type : classes.all()) {
      for (MethodNode method : type.methods) {
        if (Members.isLambda(method) || isJavacsAccessor(method)) {
          unused.put(key(type.name, method.name, method.desc), method);
        } else if (!method.name.equals(Members.DESERIALIZER)) {
          used.add(method);
        }
      }
    }
    while (!used.isEmpty() && !unused.isEmpty()) {
      for (AbstractInsnNode instruction : used.remove().instructions) {
        MethodNode target = unused.remove(targetOf(instruction));
        if (target != null) {
          used.add(target);
        }
      }
    }
    Predicate<Handle> isGone =
        method ->
            unused.containsKey(key(method.getOwner(), method.getName(), method.getDesc()))
                || deadClasses.stream().anyMatch(dead -> dead.name.equals(method.getOwner()));
    for (ClassNode type : classes.all()) {
      if (type.methods.removeIf(each -> unused.containsKey(key(type.name, each.name, each.desc)))) {
        classes.edit(type.name);
      }
    }
    for (ClassNode type : classes.edited()) {
      type.methods.removeIf(
          method -> method.name.equals(Members.DESERIALIZER) && !prune(method, isGone));
    }
  }

  private static boolean isJavacsAccessor(MethodNode method) {
    return Members.has(method.access, Opcodes.ACC_SYNTHETIC | Opcodes.ACC_STATIC)
        && method.name.startsWith("access$");
  }

  private static String targetOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && call.name.startsWith("access$")) {
      return key(call.owner, call.name, call.desc);
    }
    Handle lambda = Members.implementationOf(instruction);
    return lambda == null ? "" : key(lambda.getOwner(), lambda.getName(), lambda.getDesc());
  }

  private static String key(String owner, String name, String descriptor) {
    return owner + '.' + name + descriptor;
  }

  /** Makes a deserialiser refuse the lambdas that are gone, and says whether it makes any other. */
  private static boolean prune(MethodNode deserializer, Predicate<Handle> isGone) {
    boolean makesAny = false;
    for (AbstractInsnNode instruction : deserializer.instructions.toArray()) {
      Handle lambda = Members.implementationOf(instruction);
      if (lambda != null && isGone.test(lambda)) {
        InsnList refusal = new InsnList();
        refusal.add(new TypeInsnNode(Opcodes.NEW, REFUSAL));
        refusal.add(new InsnNode(Opcodes.DUP));
        refusal.add(new MethodInsnNode(Opcodes.INVOKESPECIAL, REFUSAL, "<init>", "()V"));
        refusal.add(new InsnNode(Opcodes.ATHROW));
        deserializer.instructions.insert(instruction, refusal);
        deserializer.instructions.remove(instruction);
      } else {
        makesAny |= lambda != null;
      }
    }
    Unreachable.remove(deserializer);
    return makesAny;
  }
}
