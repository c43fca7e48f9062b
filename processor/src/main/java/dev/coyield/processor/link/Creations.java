package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.tree.LinkPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the creation of a local class's shadow into that of the real class. The shadow takes all
 * that the class could capture first, and the real constructor takes what it does capture last.
 *
 * <pre>{@code
 * new View.Purse(self, currency, tax, 3)   →   new Shop$1Purse(self, 3, tax, currency)
 * }</pre>
 */
final class Creations {
  private static final String CAPTURED = "val$";

  private final ClassSet classes;
  private final LinkPlan plan;
  private final CompiledFacts facts;
  private final Remapper realTypes;

  Creations(ClassSet classes, LinkPlan plan, CompiledFacts facts) {
    this.classes = classes;
    this.plan = plan;
    this.facts = facts;
    this.realTypes = new SimpleRemapper(Opcodes.ASM9, plan.realTypes());
  }

  /** Call it once the shadows' classes are gone. */
  void resolve() {
    if (plan.creations().isEmpty()) {
      return;
    }
    for (ClassNode type : classes.withNested(classes.edit(plan.generated().internalName()))) {
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction instanceof MethodInsnNode call
              && call.name.equals("<init>")
              && plan.creations().containsKey(call.owner)) {
            resolve(call, method, type);
          }
        }
      }
    }
  }

  private void resolve(MethodInsnNode call, MethodNode caller, ClassNode in) {
    LinkPlan.Creation creation = requireNonNull(plan.creations().get(call.owner));
    String name = realTypes.mapType(call.owner);
    if (classes.find(name) == null) {
      throw refusal(
          in,
          name,
          ", which javac has left out because a constant condition means that it is never reached. Make it a member class.");
    }
    List<Type> given = List.of(Type.getArgumentTypes(realTypes.mapMethodDesc(call.desc)));
    int firstCapture = creation.isInnerMember() ? 1 : 0;
    int firstDeclared = firstCapture + creation.captures().size();

    List<String> parameters = facts.constructors().getOrDefault(name, List.of());
    List<Integer> order = new ArrayList<>();
    if (!parameters.isEmpty() && parameters.get(0).startsWith("this$")) {
      boolean isGiven =
          creation.isInnerMember()
              || (!creation.captures().isEmpty() && creation.captures().get(0).isInstance());
      order.add(isGiven ? 0 : -1);
    }
    int prefix = order.size();
    IntStream.range(firstDeclared, given.size()).forEach(order::add);
    for (String parameter : parameters) {
      if (parameter.startsWith(CAPTURED)) {
        int index = indexOf(parameter.substring(CAPTURED.length()), creation.captures());
        order.add(index < 0 ? -1 : firstCapture + index);
      }
    }
    MethodNode real =
        constructor(name, order.size(), prefix, given.subList(firstDeclared, given.size()));
    if (real == null || order.contains(-1)) {
      throw doubt(in, name);
    }
    Spilled values = new Spilled(caller, given);
    Type[] wanted = Type.getArgumentTypes(real.desc);
    for (int i = 0; i < wanted.length; i++) {
      values.load(order.get(i));
      if (!values.convert(given.get(order.get(i)), wanted[i])) {
        throw doubt(in, name);
      }
    }
    caller.instructions.insertBefore(call, values.code());
    call.desc = real.desc;
  }

  /**
   * Returns -1 unless exactly one variable fits. Inside a lambda, javac may capture a variable
   * twice, and numbers the second: {@code tax} and {@code tax$1}.
   */
  private static int indexOf(String name, List<LinkPlan.Capture> captures) {
    List<String> spellings = List.of(name, name.replaceFirst("\\$\\d+$", ""));
    int[] fitting =
        IntStream.range(0, captures.size())
            .filter(
                i -> !captures.get(i).isInstance() && spellings.contains(captures.get(i).name()))
            .toArray();
    return fitting.length == 1 ? fitting[0] : -1;
  }

  private @Nullable MethodNode constructor(
      String className, int count, int prefix, List<Type> declared) {
    ClassNode type = classes.find(className);
    for (MethodNode method : type == null ? List.<MethodNode>of() : type.methods) {
      List<Type> parameters = List.of(Type.getArgumentTypes(method.desc));
      if (method.name.equals("<init>")
          && parameters.size() == count
          && parameters.subList(prefix, prefix + declared.size()).equals(declared)) {
        return method;
      }
    }
    return null;
  }

  private Unlinkable doubt(ClassNode creator, String className) {
    return refusal(
        creator,
        className,
        ", whose captures cannot be paired with certainty. Make it a member class.");
  }

  private Unlinkable refusal(ClassNode creator, String className, String reason) {
    String machine =
        plan.entries().stream()
            .map(entry -> entry.machine().internalName())
            .filter(each -> (creator.name + "$").startsWith(each + "$"))
            .findFirst()
            .orElse(plan.entries().get(0).machine().internalName());
    return new Unlinkable(
        machine, "This code creates the local class " + className.replace('/', '.') + reason);
  }
}
