package dev.coyield.processor.link;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.inspect.ShownVariables;
import dev.coyield.processor.move.Coroutine;
import dev.coyield.processor.move.Mover;
import dev.coyield.processor.move.Remains;
import dev.coyield.processor.move.Unmovable;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Links the classes of one source file with those that were generated for it. It first resolves,
 * which gives a correct program, and then moves each machine's code into its owner.
 */
public final class Linker {
  /** HotSpot's HugeMethodLimit. */
  private static final int MAX_COMPILED_BYTES = 8000;

  private final ClassSet classes;
  private final Accessors accessors = new Accessors();
  private final List<Coroutine> moved = new ArrayList<>();
  private final List<Linked.Note> notes = new ArrayList<>();

  private Linker(Map<String, byte[]> compiled) {
    classes = new ClassSet(compiled);
  }

  /** Links one source file, and moves its code. */
  public static Linked link(LinkJob job, Map<String, byte[]> compiled) {
    return link(job, compiled, true);
  }

  /**
   * Links one source file.
   *
   * @param compiled its classes and those of its generated files, by their names in class files
   * @param moves false leaves the code in the generated classes
   */
  public static Linked link(LinkJob job, Map<String, byte[]> compiled, boolean moves) {
    Map<String, String> obstacles = new HashMap<>();
    while (true) {
      try {
        Linker linker = new Linker(compiled);
        for (List<Coroutine> ofOneOwner : linker.resolve(job)) {
          linker.place(ofOneOwner, moves, obstacles);
        }
        return linker.write();
      } catch (Unmovable e) {
        // Starting again from javac's bytes leaves nothing of the move that was given up.
        obstacles.put(e.machine(), e.reason());
      } catch (Unlinkable e) {
        return new Linked(
            Map.of(), List.of(new Linked.Note(e.machine(), requireNonNull(e.getMessage()), true)));
      }
    }
  }

  private List<List<Coroutine>> resolve(LinkJob job) {
    CompiledFacts facts = job.facts();
    List<LinkPlan> plans =
        job.owners().stream().map(owner -> RealNames.of(owner.plan(), facts)).toList();
    new BlockSites(classes, facts).link(plans);

    List<List<Coroutine>> coroutines = new ArrayList<>();
    OriginalBodies bodies = new OriginalBodies(classes, facts);
    for (LinkPlan plan : plans) {
      LinkJob.Machines owner = job.owners().get(coroutines.size());
      coroutines.add(bodies.replaceAll(plan, owner.maps()));
      for (ClassRef named : owner.namedClasses()) {
        classes.mention(
            plan.owner().internalName(), named.internalName(), named.topLevel().internalName());
      }
    }
    bodies.deleteLeftovers();

    List<ClassNode> users = new ArrayList<>(classes.all());
    for (LinkPlan plan : plans) {
      users.removeAll(classes.withNested(classes.edit(plan.generated().internalName())));
      new StandInResolver(classes, plan, accessors).resolve();
      new Creations(classes, plan, facts).resolve();
    }
    users.forEach(type -> PlainBlocks.name(type, classes, facts));
    return coroutines;
  }

  /** Takes the reason why, for each machine that is known not to move. */
  private void place(List<Coroutine> ofOneOwner, boolean moves, Map<String, String> obstacles) {
    boolean allMove = true;
    for (Coroutine coroutine : ofOneOwner) {
      String machine = coroutine.machine();
      ShownVariables.add(coroutine, classes.edit(machine));
      String obstacle = obstacles.get(machine);
      if (obstacle != null) {
        notes.add(new Linked.Note(machine, leftInMachine(obstacle)));
      }
      if (moves && obstacle == null) {
        checkSize(machine, Mover.move(coroutine, classes));
        moved.add(coroutine);
      } else {
        checkSize(machine, Members.method(classes.edit(machine), "resume", "(I)I"));
        allMove = false;
      }
    }
    if (allMove && !ofOneOwner.isEmpty()) {
      Remains.hide(ofOneOwner.get(0).plan(), classes);
    }
  }

  private Linked write() {
    accessors.place(classes);
    try {
      return new Linked(classes.write(), notes);
    } catch (MethodTooLargeException e) {
      throw tooLarge(each -> e.getDescriptor().contains("L" + each.machine() + ";"), e);
    } catch (ClassTooLargeException e) {
      throw tooLarge(each -> each.original().owner().equals(e.getClassName()), e);
    }
  }

  /** Moved code can be a little longer, so a machine that only just fitted may not move. */
  private RuntimeException tooLarge(Predicate<Coroutine> isAtFault, RuntimeException failure) {
    return moved.stream()
        .filter(isAtFault)
        .findFirst()
        .<RuntimeException>map(each -> each.unmovable("it would not fit into its owner's class"))
        .orElse(failure);
  }

  private static String leftInMachine(String obstacle) {
    return "This coroutine's code stays in its generated class, because "
        + obstacle
        + ". It runs correctly, but breakpoints, coverage and stack traces have the generated"
        + " source's lines. Splitting it into smaller coroutines may help.";
  }

  private void checkSize(String machine, MethodNode step) {
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    step.instructions.accept(size);
    if (size.getMinSize() > MAX_COMPILED_BYTES) {
      notes.add(
          new Linked.Note(
              machine,
              "This coroutine's state machine has "
                  + size.getMinSize()
                  + " bytes of code. HotSpot only interprets methods of more than 8,000, so split"
                  + " it into smaller coroutines if it runs often."));
    }
  }
}
