package dev.coyield.processor.link;

import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Patches a class of the user's: its coroutines return machines, and it gains accessors. */
final class OwnerPatch {
  private final @Nullable LinkPlan plan;
  private final Set<ClassRef> namedClasses;
  private final Collection<Accessor> accessors;

  OwnerPatch(@Nullable LinkPlan plan, Set<ClassRef> namedClasses, Collection<Accessor> accessors) {
    this.plan = plan;
    this.namedClasses = namedClasses;
    this.accessors = accessors;
  }

  byte[] apply(ClassReader reader) {
    // Gradle reads the constant pool to know what to recompile, so it is kept and extended.
    ClassWriter writer = new ClassWriter(reader, 0);
    Map<String, LinkPlan.Entry> pending = new HashMap<>();
    if (plan != null) {
      plan.entries().forEach(entry -> pending.put(entry.name() + entry.descriptor(), entry));
      for (ClassRef named : namedClasses) {
        String name = named.internalName();
        writer.newClass(plan.realTypes().getOrDefault(name, name));
      }
    }
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          private @Nullable String outerField;

          @Override
          public FieldVisitor visitField(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              @Nullable Object value) {
            if ((access & Opcodes.ACC_SYNTHETIC) != 0 && name.startsWith("this$")) {
              outerField = name;
            }
            return super.visitField(access, name, descriptor, signature, value);
          }

          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] thrown) {
            MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
            LinkPlan.Entry entry = pending.remove(name + descriptor);
            return plan == null || entry == null
                ? method
                : new FactoryCall(method, plan, entry, (access & Opcodes.ACC_STATIC) != 0);
          }

          @Override
          public void visitEnd() {
            accessors.forEach(accessor -> accessor.write(writer, outerField));
            super.visitEnd();
          }
        },
        0);
    if (!pending.isEmpty()) {
      throw new IllegalStateException(
          "its class file has no method " + new TreeSet<>(pending.keySet()));
    }
    return writer.toByteArray();
  }

  /** Keeps a method's annotations and parameter names, and replaces its code. */
  private static final class FactoryCall extends MethodVisitor {
    private final MethodVisitor target;
    private final LinkPlan plan;
    private final LinkPlan.Entry entry;
    private final String descriptor;
    private final Label start = new Label();
    private final Label end = new Label();
    private int slots;

    FactoryCall(MethodVisitor target, LinkPlan plan, LinkPlan.Entry entry, boolean isStatic) {
      super(Opcodes.ASM9, target);
      this.target = target;
      this.plan = plan;
      this.entry = entry;
      String receiver = isStatic ? "" : "L" + plan.owner().internalName() + ";";
      this.descriptor = "(" + receiver + entry.descriptor().substring(1);
    }

    @Override
    public void visitCode() {
      mv = null; // From here on, only what is overridden below gets through.
      target.visitCode();
      target.visitLabel(start);
      target.visitLineNumber(entry.line(), start);
      slots = Accessor.loadArguments(target, descriptor, 0);
      target.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          plan.generated().internalName(),
          entry.factory(),
          descriptor,
          false);
      target.visitInsn(Opcodes.ARETURN);
      target.visitLabel(end);
    }

    @Override
    public void visitLocalVariable(
        String name, String type, @Nullable String signature, Label from, Label to, int slot) {
      if (slot < slots) {
        target.visitLocalVariable(name, type, signature, start, end, slot);
      }
    }

    @Override
    public void visitEnd() {
      target.visitMaxs(Math.max(1, slots), slots);
      target.visitEnd();
    }
  }
}
