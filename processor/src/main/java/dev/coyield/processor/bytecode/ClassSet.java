package dev.coyield.processor.bytecode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes of one source file and of the files generated for it, by their names in class files.
 * A class that nobody edits keeps its bytes.
 */
public final class ClassSet {
  private static final int MAJOR_VERSION_OFFSET = 7;
  private static final int CLASS_CONSTANT = 7;

  private final Map<String, byte[]> originals;
  private final Map<String, ClassNode> nodes = new TreeMap<>();
  private final Set<String> edited = new HashSet<>();
  private final Set<String> removed = new HashSet<>();
  private final Map<String, String> newNames = new HashMap<>();
  private final Map<String, Integer> surplusArguments = new HashMap<>();
  private final Map<String, Map<String, String>> mentions = new HashMap<>();

  public ClassSet(Map<String, byte[]> classes) {
    originals = classes;
    classes.forEach(
        (name, bytes) -> {
          ClassNode node = new ClassNode();
          readerOf(bytes).accept(node, ClassReader.EXPAND_FRAMES);
          nodes.put(name, node);
        });
  }

  /** ASM refuses class files newer than itself, but nothing here depends on the version. */
  private static ClassReader readerOf(byte[] bytes) {
    byte[] readable = bytes.clone();
    readable[MAJOR_VERSION_OFFSET] = Opcodes.V17;
    return new ClassReader(readable);
  }

  /** The name of the file that a class was compiled from, if it records one. */
  public static @Nullable String sourceFileOf(byte[] bytes) {
    ClassNode node = new ClassNode();
    readerOf(bytes).accept(node, ClassReader.SKIP_CODE);
    return node.sourceFile;
  }

  public @Nullable ClassNode find(String name) {
    return nodes.get(name);
  }

  /** Returns a class that is going to be changed. */
  public ClassNode edit(String name) {
    ClassNode node = nodes.get(name);
    if (node == null) {
      throw new IllegalStateException("javac has not written " + name);
    }
    edited.add(name);
    return node;
  }

  public List<ClassNode> all() {
    return List.copyOf(nodes.values());
  }

  public List<ClassNode> edited() {
    return nodes.values().stream().filter(node -> edited.contains(node.name)).toList();
  }

  /** Returns a class and all that are declared inside it, at any depth. */
  public List<ClassNode> withNested(ClassNode outermost) {
    List<ClassNode> found = new ArrayList<>();
    for (ClassNode node : nodes.values()) {
      ClassNode around = node.name.startsWith(outermost.name) ? node : null;
      while (around != null && around != outermost) {
        around = enclosing(around);
      }
      if (around != null) {
        found.add(node);
      }
    }
    return found;
  }

  private @Nullable ClassNode enclosing(ClassNode node) {
    if (node.outerClass != null) {
      return nodes.get(node.outerClass);
    }
    return node.innerClasses.stream()
        .filter(inner -> inner.name.equals(node.name) && inner.outerName != null)
        .findFirst()
        .map(inner -> nodes.get(inner.outerName))
        .orElse(null);
  }

  /** Deletes classes, and takes them out of the others' lists of nested classes. */
  public void remove(Collection<ClassNode> classes) {
    if (classes.isEmpty()) {
      return;
    }
    Set<String> names = new HashSet<>();
    classes.forEach(node -> names.add(node.name));
    nodes.keySet().removeAll(names);
    removed.addAll(names);
    for (ClassNode node : nodes.values()) {
      boolean changed = node.innerClasses.removeIf(inner -> names.contains(inner.name));
      if ((node.nestMembers != null && node.nestMembers.removeAll(names)) || changed) {
        edited.add(node.name);
      }
    }
  }

  /** Changes a class's name in all edited classes, when they are written. */
  public void rename(String name, String newName) {
    newNames.put(name, newName);
  }

  /** Takes a class's first type arguments out of the edited classes' signatures. */
  public void dropTypeArguments(String name, int count) {
    surplusArguments.put(name, count);
  }

  /** Whether a class had this name when javac wrote it, or is going to have it. */
  public boolean wasEverUsed(String name) {
    return originals.containsKey(name) || newNames.containsValue(name);
  }

  /**
   * Lists a class in the constant pool of another, which Gradle reads to know what to recompile.
   *
   * @param topLevel is listed in its place if no class here tells how it is nested
   */
  public void mention(String in, String mentioned, String topLevel) {
    mentions.computeIfAbsent(in, key -> new TreeMap<>()).put(mentioned, topLevel);
  }

  /** Returns the bytes of every class, by its final name. */
  public Map<String, byte[]> write() {
    ClassRenamer renamer = new ClassRenamer(newNames, surplusArguments);
    NestedClassTable nested = new NestedClassTable(nodes.values(), renamer);
    Map<String, byte[]> written = new TreeMap<>();
    originals.forEach(
        (name, bytes) -> {
          ClassNode node = nodes.get(name);
          if (node != null) {
            written.put(
                renamer.map(name),
                edited.contains(name) ? write(node, bytes, renamer, nested) : bytes);
          }
        });
    return written;
  }

  private byte[] write(
      ClassNode node, byte[] original, ClassRenamer renamer, NestedClassTable nested) {
    // The frames are javac's own, carried along: computing them would need every superclass.
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Set<String> named = renamer.copy(node, writer);
    // A class whose constant was copied in is named nowhere but in the constant pool.
    Set<String> mentioned = classesInPool(readerOf(original));
    mentioned.removeIf(name -> removed.contains(name) || name.startsWith("["));
    mentions
        .getOrDefault(node.name, Map.of())
        .forEach(
            (name, topLevel) -> mentioned.add(nested.knows(renamer.map(name)) ? name : topLevel));
    for (String name : mentioned) {
      writer.newClass(renamer.map(name));
      named.add(renamer.map(name));
    }
    nested.complete(writer, named);
    byte[] bytes = writer.toByteArray();
    bytes[MAJOR_VERSION_OFFSET] = original[MAJOR_VERSION_OFFSET];
    return bytes;
  }

  private static Set<String> classesInPool(ClassReader reader) {
    Set<String> names = new TreeSet<>();
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        names.add(reader.readUTF8(offset, buffer));
      }
    }
    return names;
  }
}
