package dev.coyield.processor.link;

import dev.coyield.processor.tree.LinkPlan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.commons.Remapper;

/** Patches a generated class: stand-ins become the real types and members. */
final class MachinePatch {
  private final LinkPlan plan;
  private final Remapper realTypes;
  private @Nullable CodeSizeEvaluator resume;

  MachinePatch(LinkPlan plan) {
    this.plan = plan;
    this.realTypes =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return plan.realTypes().getOrDefault(name, name);
          }

          /** Pattern switches and serialisable lambdas name classes in strings. */
          @Override
          public Object mapValue(Object value) {
            if (!(value instanceof String text)) {
              return super.mapValue(value);
            } else if (text.startsWith("(") && text.contains(plan.view().internalName() + "$")) {
              return mapMethodDesc(text);
            }
            return text.startsWith(plan.view().binaryName() + "$")
                ? map(text.replace('.', '/')).replace('/', '.')
                : map(text);
          }
        };
  }

  static boolean isStandIn(String name, LinkPlan plan) {
    return (name + "$").startsWith(plan.view().internalName() + "$");
  }

  int resumeSize() {
    return resume == null ? 0 : resume.getMinSize();
  }

  byte[] apply(ClassReader reader) {
    boolean isTopLevel = reader.getClassName().equals(plan.generated().internalName());
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, new ClassRemapper(writer, realTypes)) {
          /** A closure never uses the machine around it, which must not stop its serialisation. */
          @Override
          public FieldVisitor visitField(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              @Nullable Object value) {
            boolean holdsMachine =
                (access & Opcodes.ACC_SYNTHETIC) != 0
                    && plan.entries().stream()
                        .anyMatch(
                            entry -> descriptor.equals("L" + entry.machine().internalName() + ";"));
            return super.visitField(
                holdsMachine ? access | Opcodes.ACC_TRANSIENT : access,
                name,
                descriptor,
                signature,
                value);
          }

          @Override
          public void visitNestMember(String name) {
            if (!isStandIn(name, plan)) {
              super.visitNestMember(name);
            }
          }

          @Override
          public void visitInnerClass(
              String name, @Nullable String outer, @Nullable String simple, int access) {
            if (!isStandIn(name, plan)) {
              super.visitInnerClass(name, outer, simple, access);
            }
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] thrown) {
            if (isTopLevel && (access & Opcodes.ACC_NATIVE) != 0) {
              return null;
            }
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            if (name.equals("resume") && descriptor.equals("(I)I")) {
              resume = new CodeSizeEvaluator(method);
              method = resume;
            }
            return new Redirects(method, name.equals("<clinit>"));
          }
        },
        0);
    return writer.toByteArray();
  }

  private @Nullable Accessor accessor(
      Accessor.Operation operation, String owner, String name, String descriptor) {
    String real =
        descriptor.startsWith("(")
            ? realTypes.mapMethodDesc(descriptor)
            : realTypes.mapDesc(descriptor);
    LinkPlan.Member site = new LinkPlan.Member(owner, name, real);
    LinkPlan.Redirect redirect = plan.redirects().get(site);
    return redirect == null ? null : Accessor.of(operation, site, redirect, plan);
  }

  /** Sends each use of a stand-in's member to the real one. */
  private final class Redirects extends MethodVisitor {
    private final MethodVisitor next;
    private final boolean isInitialiser;

    Redirects(MethodVisitor next, boolean isInitialiser) {
      super(Opcodes.ASM9, next);
      this.next = next;
      this.isInitialiser = isInitialiser;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      boolean reads = opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
      if (!use(
          accessor(
              reads ? Accessor.Operation.GET : Accessor.Operation.SET, owner, name, descriptor))) {
        super.visitFieldInsn(opcode, owner, name, descriptor);
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean isFunction = owner.equals(plan.generated().internalName());
      if (isFunction && plan.views().contains(name)) {
        return;
      }
      if (isFunction && plan.initialisers().containsKey(name)) {
        next.visitTypeInsn(Opcodes.NEW, plan.initialisers().get(name));
        next.visitInsn(Opcodes.POP);
        return;
      }
      Accessor.Operation operation =
          name.equals("<init>") ? Accessor.Operation.CONSTRUCT : Accessor.Operation.CALL;
      if (!use(accessor(operation, owner, name, descriptor))) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }

    private boolean use(@Nullable Accessor accessor) {
      if (accessor == null) {
        return false;
      }
      LinkPlan.Redirect redirect = accessor.redirect();
      if (redirect.route() == LinkPlan.Route.DIRECT) {
        accessor.useMember(next);
        return true;
      }
      boolean constructs = accessor.operation() == Accessor.Operation.CONSTRUCT;
      if (constructs) {
        next.visitInsn(Opcodes.ACONST_NULL);
      }
      next.visitMethodInsn(
          constructs ? Opcodes.INVOKESPECIAL : Opcodes.INVOKESTATIC,
          redirect.host(),
          accessor.name(),
          accessor.descriptor(),
          redirect.hostIsInterface());
      return true;
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      Object[] redirected = arguments.clone();
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          boolean creates = handle.getTag() == Opcodes.H_NEWINVOKESPECIAL;
          Accessor accessor =
              accessor(
                  creates ? Accessor.Operation.CREATE : Accessor.Operation.CALL,
                  handle.getOwner(),
                  handle.getName(),
                  handle.getDesc());
          redirected[i] = accessor == null ? handle : accessor.handle();
        }
      }
      super.visitInvokeDynamicInsn(name, descriptor, bootstrap, redirected);
    }

    /** javac asks its own top-level class whether assertions are on; the owner's has to answer. */
    @Override
    public void visitLdcInsn(Object value) {
      boolean asksForAssertions =
          isInitialiser && value.equals(Type.getObjectType(plan.generated().internalName()));
      super.visitLdcInsn(
          asksForAssertions ? Type.getObjectType(plan.owner().topLevel().internalName()) : value);
    }
  }
}
