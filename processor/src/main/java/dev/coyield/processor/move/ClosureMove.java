package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Gives the local and anonymous classes of a coroutine the place and the names of javac's deleted
 * originals. A debugger looks for them there.
 *
 * <pre>{@code
 * class Guard_Coroutines$PatrolMachine$1 {         class Guard$1 {
 *   PatrolMachine this$0;                            PatrolMachine $machine;
 *   String val$playerCopy;                     →     Guard this$0;
 *   Guard val$selfCopy;                              String val$player;
 * }                                                }
 * }</pre>
 */
final class ClosureMove {
  private static final String CAPTURED = "val$";

  private final Coroutine coroutine;
  private final ClassSet classes;
  private final ClassNode owner;
  private final ClassNode machine;
  private final Variables variables;

  ClosureMove(
      Coroutine coroutine,
      ClassSet classes,
      ClassNode owner,
      ClassNode machine,
      Variables variables) {
    this.coroutine = coroutine;
    this.classes = classes;
    this.owner = owner;
    this.machine = machine;
    this.variables = variables;
  }

  /** Takes the methods that have moved into the owner, which may create these classes. */
  void move(List<MethodNode> moved) {
    List<ClassNode> originals = coroutine.original().classes();
    List<String> vacated = new ArrayList<>(originals.stream().map(each -> each.name).toList());
    vacated.sort(Comparator.comparing(name -> numberOf(name, owner)));
    List<ClassNode> closures = new ArrayList<>();
    for (ClassNode declared : declaredInResume()) {
      String name = newName(declared, vacated);
      declared.outerClass = owner.name;
      declared.outerMethod = originals.isEmpty() ? null : originals.get(0).outerMethod;
      declared.outerMethodDesc = originals.isEmpty() ? null : originals.get(0).outerMethodDesc;
      for (ClassNode closure : classes.withNested(declared)) {
        classes.rename(closure.name, name + closure.name.substring(declared.name.length()));
        closures.add(closure);
      }
    }
    List<MethodNode> users = new ArrayList<>(moved);
    users.addAll(machine.methods);
    closures.forEach(closure -> users.addAll(closure.methods));
    Map<String, String> fieldNames = new HashMap<>();
    for (ClassNode closure : closures) {
      closure.sourceFile = owner.sourceFile;
      for (MethodNode method : closure.methods) {
        UserLines.assignInClosure(method, coroutine.map());
        if (method.name.equals("<init>")) {
          sortCaptures(closure, method, users);
        }
      }
      renameFields(closure, fieldNames);
    }
    for (MethodNode user : users) {
      for (AbstractInsnNode instruction : user.instructions) {
        if (instruction instanceof FieldInsnNode use) {
          use.name = fieldNames.getOrDefault(use.owner + '.' + use.name, use.name);
        }
      }
    }
  }

  private List<ClassNode> declaredInResume() {
    return classes.withNested(machine).stream()
        .filter(type -> machine.name.equals(type.outerClass) && "resume".equals(type.outerMethod))
        .sorted(Comparator.comparing(type -> numberOf(type.name, machine)))
        .toList();
  }

  /** javac names such a class {@code Outer$2Simple}, where an anonymous one has no simple name. */
  private static int numberOf(String name, ClassNode outer) {
    String simple = simpleName(name, outer);
    return Integer.parseInt(name, outer.name.length() + 1, name.length() - simple.length(), 10);
  }

  private static String simpleName(String name, ClassNode outer) {
    return name.substring(outer.name.length() + 1).replaceFirst("^[0-9]+", "");
  }

  private String newName(ClassNode declared, List<String> vacated) {
    String simple = simpleName(declared.name, machine);
    for (String name : vacated) {
      if (simpleName(name, owner).equals(simple)) {
        vacated.remove(name);
        return name;
      }
    }
    // Lowering has repeated a class, or javac has left the original out as dead code.
    int number = 1;
    while (classes.wasEverUsed(owner.name + "$" + number + simple)) {
      number++;
    }
    return owner.name + "$" + number + simple;
  }

