package dev.coyield.processor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.UserMethod;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.ElementCheck;
import dev.coyield.processor.check.LombokCheck;
import dev.coyield.processor.check.PlacementCheck;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.lint.OwnerLints;
import dev.coyield.processor.lint.UsersClasses;
import dev.coyield.processor.lower.Lowering;
import dev.coyield.processor.read.OwnerReader;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Lints;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.trial.Draft;
import dev.coyield.processor.trial.Trial;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Takes all coroutines of a compilation through the phases: analyse, check, read, lower, write. */
final class Generation {

  private static final long STACK_BYTES = 128L << 20;

  private final ProcessingEnvironment environment;
  private final Reports reports;
  private final Linking linking;
  private final Javac user;
  private final Map<Owner, List<UserMethod>> owners = new LinkedHashMap<>();
  private final Map<String, UsersClasses> classesByModule = new HashMap<>();

  Generation(Compilation compilation, List<Owner> owners) {
    this.environment = compilation.environment();
    this.reports = compilation.reports();
    this.linking = compilation.linking();
    this.user = compilation.javac();
    owners.forEach(owner -> this.owners.put(owner, coroutinesOf(owner)));
  }

  /** Returns none if Lombok has rewritten one, because its text can then not be found. */
  private List<UserMethod> coroutinesOf(Owner owner) {
    List<UserMethod> methods = owner.coroutines(user);
    boolean isRewritten = false;
    for (UserMethod method : methods) {
      Problem problem = LombokCheck.annotationOn(method);
      if (problem != null) {
        reports.refuse(owner, method, problem);
        isRewritten = true;
      }
    }
    return isRewritten ? List.of() : methods;
  }

  void run() throws IOException {
    Map<Owner, String> sources = onLargeStack(this::generateAll);
    for (Owner owner : owners.keySet()) {
      String source = sources.get(owner);
      owner.write(
          source != null
              ? source
              : SourceWriter.placeholder(owner.generated(), surroundings(owner)));
    }
  }

  /** The passes recurse more deeply than javac does, and must take whatever it takes. */
  private static <T> T onLargeStack(Callable<T> work) throws IOException {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "coyield", STACK_BYTES).start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  private Map<Owner, String> generateAll() throws IOException {
    Map<Owner, String> sources = new HashMap<>();
    List<UserMethod> all = owners.values().stream().flatMap(List::stream).toList();
    try (ScratchCompiler scratch = new ScratchCompiler(user, environment, all)) {
      if (!all.isEmpty()) {
        generate(scratch, sources);
      }
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      owners.forEach(
          (owner, methods) -> {
            if (!sources.containsKey(owner) && !methods.isEmpty()) {
              reports.refuseIfAccepted(owner, methods.get(0), internalError(methods.get(0), e));
            }
          });
    }
    return sources;
  }

  private void generate(ScratchCompiler scratch, Map<Owner, String> sources) throws IOException {
    ScratchCompiler.Analysis analysis = scratch.analyse();
    Map<Owner, Draft> drafts = new LinkedHashMap<>();
    for (Map.Entry<Owner, List<UserMethod>> entry : owners.entrySet()) {
      Draft draft =
          entry.getValue().isEmpty()
              ? null
              : draft(entry.getKey(), entry.getValue(), analysis, scratch);
      if (draft != null) {
        drafts.put(entry.getKey(), draft);
      }
    }
    Map<ClassRef, Set<Trial.Refusal>> refusals =
        new Trial(scratch, analysis.javac(), user).run(drafts.values());
    for (Map.Entry<Owner, Draft> entry : drafts.entrySet()) {
      Owner owner = entry.getKey();
      Draft draft = entry.getValue();
      Set<Trial.Refusal> against = refusals.getOrDefault(owner.generated(), Set.of());
      against.forEach(each -> reports.refuseIfAccepted(owner, each.method(), each.problem()));
      if (against.isEmpty()) {
        sources.put(owner, draft.source().text());
        linking.plan(
            owner,
            new LinkJob(draft.plan(), draft.source().namedClasses(), draft.source().maps()),
            requireNonNull(owners.get(owner)));
      }
    }
  }

