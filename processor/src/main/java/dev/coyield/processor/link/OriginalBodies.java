package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.move.Coroutine;
import dev.coyield.processor.move.Original;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces the code that javac compiled from each coroutine as it was written, and deletes the
 * classes, lambdas and accessors that javac made for that code or for a block.
 *
 * <pre>{@code
 * Routine<Void> patrol(int laps) { ... }   →   Routine<Void> patrol(int laps) {
 * lambda$patrol$0, Guard$1                       return Guard_Coroutines.patrol(this, laps);
 *                                              }
 * }</pre>
 */
final class OriginalBodies {
  private final ClassSet classes;
  private final List<ClassNode> deadClasses = new ArrayList<>();

  private final CompiledFacts facts;

  OriginalBodies(ClassSet classes, CompiledFacts facts) {
    this.classes = classes;
    this.facts = facts;
  }

  /** Returns the machines of a plan, each with what its original was like. */
  List<Coroutine> replaceAll(LinkPlan plan, List<SourceMap> maps) {
    List<Coroutine> coroutines = new ArrayList<>();
    for (int i = 0; i < maps.size(); i++) {
      LinkPlan.Entry entry = plan.entries().get(i);
      LinkPlan.Block block = entry.block();
      SourceMap map = maps.get(i);
      if (block == null) {
        coroutines.add(new Coroutine(plan, entry, map, replace(plan, entry, map.firstLine())));
      } else if (classes.find(block.host()) != null) { // javac may drop a class as dead code.
        Original original = lambdaOf(entry, block, i);
        BlockOrigins.point(entry, original, classes);
        coroutines.add(
            new Coroutine(plan, entry, original.isStatic() ? map.withoutThis() : map, original));
      }
    }
    return coroutines;
  }

  private Original lambdaOf(LinkPlan.Entry entry, LinkPlan.Block block, int index) {
    ClassNode host = classes.edit(block.host());
    CompiledFacts.Lambda lambda = facts.lambdas().get(block.position());
    MethodNode method =
        host.methods.stream()
            .filter(each -> lambda != null && each.name.equals(lambda.method()))
            .findFirst()
            .orElse(null);
    boolean hasThis =
        lambda != null
            && lambda.captures().contains("this")
            && block.captures().contains(new LinkPlan.Capture(host.name, true));
    List<ClassNode> declared =
        block.classes().stream().map(classes::find).filter(Objects::nonNull).toList();
    return new Original(
        host.name,
        method == null ? "lambda$" + entry.name() + "$" + index : method.name,
        !hasThis,
        method == null ? List.of() : linesOf(method),
        bury(declared));
  }

  private static List<Integer> linesOf(MethodNode method) {
    List<Integer> lines = new ArrayList<>();
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode number) {
        lines.add(number.line);
      }
    }
    return lines;
  }

  private List<ClassNode> bury(List<ClassNode> declared) {
    declared.forEach(each -> deadClasses.addAll(classes.withNested(each)));
    return declared;
  }

  /** Keeps the method's annotations and parameter names, and returns what its code was like. */
  private Original replace(LinkPlan plan, LinkPlan.Entry entry, int line) {
    ClassNode owner = classes.edit(plan.owner().internalName());
    MethodNode method = Members.method(owner, entry.name(), entry.descriptor());
    List<Integer> lines = linesOf(method);
    List<ClassNode> declared = new ArrayList<>();
    for (ClassNode each : classes.all()) {
      if (owner.name.equals(each.outerClass)
          && method.name.equals(each.outerMethod)
          && method.desc.equals(each.outerMethodDesc)
          && !belongsElsewhere(each.name, plan)) {
        declared.add(each);
      }
    }
    callFactory(owner, method, plan, entry, lines.isEmpty() ? 0 : line);
    return new Original(owner.name, method.name, Members.isStatic(method), lines, bury(declared));
  }

  /** Whether a class in a coroutine stays, or is that of a block in it. */
  private static boolean belongsElsewhere(String className, LinkPlan plan) {
    LinkPlan.LocalClass local = plan.localClasses().get(className);
    return local != null
        && (local.stays()
            || plan.entries().stream()
                .map(LinkPlan.Entry::block)
                .anyMatch(block -> block != null && block.classes().contains(className)));
  }

  private static void callFactory(
      ClassNode owner, MethodNode method, LinkPlan plan, LinkPlan.Entry entry, int line) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    method.instructions.clear();
    method.tryCatchBlocks.clear();
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
    method.instructions.add(start);
    if (line > 0) {
      method.instructions.add(new LineNumberNode(line, start));
    }
    List<Type> parameters = Rearrangement.parametersOf(owner.name, method);
    int slots = Instructions.loadParameters(method, parameters);
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        plan.generated().internalName(),
        entry.factory(),
        Type.getMethodDescriptor(Type.getReturnType(method.desc), parameters.toArray(Type[]::new)),
        false);
    method.visitInsn(Opcodes.ARETURN);
    method.instructions.add(end);
    method.localVariables.removeIf(variable -> variable.index >= slots);
    for (LocalVariableNode parameter : method.localVariables) {
      parameter.start = start;
      parameter.end = end;
    }
  }

  /** Call it once every body has been replaced. */
  void deleteLeftovers() {
    classes.remove(deadClasses);
    UnusedMethods.delete(classes, deadClasses);
  }
}