  private void renameFields(ClassNode closure, Map<String, String> newNames) {
    for (FieldNode field : closure.fields) {
      if (isSynthetic(field) && field.desc.equals("L" + machine.name + ";")) {
        rename(closure, field, Variables.MACHINE, newNames);
      }
    }
    for (FieldNode field : closure.fields) {
      if (isSynthetic(field) && field.name.startsWith(CAPTURED)) {
        String name = capturedName(field.name);
        rename(closure, field, name.equals(SourceMap.THIS) ? "this$0" : CAPTURED + name, newNames);
      }
    }
    // The JVM refuses a hot swap that changes the order of fields, which follows their first use.
    List<FieldNode> synthetic = closure.fields.stream().filter(ClosureMove::isSynthetic).toList();
    closure.fields.removeAll(synthetic);
    synthetic.stream().sorted(Comparator.comparing(each -> each.name)).forEach(closure.fields::add);
  }

  private static boolean isSynthetic(FieldNode field) {
    return Members.has(field.access, Opcodes.ACC_SYNTHETIC);
  }

  private String capturedName(String field) {
    return variables.userName(field.substring(CAPTURED.length()));
  }

  /** A second copy of one variable keeps its generated name. */
  private static void rename(
      ClassNode closure, FieldNode field, String name, Map<String, String> newNames) {
    if (Members.findField(closure, name) == null) {
      newNames.put(closure.name + '.' + field.name, name);
      field.name = name;
    }
  }

  private void sortCaptures(ClassNode closure, MethodNode constructor, List<MethodNode> users) {
    List<Type> before = Rearrangement.parametersOf(closure.name, constructor);
    List<String> names = capturedLast(constructor, before);
    Rearrangement order = CaptureOrder.of(before, before.size() - names.size(), names);
    List<Type> after = order.after();
    String descriptor =
        Type.getMethodDescriptor(
            Type.VOID_TYPE, after.subList(1, after.size()).toArray(Type[]::new));
    if (Members.findMethod(closure, "<init>", descriptor) != null
        && !descriptor.equals(constructor.desc)) {
      return;
    }
    for (MethodNode user : users) {
      for (AbstractInsnNode instruction : user.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call
            && call.owner.equals(closure.name)
            && call.name.equals("<init>")
            && call.desc.equals(constructor.desc)) {
          order.applyToArguments(user, call, before.size());
          call.desc = descriptor;
        }
      }
    }
    order.applyToCode(constructor);
    if (constructor.parameters != null) {
      constructor.parameters = order.applyToParameters(constructor.parameters);
    }
    for (ClassNode inside : classes.withNested(closure)) {
      if (closure.name.equals(inside.outerClass)
          && constructor.name.equals(inside.outerMethod)
          && constructor.desc.equals(inside.outerMethodDesc)) {
        inside.outerMethodDesc = descriptor;
      }
    }
    constructor.desc = descriptor;
  }

  /** The user's names for the parameters at the end that a constructor stores as captured. */
  private List<String> capturedLast(MethodNode constructor, List<Type> parameters) {
    Map<Integer, String> bySlot = new HashMap<>();
    for (AbstractInsnNode instruction : constructor.instructions) {
      if (instruction instanceof FieldInsnNode store
          && store.getOpcode() == Opcodes.PUTFIELD
          && store.name.startsWith(CAPTURED)
          && store.getPrevious() instanceof VarInsnNode load) {
        bySlot.putIfAbsent(load.var, capturedName(store.name));
      }
    }
    List<String> names = new ArrayList<>();
    for (int i = parameters.size() - 1; i > 0; i--) {
      String name = bySlot.get(Rearrangement.slotOf(parameters, i));
      if (name == null) {
        break;
      }
      names.add(name);
    }
    Collections.reverse(names);
    return names;
  }
}
