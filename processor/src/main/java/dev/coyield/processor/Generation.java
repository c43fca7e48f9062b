package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.UserMember;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.trial.Draft;
import dev.coyield.processor.trial.Trial;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes all coroutines and blocks of a compilation through the phases, and writes their sources.
 */
final class Generation {
  private final Compilation compilation;
  private final Reports reports;
  private final Javac user;
  private final Map<Owner, List<UserMember>> members = new LinkedHashMap<>();
  private final Map<Owner, String> sources = new HashMap<>();

  Generation(Compilation compilation) {
    this.compilation = compilation;
    this.reports = compilation.reports();
    this.user = compilation.javac();
    compilation
        .owners()
        .values()
        .forEach(owner -> members.put(owner, OwnersMembers.of(owner, user, reports)));
  }

  /**
   * An owner that has been refused gets an empty class, so that javac goes on to its own errors.
   */
  void run() throws IOException {
    LargeStack.run(this::generate);
    for (Owner owner : members.keySet()) {
      String source = sources.get(owner);
      owner.write(
          source != null
              ? source
              : SourceWriter.placeholder(owner.generated(), owner.surroundings(user)));
    }
  }

  private void generate() throws IOException {
    List<UserMember> all = members.values().stream().flatMap(List::stream).toList();
    try (ScratchCompiler scratch = new ScratchCompiler(user, compilation.environment(), all)) {
      if (!all.isEmpty()) {
        ScratchCompiler.Analysis analysis = scratch.analyse();
        Map<Owner, Draft> drafts = draft(analysis, scratch);
        Map<ClassRef, Set<Trial.Refusal>> refusals =
            new Trial(scratch, analysis.javac(), user).run(drafts.values());
        for (Owner owner : drafts.keySet()) {
          accept(
              owner,
              requireNonNull(drafts.get(owner)),
              refusals.getOrDefault(owner.generated(), Set.of()),
              analysis.javac());
        }
      }
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      members.forEach(
          (owner, own) -> {
            if (!sources.containsKey(owner) && !own.isEmpty()) {
              reports.refuseIfAccepted(owner, own.get(0), Problem.ofFault(own.get(0).tree(), e));
            }
          });
    }
  }

  private Map<Owner, Draft> draft(ScratchCompiler.Analysis analysis, ScratchCompiler scratch)
      throws IOException {
    Soundness soundness = new Soundness(reports, user, analysis.javac(), scratch);
    Drafting drafting = new Drafting(reports, user, analysis.javac());
    Map<Owner, Draft> drafts = new LinkedHashMap<>();
    for (Map.Entry<Owner, List<UserMember>> entry : members.entrySet()) {
      Owner owner = entry.getKey();
      List<ScratchMethod> methods = analysis.machinesOf(entry.getValue());
      boolean areSound = !methods.isEmpty();
      for (ScratchMethod method : methods) {
        areSound &= soundness.holdsFor(owner, method);
      }
      Draft draft = areSound ? drafting.draft(owner, methods, owner.surroundings(user)) : null;
      if (draft != null) {
        drafts.put(owner, draft);
      }
    }
    return drafts;
  }

  private void accept(Owner owner, Draft draft, Set<Trial.Refusal> refusals, Javac scratch)
      throws IOException {
    refusals.forEach(each -> reports.refuseIfAccepted(owner, each.method(), each.problem()));
    if (refusals.isEmpty()) {
      sources.put(owner, draft.source().text());
      compilation.linking().plan(owner, draft, scratch);
    }
  }
}
