package dev.coyield.processor.move;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.tree.SourceMap;
import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Moves the bodies of the user's lambdas into the owner, in the form that javac gives them there.
 *
 * <pre>{@code
 * // in PatrolMachine
 * static void lambda$resume$0(String playerCopy, Guard selfCopy, int bonusCopy)
 *   →
 * // in Guard
 * void lambda$patrol$0(int bonus, String player)
 * }</pre>
 *
 * <p>A serialisable lambda is made again by the class that made it, from its method's name. So the
 * machine goes on making it, and keeps a method of that name which calls the moved one.
 */
final class LambdaMove {
  private final Coroutine coroutine;
  private final ClassNode owner;
  private final ClassNode machine;
  private final Variables variables;

  /** A lambda's body as it is in the owner, and how its parameters were rearranged. */
  private record Body(MethodNode method, Rearrangement parameters) {}

  private final Map<Handle, Body> bodies = new HashMap<>();

  LambdaMove(Coroutine coroutine, ClassNode owner, ClassNode machine, Variables variables) {
    this.coroutine = coroutine;
    this.owner = owner;
    this.machine = machine;
    this.variables = variables;
  }

  /** Redirects the step and the machine to the moved bodies, and returns those. */
  List<MethodNode> move(MethodNode step) {
    List<MethodNode> staying = new ArrayList<>(machine.methods);
    List<MethodNode> lambdas =
        staying.stream()
            .filter(method -> Members.isLambda(method) && isUsers(method))
            .sorted(Comparator.comparing(LambdaMove::numberOf).thenComparing(each -> each.name))
            .toList();
    staying.removeAll(lambdas);
    machine.methods.removeAll(lambdas);
    List<MethodNode> makers = new ArrayList<>(staying);
    makers.add(step);
    makers.addAll(lambdas);

    Map<String, Integer> captured = new HashMap<>();
    makers.forEach(maker -> countCaptures(maker, captured));
    Set<String> names = new HashSet<>();
    owner.methods.forEach(method -> names.add(method.name));
    names.add(step.name);
    int number = 0;
    for (MethodNode lambda : lambdas) {
      String prefix = coroutine.original().lambdaPrefix();
      while (names.contains(prefix + number)) {
        number++;
      }
      adopt(lambda, prefix + number++, captured.getOrDefault(lambda.name + lambda.desc, 0));
    }
    for (MethodNode maker : makers) {
      for (AbstractInsnNode instruction : maker.instructions.toArray()) {
        if (Members.implementationOf(instruction) != null) {
          redirect(maker, (InvokeDynamicInsnNode) instruction, staying.contains(maker));
        }
      }
    }
    return new ArrayList<>(lambdas);
  }

  /** Without line numbers nothing tells, and it does no harm to move a generated lambda too. */
  private boolean isUsers(MethodNode lambda) {
    boolean hasLines = false;
    for (AbstractInsnNode node : lambda.instructions) {
      if (node instanceof LineNumberNode number) {
        hasLines = true;
        if (coroutine.map().lines().containsKey(number.line)) {
          return true;
        }
      }
    }
    return !hasLines || lambda.name.startsWith("lambda$resume$");
  }

  /** IntelliJ tells the lambdas of one line apart by the order of these numbers. */
  private static int numberOf(MethodNode lambda) {
    return Integer.parseInt(lambda.name.substring(lambda.name.lastIndexOf('$') + 1));
  }

  private void countCaptures(MethodNode maker, Map<String, Integer> captured) {
    for (AbstractInsnNode instruction : maker.instructions) {
      Handle lambda = Members.implementationOf(instruction);
      if (lambda != null && lambda.getOwner().equals(machine.name)) {
        captured.put(
            lambda.getName() + lambda.getDesc(),
            Type.getArgumentCount(((InvokeDynamicInsnNode) instruction).desc));
      }
    }
  }