  /** Returns null if a coroutine has been refused. */
  private @Nullable Draft draft(
      Owner owner,
      List<UserMethod> methods,
      ScratchCompiler.Analysis analysis,
      ScratchCompiler scratch)
      throws IOException {
    List<ScratchMethod> attributed =
        methods.stream().map(each -> requireNonNull(analysis.methods().get(each))).toList();
    boolean areSound = true;
    for (ScratchMethod method : attributed) {
      areSound &= isSound(owner, method, analysis.javac(), scratch);
    }
    if (!areSound) {
      return null;
    }
    OwnerReader reader = new OwnerReader(analysis.javac(), attributed, owner.generated());
    List<Machine> machines = new ArrayList<>();
    for (ScratchMethod method : attributed) {
      try {
        machines.add(reader.saveables().withPlan(method, Lowering.lower(reader.read(method))));
        for (Map.Entry<Tree, String> warning :
            reader.saveables().warningsAbout(method).entrySet()) {
          Tree tree = method.userTree(warning.getKey(), analysis.javac(), user);
          reports.refuse(owner, method.user(), Problem.warning(tree, warning.getValue()));
        }
      } catch (Unsupported e) {
        Tree tree = method.userTree(e.tree(), analysis.javac(), user);
        reports.refuse(owner, method.user(), Problem.error(tree, requireNonNull(e.getMessage())));
      } catch (RuntimeException | StackOverflowError e) {
        reports.refuseIfAccepted(owner, method.user(), internalError(method.user(), e));
      }
    }
    if (machines.size() < methods.size()) {
      return null;
    }
    Lints lints = new OwnerLints(attributed, analysis.javac(), classesSeenBy(owner));
    SourceWriter.Source source =
        SourceWriter.write(reader.file(), machines, surroundings(owner), lints);
    return new Draft(attributed, source, reader.plan(), reader.doubt());
  }

  /** The user's javac reports most faults itself, so ours wait until it has found none. */
  private boolean isSound(
      Owner owner, ScratchMethod method, Javac scratch, ScratchCompiler compiler)
      throws IOException {
    Problem edit = LombokCheck.editOf(method, scratch, user);
    if (edit != null) {
      reports.refuse(owner, method.user(), edit);
      return false;
    }
    for (ScratchMethod.Complaint complaint : method.complaints()) {
      Tree tree =
          method.userTree(complaint.start(), complaint.end(), user.trees().getSourcePositions());
      String message =
          complaint.aboutOperand()
              ? "This generator cannot yield that: "
                  + complaint.message()
                  + ". Convert the value, or change the return type."
              : "The types of this code cannot be worked out from its source text ("
                  + complaint.message()
                  + "). Move it to a plain method.";
      if (complaint.wholeOperand()) {
        reports.refuse(owner, method.user(), Problem.error(tree, message));
      } else {
        reports.refuseIfAccepted(owner, method.user(), Problem.error(tree, message));
      }
    }
    if (!method.complaints().isEmpty()) {
      return false;
    }
    List<Problem> wrongElements = new ElementCheck(scratch, compiler).run(method);
    for (Problem problem : wrongElements) {
      Tree tree = method.userTree(problem.tree(), scratch, user);
      reports.refuse(owner, method.user(), new Problem(problem.kind(), tree, problem.message()));
    }
    return wrongElements.isEmpty()
        && PlacementCheck.run(method.path(), scratch, each -> true).stream()
            .noneMatch(Problem::isError);
  }

  private static Problem internalError(UserMethod method, Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return Problem.error(
          method.tree(), "This coroutine is nested too deeply to compile. Split it.");
    }
    String where =
        Stream.of(failure.getStackTrace())
            .limit(4)
            .map(frame -> "\n  at " + frame)
            .collect(joining());
    return Problem.error(
        method.tree(),
        "This coroutine could not be compiled, through a fault in coyield. Please report it; moving code into plain methods may help meanwhile.\n"
            + failure
            + where);
  }

  private UsersClasses classesSeenBy(Owner owner) {
    return classesByModule.computeIfAbsent(
        owner.module(), module -> new UsersClasses(user, name -> owner.find(name, user)));
  }

  private SourceWriter.Surroundings surroundings(Owner owner) throws IOException {
    // The Filer writes in the build's encoding, which has at least what the user's file uses.
    BitSet encodable = new BitSet();
    for (UserMethod method : requireNonNull(owners.get(owner)).stream().limit(1).toList()) {
      method.unit().getSourceFile().getCharContent(true).codePoints().forEach(encodable::set);
    }
    return new SourceWriter.Surroundings(
        owner.find("javax.annotation.processing.Generated", user) != null,
        name ->
            owner.find(ClassRef.of(owner.name().packageName(), name).canonicalName(), user) != null,
        encodable::get);
  }
}
