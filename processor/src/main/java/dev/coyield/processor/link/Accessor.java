package dev.coyield.processor.link;

import dev.coyield.processor.tree.LinkPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A synthetic method through which a machine reaches a member that only the host may use.
 *
 * @param site the member as the machine's code has it
 * @param marker the extra parameter type that sets a synthetic constructor apart
 */
record Accessor(
    Operation operation, LinkPlan.Member site, LinkPlan.Redirect redirect, String marker) {
  /** Stack traces leave out the frames of methods that start like this. */
  private static final String PREFIX = "coyield$";

  enum Operation {
    GET,
    SET,
    CALL,
    /** A constructor, for {@code new} and {@code super(...)}. */
    CONSTRUCT,
    /** A static factory, for a constructor reference. */
    CREATE
  }

  static Accessor of(
      Operation operation, LinkPlan.Member site, LinkPlan.Redirect redirect, LinkPlan plan) {
    return new Accessor(operation, site, redirect, plan.generated().internalName());
  }

  static List<Accessor> allFor(LinkPlan.Member site, LinkPlan.Redirect redirect, LinkPlan plan) {
    List<Operation> operations;
    if (redirect.route() == LinkPlan.Route.DIRECT) {
      operations = List.of();
    } else if (site.name().equals("<init>")) {
      operations = List.of(Operation.CONSTRUCT, Operation.CREATE);
    } else if (site.descriptor().startsWith("(")) {
      operations = List.of(Operation.CALL);
    } else {
      operations =
          redirect.isFinal() ? List.of(Operation.GET) : List.of(Operation.GET, Operation.SET);
    }
    return operations.stream().map(operation -> of(operation, site, redirect, plan)).toList();
  }

  String name() {
    String parent =
        redirect.route() == LinkPlan.Route.SUPER
            ? "super$" + redirect.member().owner().replace('/', '$') + "$"
            : "";
    String member = (redirect.isStatic() ? "static$" : "") + parent + site.name();
    return switch (operation) {
      case GET -> PREFIX + "get$" + member;
      case SET -> PREFIX + "set$" + member;
      case CONSTRUCT -> "<init>";
      case CREATE -> PREFIX + "new";
      case CALL -> PREFIX + (redirect.route() == LinkPlan.Route.OUTER ? "outer" : "call$" + member);
    };
  }

  String descriptor() {
    String host = "L" + redirect.host() + ";";
    String receiver = redirect.isStatic() ? "" : host;
    String own = site.descriptor();
    return switch (operation) {
      case GET -> "(" + receiver + ")" + own;
      case SET -> "(" + receiver + own + ")V";
      case CALL -> "(" + receiver + own.substring(1);
      case CONSTRUCT -> own.replace(")V", "L" + marker + ";)V");
      case CREATE -> own.replace(")V", ")" + host);
    };
  }

  /** Adds the method to the host. {@code outerField} is the field of its enclosing instance. */
  void write(ClassVisitor host, @Nullable String outerField) {
    if (redirect.route() == LinkPlan.Route.OUTER && outerField == null) {
      return; // javac leaves the field out when only dead code uses it.
    }
    int access =
        Opcodes.ACC_SYNTHETIC
            | (operation == Operation.CONSTRUCT ? 0 : Opcodes.ACC_STATIC)
            | (redirect.hostIsInterface() ? Opcodes.ACC_PUBLIC : 0);
    MethodVisitor code = host.visitMethod(access, name(), descriptor(), null, null);
    code.visitCode();
    Type result = Type.getReturnType(descriptor());
    if (operation == Operation.CONSTRUCT) {
      code.visitVarInsn(Opcodes.ALOAD, 0);
      loadArguments(code, site.descriptor(), 1);
    } else {
      if (operation == Operation.CREATE) {
        code.visitTypeInsn(Opcodes.NEW, redirect.host());
        code.visitInsn(Opcodes.DUP);
      }
      loadArguments(code, descriptor(), 0);
    }
    if (outerField != null && redirect.route() == LinkPlan.Route.OUTER) {
      code.visitFieldInsn(Opcodes.GETFIELD, redirect.host(), outerField, result.getDescriptor());
    } else {
      useMember(code);
    }
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    int slots = Type.getArgumentsAndReturnSizes(descriptor()) >> 2;
    code.visitMaxs(slots + 2, slots);
    code.visitEnd();
  }

  /** Uses the real member, with its operands on the stack, and leaves what the site expects. */
  void useMember(MethodVisitor code) {
    LinkPlan.Member real = redirect.member();
    boolean isStatic = redirect.isStatic();
    switch (operation) {
      case GET, SET -> {
        int get = isStatic ? Opcodes.GETSTATIC : Opcodes.GETFIELD;
        int set = isStatic ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD;
        code.visitFieldInsn(
            operation == Operation.GET ? get : set, real.owner(), real.name(), real.descriptor());
      }
      case CALL, CONSTRUCT, CREATE ->
          code.visitMethodInsn(
              invokeOpcode(), real.owner(), real.name(), real.descriptor(), redirect.inInterface());
    }
    // An inherited generic member is declared with a wider type than the host sees.
    Type expected = resultOf(site.descriptor());
    if (operation != Operation.SET && !expected.equals(resultOf(real.descriptor()))) {
      code.visitTypeInsn(Opcodes.CHECKCAST, expected.getInternalName());
    }
  }

  private int invokeOpcode() {
    if (operation != Operation.CALL || redirect.route() == LinkPlan.Route.SUPER) {
      return Opcodes.INVOKESPECIAL;
    } else if (redirect.isStatic()) {
      return Opcodes.INVOKESTATIC;
    }
    return redirect.inInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
  }

  /** What a method reference to the member points at. */
  Handle handle() {
    if (redirect.route() != LinkPlan.Route.DIRECT) {
      return new Handle(
          Opcodes.H_INVOKESTATIC,
          redirect.host(),
          name(),
          descriptor(),
          redirect.hostIsInterface());
    }
    int virtual = redirect.inInterface() ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
    LinkPlan.Member real = redirect.member();
    return new Handle(
        redirect.isStatic() ? Opcodes.H_INVOKESTATIC : virtual,
        real.owner(),
        real.name(),
        real.descriptor(),
        redirect.inInterface());
  }

  private static Type resultOf(String descriptor) {
    return descriptor.startsWith("(") ? Type.getReturnType(descriptor) : Type.getType(descriptor);
  }

  /** Pushes a method's arguments, and returns the first free slot. */
  static int loadArguments(MethodVisitor code, String descriptor, int firstSlot) {
    int slot = firstSlot;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    return slot;
  }
}
