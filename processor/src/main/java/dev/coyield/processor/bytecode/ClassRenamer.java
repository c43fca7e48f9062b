package dev.coyield.processor.bytecode;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Renames classes, also in the two places where javac names a class in a string. */
final class ClassRenamer extends Remapper {
  private final Map<String, String> newNames;
  private final Map<String, Integer> surplusArguments;
  private final Set<String> named = new TreeSet<>();

  ClassRenamer(Map<String, String> newNames, Map<String, Integer> surplusArguments) {
    super(Opcodes.ASM9);
    this.newNames = newNames;
    this.surplusArguments = surplusArguments;
  }

  /** Returns the new names of all classes that the copy names. */
  Set<String> copy(ClassNode node, ClassVisitor target) {
    for (MethodNode method : node.methods) {
      if (method.name.equals(Members.DESERIALIZER)) {
        renameInDeserializer(method);
      }
    }
    Set<String> listed = new HashSet<>();
    node.innerClasses.removeIf(inner -> !listed.add(map(inner.name)));
    named.clear();
    node.accept(new ClassRemapper(target, this));
    return new TreeSet<>(named);
  }

  /** It compares a serialised lambda's class names and descriptors with strings. */
  private void renameInDeserializer(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LdcInsnNode load && load.cst instanceof String text) {
        load.cst = text.startsWith("(") ? mapMethodDesc(text) : map(text);
      }
    }
  }

  @Override
  public String map(String name) {
    String newName = newNames.getOrDefault(name, name);
    named.add(newName);
    return newName;
  }

  @Override
  protected SignatureVisitor createSignatureRemapper(SignatureVisitor target) {
    return new ShortenedSignature(target, this, surplusArguments);
  }

  /** A pattern switch describes an enum constant's class by {@code ClassDesc.of(binaryName)}. */
  @Override
  public Object mapValue(Object value) {
    if (value instanceof ConstantDynamic constant
        && constant.getDescriptor().equals("Ljava/lang/constant/ClassDesc;")
        && constant.getBootstrapMethodArgumentCount() == 2
        && constant.getBootstrapMethodArgument(1) instanceof String binaryName) {
      return new ConstantDynamic(
          constant.getName(),
          constant.getDescriptor(),
          constant.getBootstrapMethod(),
          constant.getBootstrapMethodArgument(0),
          map(binaryName.replace('.', '/')).replace('/', '.'));
    }
    return super.mapValue(value);
  }
}
