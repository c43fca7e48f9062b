package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.tree.LinkPlan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the values that javac passes to a block's lambda into the arguments of its factory. Nothing
 * is paired by order or by type: javac has named each value, and each has to be accounted for.
 *
 * <pre>{@code
 * invokedynamic (this, second, val$first)   →   buyBlock(this, this.this$0, first, second)
 * }</pre>
 *
 * <p>What the compiled lambda cannot reach is used only by dead code, and gets zero or null.
 */
final class CapturePairing {
  private static final String FROM_OUTSIDE = "val$";

  private final ClassSet classes;
  private final String machine;
  private final CompiledFacts.Lambda lambda;
  private final List<Type> passed;
  private final Spilled values;
  private final Set<Integer> paired = new HashSet<>();

  CapturePairing(
      ClassSet classes,
      String machine,
      CompiledFacts.Lambda lambda,
      MethodNode maker,
      InvokeDynamicInsnNode site) {
    this.classes = classes;
    this.machine = machine;
    this.lambda = lambda;
    this.passed = List.of(Type.getArgumentTypes(site.desc));
    this.values = new Spilled(maker, passed);
    if (passed.size() != lambda.captures().size()) {
      throw doubt("javac passes " + passed.size() + " values for " + lambda.captures());
    }
  }

  /** Where the compiled lambda has a table of variables, it has to agree with javac's names. */
  void checkAgainst(MethodNode compiled) {
    for (LocalVariableNode variable : compiled.localVariables) {
      for (int i = 0; i < passed.size(); i++) {
        String name = lambda.captures().get(i);
        if (variable.index == Rearrangement.slotOf(passed, i)
            && !isInstance(i)
            && !plain(variable.name).equals(plain(name))) {
          throw doubt("the lambda knows " + name + " as " + variable.name);
        }
      }
    }
  }

  /** Returns the code that takes javac's values from the stack, and leaves the factory's there. */
  InsnList arguments(List<LinkPlan.Capture> captures, List<Type> wanted) {
    for (int i = 0; i < captures.size(); i++) {
      LinkPlan.Capture capture = captures.get(i);
      Type loaded =
          capture.isInstance() ? loadInstance(capture.name()) : loadVariable(capture.name());
      if (loaded == null) {
        values.loadDefault(wanted.get(i));
      } else if (!values.convert(loaded, wanted.get(i))) {
        throw doubt(capture.name() + " has the type " + loaded.getClassName());
      }
    }
    for (int i = 0; i < passed.size(); i++) {
      if (!paired.contains(i) && !isInstance(i)) {
        throw doubt("javac also captures " + plain(lambda.captures().get(i)));
      }
    }
    return values.code();
  }

  private @Nullable Type loadVariable(String name) {
    for (String spelling : List.of(name, FROM_OUTSIDE + name)) {
      int index = lambda.captures().indexOf(spelling);
      if (index >= 0 && paired.add(index)) {
        values.load(index);
        return passed.get(index);
      }
    }
    if (lambda.constants().contains(name)) {
      throw doubt("javac takes " + name + " for a constant");
    }
    return loadThroughInstances(field -> field.name.equals(FROM_OUTSIDE + name));
  }

  private @Nullable Type loadInstance(String className) {
    Type wanted = Type.getObjectType(className);
    for (int i = 0; i < passed.size(); i++) {
      if (isInstance(i) && passed.get(i).equals(wanted)) {
        values.load(i);
        return wanted;
      }
    }
    return loadThroughInstances(
        field -> isOuterInstance(field) && field.desc.equals(wanted.getDescriptor()));
  }

  /** Follows the enclosing instances of what javac passes, up to the first with such a field. */
  private @Nullable Type loadThroughInstances(Predicate<FieldNode> isWanted) {
    for (int i = 0; i < passed.size(); i++) {
      InsnList path = new InsnList();
      ClassNode holder = isInstance(i) ? classes.find(passed.get(i).getInternalName()) : null;
      while (holder != null) {
        FieldNode found = syntheticField(holder, isWanted);
        FieldNode next =
            found != null ? found : syntheticField(holder, CapturePairing::isOuterInstance);
        if (next == null) {
          break;
        }
        path.add(new FieldInsnNode(Opcodes.GETFIELD, holder.name, next.name, next.desc));
        if (found != null) {
          values.load(i);
          values.code().add(path);
          return Type.getType(found.desc);
        }
        holder = classes.find(Type.getType(next.desc).getInternalName());
      }
    }
    return null;
  }

  private static @Nullable FieldNode syntheticField(ClassNode type, Predicate<FieldNode> test) {
    return type.fields.stream()
        .filter(field -> Members.has(field.access, Opcodes.ACC_SYNTHETIC))
        .filter(test)
        .findFirst()
        .orElse(null);
  }

  private static boolean isOuterInstance(FieldNode field) {
    return plain(field.name).startsWith("this$");
  }

  private boolean isInstance(int index) {
    String name = plain(lambda.captures().get(index));
    return name.equals("this") || name.startsWith("this$");
  }

  private static String plain(String name) {
    return name.startsWith(FROM_OUTSIDE) ? name.substring(FROM_OUTSIDE.length()) : name;
  }

  private Unlinkable doubt(String reason) {
    return new Unlinkable(
        machine,
        "The captures of this block cannot be paired with certainty, because "
            + reason
            + ". Make it a @Coroutine method that takes them as parameters, and please report this.");
  }
}