  private void adopt(MethodNode lambda, String newName, int captured) {
    Handle old = Members.handle(machine, lambda);
    List<Type> before = Rearrangement.parametersOf(machine.name, lambda);
    for (LocalVariableNode local : lambda.localVariables) {
      boolean isMachine = local.index == 0 && !Members.isStatic(lambda);
      local.name = isMachine ? Variables.MACHINE : variables.userName(local.name);
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < captured; i++) {
      names.add(nameOf(lambda, Rearrangement.slotOf(before, i)));
    }
    Rearrangement parameters = CaptureOrder.of(before, 0, names);
    parameters.applyToCode(lambda);
    lambda.localVariables.removeIf(local -> variables.isMachinery(local.name));
    UserLines.assignInClosure(lambda, coroutine.map());

    int receivers = names.contains(SourceMap.THIS) ? 1 : 0;
    List<Type> after = parameters.after();
    lambda.name = newName;
    lambda.desc = descriptor(lambda.desc, after.subList(receivers, after.size()));
    lambda.access =
        (lambda.access & ~Opcodes.ACC_STATIC) | (receivers == 0 ? Opcodes.ACC_STATIC : 0);
    lambda.parameters = null;
    bodies.put(keyOf(old), new Body(lambda, parameters));
  }

  /** It is empty without {@code -g}, and then the captured variables keep their order. */
  private static String nameOf(MethodNode method, int slot) {
    return method.localVariables.stream()
        .filter(local -> local.index == slot)
        .map(local -> local.name)
        .findFirst()
        .orElse("");
  }

  /** Older compilers call a private lambda by {@code invokespecial}, so the kind is left out. */
  private static Handle keyOf(Handle method) {
    return Members.handle(method.getOwner(), false, true, method.getName(), method.getDesc());
  }

  private static String descriptor(String withResult, List<Type> parameters) {
    return Type.getMethodDescriptor(
        Type.getReturnType(withResult), parameters.toArray(Type[]::new));
  }

  private void redirect(MethodNode maker, InvokeDynamicInsnNode site, boolean isInMachine) {
    Handle target = requireNonNull(Members.implementationOf(site));
    Body body = bodies.get(keyOf(target));
    if (isSerialisable(site)) {
      if (body != null) {
        keepName(target, body);
      }
      if (!isInMachine) {
        makeInMachine(maker, site);
      }
    } else if (body != null) {
      List<Type> after = body.parameters.after();
      // Without -g, javac gives `x -> f(x)` and `() -> f(x)` one body, so each site counts its own.
      int captured = Type.getArgumentCount(site.desc);
      int declared = body.parameters.before().size() - captured;
      body.parameters.applyToArguments(maker, site, captured);
      site.desc = descriptor(site.desc, after.subList(0, after.size() - declared));
      site.bsmArgs = site.bsmArgs.clone();
      site.bsmArgs[1] = Members.handle(owner, body.method);
    }
  }

  private static boolean isSerialisable(InvokeDynamicInsnNode site) {
    return site.bsm.getName().equals("altMetafactory")
        && Members.has((Integer) site.bsmArgs[3], LambdaMetafactory.FLAG_SERIALIZABLE);
  }

  private void keepName(Handle old, Body body) {
    if (Members.findMethod(machine, old.getName(), old.getDesc()) != null) {
      return;
    }
    int access =
        old.getTag() == Opcodes.H_INVOKESTATIC
            ? Members.PRIVATE_STATIC_SYNTHETIC
            : Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;
    MethodNode forwarder = new MethodNode(access, old.getName(), old.getDesc(), null, null);
    List<Type> before = body.parameters.before();
    forwarder.maxLocals = Instructions.loadParameters(forwarder, before);
    forwarder.instructions.add(Instructions.call(Members.handle(owner, body.method)));
    body.parameters.applyToArguments(forwarder, forwarder.instructions.getLast(), before.size());
    forwarder.visitInsn(Type.getReturnType(old.getDesc()).getOpcode(Opcodes.IRETURN));
    machine.methods.add(forwarder);
  }

  private void makeInMachine(MethodNode maker, InvokeDynamicInsnNode site) {
    String name = "makeLambda$" + machine.methods.size();
    MethodNode factory =
        new MethodNode(Members.PRIVATE_STATIC_SYNTHETIC, name, site.desc, null, null);
    Instructions.loadParameters(factory, List.of(Type.getArgumentTypes(site.desc)));
    factory.instructions.add(site.clone(Map.of()));
    factory.visitInsn(Opcodes.ARETURN);
    machine.methods.add(factory);
    maker.instructions.set(site, Instructions.call(Members.handle(machine, factory)));
  }
}
