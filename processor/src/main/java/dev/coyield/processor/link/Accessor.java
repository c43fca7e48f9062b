package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.tree.LinkPlan;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * One use of the real member behind a stand-in's, and the method that makes it on behalf of code
 * outside the host. Only a protected member and a {@code super} call need that method.
 *
 * @param site the member as the machine's code has it
 */
record Accessor(Operation operation, LinkPlan.Member site, LinkPlan.Redirect redirect) {
  /** Stack traces leave out the frames of methods that start like this. */
  private static final String PREFIX = "coyield$";

  enum Operation {
    GET,
    SET,
    CALL
  }

  /** Uses the real member, with its operands on the stack, and leaves what the site expects. */
  InsnList use() {
    InsnList use = new InsnList();
    use.add(instruction());
    // An inherited generic member is declared with a wider type than the host sees.
    Type expected = resultOf(site.descriptor());
    if (operation != Operation.SET && !expected.equals(resultOf(redirect.member().descriptor()))) {
      use.add(new TypeInsnNode(Opcodes.CHECKCAST, expected.getInternalName()));
    }
    return use;
  }

  private AbstractInsnNode instruction() {
    LinkPlan.Member real = redirect.member();
    if (operation == Operation.CALL) {
      MethodInsnNode call = Instructions.call(realMethod());
      if (redirect.route() == LinkPlan.Route.SUPER && !redirect.isStatic()) {
        call.setOpcode(Opcodes.INVOKESPECIAL);
      }
      return call;
    }
    int get = redirect.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD;
    int set = redirect.isStatic() ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD;
    return new FieldInsnNode(
        operation == Operation.GET ? get : set, real.owner(), real.name(), real.descriptor());
  }

  Handle realMethod() {
    LinkPlan.Member real = redirect.member();
    return Members.handle(
        real.owner(), redirect.inInterface(), redirect.isStatic(), real.name(), real.descriptor());
  }

  /** The accessor method. */
  Handle handle() {
    return Members.handle(redirect.host(), redirect.hostIsInterface(), true, name(), descriptor());
  }

  /** It is private, so that it does not count towards the host's {@code serialVersionUID}. */
  MethodNode declaration() {
    MethodNode method =
        new MethodNode(Members.PRIVATE_STATIC_SYNTHETIC, name(), descriptor(), null, null);
    Instructions.loadParameters(method, List.of(Type.getArgumentTypes(method.desc)));
    method.instructions.add(use());
    method.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
    return method;
  }

  private String name() {
    String verb =
        switch (operation) {
          case GET -> "get$";
          case SET -> "set$";
          case CALL -> "call$";
        };
    String parent =
        redirect.route() == LinkPlan.Route.SUPER
            ? "super$" + redirect.member().owner().replace('/', '$') + "$"
            : "";
    return PREFIX + verb + (redirect.isStatic() ? "static$" : "") + parent + site.name();
  }

  private String descriptor() {
    String receiver = redirect.isStatic() ? "" : "L" + redirect.host() + ";";
    String own = site.descriptor();
    return switch (operation) {
      case GET -> "(" + receiver + ")" + own;
      case SET -> "(" + receiver + own + ")V";
      case CALL -> "(" + receiver + own.substring(1);
    };
  }

  private static Type resultOf(String descriptor) {
    return descriptor.startsWith("(") ? Type.getReturnType(descriptor) : Type.getType(descriptor);
  }
}
