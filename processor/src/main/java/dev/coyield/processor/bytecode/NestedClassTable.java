package dev.coyield.processor.bytecode;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;

/**
 * Completes a class's {@code InnerClasses} attribute, which has to list every nested class that its
 * constant pool names (JVMS 4.7.6). Moved and renamed code names classes that javac did not see
 * there.
 */
final class NestedClassTable {
  /** By their final names. */
  private final Map<String, InnerClassNode> entries = new HashMap<>();

  /** Learns the entries of all classes. */
  NestedClassTable(Collection<ClassNode> classes, Remapper renamer) {
    for (ClassNode type : classes) {
      for (InnerClassNode entry : type.innerClasses) {
        String name = renamer.map(entry.name);
        String outer = entry.outerName == null ? null : renamer.map(entry.outerName);
        entries.putIfAbsent(name, new InnerClassNode(name, outer, entry.innerName, entry.access));
      }
    }
  }

  boolean knows(String name) {
    return entries.containsKey(name);
  }

  /** Adds the entries of the named classes. The writer skips those that it has already. */
  void complete(ClassWriter writer, Set<String> named) {
    named.forEach(name -> add(name, writer));
  }

  private void add(@Nullable String name, ClassWriter writer) {
    InnerClassNode entry = entries.get(name);
    if (entry != null) {
      add(entry.outerName, writer);
      entry.accept(writer);
    }
  }
}
