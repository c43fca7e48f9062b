package dev.coyield.processor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.UserMethod;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.LombokCheck;
import dev.coyield.processor.check.PlacementCheck;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.lower.Lowering;
import dev.coyield.processor.read.OwnerReader;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;

/** Takes all coroutines of a compilation through the phases: analyse, check, read, lower, write. */
final class Generation {
  /** A token makes a few bytes of code. Only a larger machine is compiled on trial. */
  private static final int TOKENS_THAT_SURELY_FIT = 6_000;

  private static final long STACK_BYTES = 128L << 20;

  private static final String TOO_LARGE =
      "This coroutine's state machine is too large for the JVM, which allows a method 65,535 bytes."
          + " Split it into smaller coroutines.";

  private final ProcessingEnvironment environment;
  private final Reports reports;
  private final Linking linking;
  private final Javac user;
  private final Map<Owner, List<UserMethod>> owners = new LinkedHashMap<>();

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
      ScratchCompiler.Analysis analysis = all.isEmpty() ? null : scratch.analyse();
      for (Map.Entry<Owner, List<UserMethod>> entry : owners.entrySet()) {
        if (analysis != null && !entry.getValue().isEmpty()) {
          generate(entry.getKey(), entry.getValue(), analysis, scratch, sources);
        }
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

  private void generate(
      Owner owner,
      List<UserMethod> methods,
      ScratchCompiler.Analysis analysis,
      ScratchCompiler scratch,
      Map<Owner, String> sources)
      throws IOException {
    List<ScratchMethod> attributed =
        methods.stream().map(each -> requireNonNull(analysis.methods().get(each))).toList();
    if (attributed.stream().filter(method -> isSound(owner, method, analysis.javac())).count()
        < methods.size()) {
      return;
    }
    OwnerReader reader = new OwnerReader(analysis.javac(), attributed, owner.generated());
    List<Machine> machines = new ArrayList<>();
    for (ScratchMethod method : attributed) {
      try {
        machines.add(Lowering.lower(reader.read(method)));
      } catch (Unsupported e) {
        Tree tree = method.userTree(e.tree(), analysis.javac(), user);
        reports.refuse(owner, method.user(), Problem.error(tree, requireNonNull(e.getMessage())));
      } catch (RuntimeException | StackOverflowError e) {
        reports.refuseIfAccepted(owner, method.user(), internalError(method.user(), e));
      }
    }
    if (machines.size() < methods.size()) {
      return;
    }
    SourceWriter.Source source = SourceWriter.write(reader.file(), machines, surroundings(owner));
    if (fits(owner, methods, source, scratch)) {
      sources.put(owner, source.text());
      linking.plan(owner, reader.plan(), source.namedClasses(), methods);
    }
  }

  /** The user's javac reports most faults itself, so ours wait until it has found none. */
  private boolean isSound(Owner owner, ScratchMethod method, Javac scratch) {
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
              : "This code is not understood before other processors have edited it ("
                  + complaint.message()
                  + "). Move it to a plain method.";
      if (complaint.wholeOperand()) {
        reports.refuse(owner, method.user(), Problem.error(tree, message));
      } else {
        reports.refuseIfAccepted(owner, method.user(), Problem.error(tree, message));
      }
    }
    return method.complaints().isEmpty()
        && PlacementCheck.run(method.path(), scratch, each -> true).stream()
            .noneMatch(Problem::isError);
  }

  private boolean fits(
      Owner owner, List<UserMethod> methods, SourceWriter.Source source, ScratchCompiler scratch)
      throws IOException {
    if (source.largestMachine() < TOKENS_THAT_SURELY_FIT) {
      return true;
    }
    Set<UserMethod> tooLarge = new LinkedHashSet<>();
    for (long line : scratch.linesOverLimit(owner.generated(), source.text())) {
      Map.Entry<Integer, Integer> machine = source.machineLines().floorEntry((int) line);
      tooLarge.add(methods.get(machine == null ? 0 : machine.getValue()));
    }
    tooLarge.forEach(
        method -> reports.refuse(owner, method, Problem.error(method.tree(), TOO_LARGE)));
    return tooLarge.isEmpty();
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
