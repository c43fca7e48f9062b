package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.tree.LinkPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has javac's code call a block's factory where it made the lambda.
 *
 * <pre>{@code
 * ui.launch(invokedynamic lambda$buy$0(this, cost))   →   ui.start(Shop_Coroutines.buyBlock(this, cost))
 * }</pre>
 *
 * <p>A block is known by its lambda's method. It has several sites if it stands in an initialiser
 * or a {@code finally}, and none if it is dead code.
 */
final class BlockSites {
  private final ClassSet classes;
  private final CompiledFacts facts;

  /** The calls of each class as javac wrote them. */
  private final Map<String, List<BlockCall>> calls = new HashMap<>();

  private final Set<BlockCall> linked = new HashSet<>();

  BlockSites(ClassSet classes, CompiledFacts facts) {
    this.classes = classes;
    this.facts = facts;
  }

  /** Call it before anything else changes the user's classes. */
  void link(List<LinkPlan> plans) {
    // A block that shares the method of a look-alike takes its sites first.
    for (boolean hasOwnMethod : List.of(false, true)) {
      for (LinkPlan plan : plans) {
        for (LinkPlan.Entry entry : plan.entries()) {
          LinkPlan.Block block = entry.block();
          CompiledFacts.Lambda lambda =
              block == null || block.isNested() ? null : facts.lambdas().get(block.position());
          if (block != null && lambda != null && hasOwnMethod == (lambda.method() != null)) {
            for (BlockCall call : sitesOf(entry, block, lambda)) {
              link(call, plan, entry, block, lambda);
            }
          }
        }
      }
    }
  }

  private List<BlockCall> sitesOf(
      LinkPlan.Entry entry, LinkPlan.Block block, CompiledFacts.Lambda lambda) {
    List<BlockCall> all =
        calls.computeIfAbsent(block.host(), host -> BlockCall.allIn(classes.edit(host), facts));
    if (lambda.method() != null) {
      return all.stream()
          .filter(call -> !linked.contains(call) && lambda.method().equals(call.lambda()))
          .toList();
    }
    CompiledFacts.Turn turn = lambda.turn();
    List<BlockCall> neighbours =
        all.stream()
            .filter(call -> turn != null && call.maker().name.equals(turn.method()))
            .toList();
    if (turn == null || !(turn.isAlone() || neighbours.size() == turn.count())) {
      throw new Unlinkable(
          entry.machine().internalName(),
          "javac has merged this block with another that looks alike, as it does under -g:none, and"
              + " the two cannot be told apart. Compile with -g:lines, or move the block to a method of its own.");
    }
    return turn.isAlone() ? neighbours : turn.indices().stream().map(neighbours::get).toList();
  }

  private void link(
      BlockCall call,
      LinkPlan plan,
      LinkPlan.Entry entry,
      LinkPlan.Block block,
      CompiledFacts.Lambda lambda) {
    String machine = entry.machine().internalName();
    InvokeDynamicInsnNode site = call.site();
    if (site == null || !linked.add(call)) {
      throw new Unlinkable(
          machine,
          "This block cannot be found in javac's code. Make it a @Coroutine method, and please report this.");
    }
    ClassNode generated = classes.edit(plan.generated().internalName());
    MethodNode factory =
        generated.methods.stream()
            .filter(each -> each.name.equals(entry.factory()))
            .findFirst()
            .orElseThrow();
    String realDescriptor =
        new SimpleRemapper(Opcodes.ASM9, plan.realTypes()).mapMethodDesc(factory.desc);

    CapturePairing pairing = new CapturePairing(classes, machine, lambda, call.maker(), site);
    if (lambda.method() != null) {
      Handle method = requireNonNull(Members.implementationOf(site));
      pairing.checkAgainst(
          Members.method(classes.edit(block.host()), method.getName(), method.getDesc()));
    }
    InsnList code =
        pairing.arguments(block.captures(), List.of(Type.getArgumentTypes(realDescriptor)));
    code.add(Instructions.call(Members.handle(generated, factory)));
    call.maker().instructions.insert(site, code);
    call.maker().instructions.remove(site);
    call.makeRoutineBy(new InsnList());
  }
}
