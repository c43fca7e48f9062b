package dev.coyield.processor.bytecode;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the members of a class, and recognises those that javac makes for lambdas. */
public final class Members {
  /** The method that makes a class's serialisable lambdas again. */
  public static final String DESERIALIZER = "$deserializeLambda$";

  public static final int PRIVATE_STATIC_SYNTHETIC =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

  private Members() {}

  public static boolean has(int access, int flags) {
    return (access & flags) == flags;
  }

  public static boolean isStatic(MethodNode method) {
    return has(method.access, Opcodes.ACC_STATIC);
  }

  public static boolean isInterface(ClassNode type) {
    return has(type.access, Opcodes.ACC_INTERFACE);
  }

  public static boolean isLambda(MethodNode method) {
    return has(method.access, Opcodes.ACC_SYNTHETIC) && method.name.startsWith("lambda$");
  }

  public static @Nullable MethodNode findMethod(ClassNode type, String name, String descriptor) {
    for (MethodNode method : type.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return null;
  }

  public static MethodNode method(ClassNode type, String name, String descriptor) {
    MethodNode method = findMethod(type, name, descriptor);
    if (method == null) {
      throw new IllegalStateException(type.name + " has no method " + name + descriptor);
    }
    return method;
  }

  public static @Nullable FieldNode findField(ClassNode type, String name) {
    return type.fields.stream().filter(field -> field.name.equals(name)).findFirst().orElse(null);
  }

  /**
   * The method behind the lambda or method reference that an instruction makes, if it makes one.
   */
  public static @Nullable Handle implementationOf(AbstractInsnNode instruction) {
    return instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        ? (Handle) site.bsmArgs[1]
        : null;
  }

  /** The handle through which a lambda calls a method. */
  public static Handle handle(
      String owner, boolean inInterface, boolean isStatic, String name, String descriptor) {
    int virtual = inInterface ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
    return new Handle(
        isStatic ? Opcodes.H_INVOKESTATIC : virtual, owner, name, descriptor, inInterface);
  }

  public static Handle handle(ClassNode owner, MethodNode method) {
    return handle(owner.name, isInterface(owner), isStatic(method), method.name, method.desc);
  }
}
