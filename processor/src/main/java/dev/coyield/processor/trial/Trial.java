package dev.coyield.processor.trial;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.UserMember;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.tree.ClassRef;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.tools.Diagnostic;

/**
 * Compiles drafts in the scratch compiler before the user's javac sees them. Most need no trial,
 * and the others share one.
 */
public final class Trial {
  private static final String TOO_LARGE =
      "This coroutine's state machine is too large for the JVM, which allows a method 65,535 bytes."
          + " Split it into smaller coroutines.";
  private static final String ADVICE =
      " Give the value a variable with a declared type, or move this code to a plain method.";

  private final ScratchCompiler compiler;
  private final Javac scratch;
  private final Javac user;

  /** An error about one of the user's own trees. */
  public record Refusal(UserMember method, Problem problem) {}

  /** The drafts' methods were attributed by {@code scratch}. */
  public Trial(ScratchCompiler compiler, Javac scratch, Javac user) {
    this.compiler = compiler;
    this.scratch = scratch;
    this.user = user;
  }

  /** Returns what speaks against each draft that has failed, by the name of its class. */
  public Map<ClassRef, Set<Refusal>> run(Collection<Draft> all) throws IOException {
    List<Draft> doubtful = all.stream().filter(Draft::needsTrial).toList();
    return doubtful.isEmpty() ? Map.of() : isolatingCrashes(doubtful);
  }

  /** javac may crash on a source with errors, which must not take the other owners with it. */
  private Map<ClassRef, Set<Refusal>> isolatingCrashes(List<Draft> drafts) throws IOException {
    try {
      return compile(drafts);
    } catch (IllegalStateException crash) {
      if (drafts.size() == 1) {
        UserMember first = drafts.get(0).methods().get(0).user();
        Problem problem =
            Problem.error(
                first.tree(),
                "javac fails on the state machines of this class ("
                    + crash.getMessage()
                    + "). Please report it; moving code into plain methods may help meanwhile.");
        return Map.of(drafts.get(0).plan().generated(), Set.of(new Refusal(first, problem)));
      }
      int half = drafts.size() / 2;
      Map<ClassRef, Set<Refusal>> refusals =
          new HashMap<>(isolatingCrashes(drafts.subList(0, half)));
      refusals.putAll(isolatingCrashes(drafts.subList(half, drafts.size())));
      return refusals;
    }
  }

  private Map<ClassRef, Set<Refusal>> compile(List<Draft> doubtful) throws IOException {
    Map<ClassRef, Draft> drafts = new LinkedHashMap<>();
    doubtful.forEach(draft -> drafts.put(draft.plan().generated(), draft));
    Map<ClassRef, String> texts = new LinkedHashMap<>();
    drafts.forEach((name, draft) -> texts.put(name, draft.source().text()));
    Map<ClassRef, Set<Refusal>> refusals = new HashMap<>();
    BiConsumer<ClassRef, Refusal> refuse =
        (name, refusal) ->
            refusals.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(refusal);
    compiler
        .compile(
            texts,
            drafts.values().stream().anyMatch(Draft::needsBytecode),
            (name, unit, javac) ->
                changedMembers(requireNonNull(drafts.get(name)), unit, javac)
                    .forEach(refusal -> refuse.accept(name, refusal)))
        .forEach(
            (name, errors) ->
                errors.forEach(
                    error ->
                        refuse.accept(name, explain(requireNonNull(drafts.get(name)), error))));
    return refusals;
  }

  private List<Refusal> changedMembers(Draft draft, TreePath unit, Javac javac) {
    if (!draft.hasWidenedTypes()) {
      return List.of();
    }
    UsedMembers used = new UsedMembers(unit, javac, draft.plan());
    List<Refusal> refusals = new ArrayList<>();
    used.findChanged(
        draft.methods(),
        scratch,
        (method, use) ->
            refusals.add(
                new Refusal(
                    method.user(),
                    Problem.error(
                        method.userTree(use.getLeaf(), scratch, user),
                        "A type here cannot be kept exactly across a suspension, so this would no longer mean "
                            + scratch.element(use)
                            + "."
                            + ADVICE))));
    return refusals;
  }

  private Refusal explain(Draft draft, Diagnostic<?> error) {
    int line = (int) error.getLineNumber();
    Map.Entry<Integer, Integer> machine = draft.source().machineLines().floorEntry(line);
    int index = machine == null ? 0 : machine.getValue();
    UserMember method = draft.methods().get(index).user();
    Tree whole = draft.methods().get(index).userTree(scratch, user);
    if (error.getCode().startsWith("compiler.err.limit.")) {
      return new Refusal(method, Problem.error(whole, TOO_LARGE));
    }
    // An error in a stand-in or in the machinery goes to the last line of the user's before it.
    Map.Entry<Integer, Integer> origin = draft.source().maps().get(index).lines().floorEntry(line);
    Tree tree =
        origin == null
            ? whole
            : method.treeOn(origin.getValue(), user.trees().getSourcePositions());
    return new Refusal(
        method,
        Problem.error(
            tree,
            "A name or type here cannot be kept exactly in the state machine ("
                + error.getMessage(Locale.ROOT).lines().findFirst().orElse("")
                + ")."
                + ADVICE));
  }
}
