package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.bytecode.Rearrangement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Moves a machine's {@code resume} into the owner, where it is called the <i>step</i>. A debugger
 * sets a breakpoint only in the class that the source has at that line.
 *
 * <pre>{@code
 * class Guard {                                class Guard {
 *   Routine<Void> patrol() { ... }               Routine<Void> patrol() { ... }
 * }                                              private int patrol(PatrolMachine m, int at) { code }
 *                                          →   }
 * class PatrolMachine {                        class PatrolMachine {
 *   int resume(int at) { code }                  int resume(int at) { return self.patrol(this, at); }
 * }                                            }
 * }</pre>
 *
 * <p>The step is private, so that it changes no {@code serialVersionUID} and no proxy sees it. It
 * is not synthetic, because JaCoCo and IntelliJ's stepping skip such methods. That of a block is
 * synthetic and has its lambda's name, by which those tools know a lambda.
 */
public final class Mover {
  private Mover() {}

  /**
   * Moves one coroutine, and returns its step.
   *
   * @throws Unmovable if it cannot. The classes are then half changed, and of no further use
   */
  public static MethodNode move(Coroutine coroutine, ClassSet classes) {
    ClassNode owner = classes.edit(coroutine.original().owner());
    ClassNode machine = classes.edit(coroutine.machine());
    Variables variables = new Variables(coroutine, machine);
    MethodNode step = Members.method(machine, "resume", "(I)I");
    machine.methods.remove(step);

    Landings landings = GuardFolding.fold(step, coroutine);
    if (!coroutine.entry().kind().waits()) {
      LoopEntries.join(step, landings);
    }
    String shape = HotSwapShape.of(step, machine, variables, landings);
    List<FieldPromotion.Local> locals = FieldPromotion.promote(step, machine, variables, coroutine);
    StepVariables.name(step, locals, UserLines.assign(step, landings, coroutine), variables);

    DebuggerEdits.keep(step, machine, locals, variables);
    step.name = coroutine.original().name();
    step.desc = "(L" + machine.name + ";I)I";
    step.access = Opcodes.ACC_PRIVATE | (variables.self() == null ? Opcodes.ACC_STATIC : 0);
    step.access |= coroutine.original().isLambda() ? Opcodes.ACC_SYNTHETIC : 0;
    step.exceptions.clear();
    step.parameters = null;
    List<MethodNode> moved = new LambdaMove(coroutine, owner, machine, variables).move(step);
    moved.add(0, step);
    AssertionSwitch.useOwners(moved, owner, machine);
    owner.methods.addAll(moved);

    new ClosureMove(coroutine, classes, owner, machine, variables).move(moved);

    MethodNode resume = forwarder(owner, machine, step, variables.self());
    machine.methods.add(resume);
    HotSwapShape.apply(machine, shape);
    HotSwapCheck.add(resume, machine, coroutine.map());
    return step;
  }

  /** It has no line numbers, by which the runtime knows to leave its frame out of stack traces. */
  private static MethodNode forwarder(
      ClassNode owner, ClassNode machine, MethodNode step, @Nullable FieldNode self) {
    MethodNode resume =
        new MethodNode(Opcodes.ACC_PROTECTED | Opcodes.ACC_SYNTHETIC, "resume", "(I)I", null, null);
    if (self != null) {
      resume.visitVarInsn(Opcodes.ALOAD, 0);
      resume.visitFieldInsn(Opcodes.GETFIELD, machine.name, self.name, self.desc);
    }
    Instructions.loadParameters(resume, Rearrangement.parametersOf(machine.name, resume));
    resume.instructions.add(Instructions.call(Members.handle(owner, step)));
    resume.visitInsn(Opcodes.IRETURN);
    return resume;
  }
}
