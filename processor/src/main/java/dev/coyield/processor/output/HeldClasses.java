package dev.coyield.processor.output;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The classes of one source file with coroutines, and those generated for it. They are held back
 * from the output until all are compiled, so a build that stops early leaves the file out of date.
 */
public final class HeldClasses {
  private static final int MAJOR_VERSION_OFFSET = 7;

  private final ClassOutput output;
  private final Set<String> usersTopLevels;
  private final Map<String, byte[]> classes = new LinkedHashMap<>();

  /** Where each class was taken from. */
  private final Map<String, ClassOutput> outputs = new HashMap<>();

  private final Set<String> topLevels = new HashSet<>();
  private final Set<String> missing = new HashSet<>();

  /** Awaits the top-level classes of a file, whose own classes go to {@code output}. */
  public HeldClasses(ClassOutput output, Set<String> usersTopLevels) {
    this.output = output;
    this.usersTopLevels = Set.copyOf(usersTopLevels);
    usersTopLevels.forEach(this::await);
  }

  /** Awaits a top-level class, with all that are inside it. */
  public void await(String topLevel) {
    topLevels.add(topLevel);
    missing.add(topLevel);
  }

  /** Takes the class that javac has just written to {@code from}. */
  public void take(String name, ClassOutput from) throws IOException {
    byte[] bytes = from.take(name);
    if (classes.isEmpty()) {
      // It is now certain that this build writes here, and that the earlier set is broken up.
      for (String topLevel : usersTopLevels) {
        output.withdraw(topLevel);
      }
    }
    classes.put(name, bytes);
    outputs.put(name, from);
    missing.remove(name);
    if (topLevels.contains(name)) {
      awaitNestMembers(bytes);
    }
  }

  /** A top-level class lists all classes inside it, the local and the synthetic ones too. */
  private void awaitNestMembers(byte[] bytes) {
    // ASM refuses class files newer than itself, but nothing here depends on the version.
    byte[] readable = bytes.clone();
    readable[MAJOR_VERSION_OFFSET] = Opcodes.V17;
    ClassVisitor members =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public void visitNestMember(String member) {
            if (!classes.containsKey(member)) {
              missing.add(member);
            }
          }
        };
    new ClassReader(readable).accept(members, ClassReader.SKIP_CODE);
  }

  public boolean isComplete() {
    return missing.isEmpty();
  }

  public Map<String, byte[]> classes() {
    return classes;
  }

  /**
   * Puts the linked classes in the output. The user's top-level classes go last, and the one that
   * is named after the file last of all, because build tools judge the file by it.
   */
  public void release(Map<String, byte[]> linked, String namedAfterFile) throws IOException {
    List<String> names = new ArrayList<>(linked.keySet());
    names.sort(comparing(usersTopLevels::contains).thenComparing(namedAfterFile::equals));
    for (String name : names) {
      outputs.getOrDefault(name, output).put(name, requireNonNull(linked.get(name)));
    }
    classes.clear();
  }
}
