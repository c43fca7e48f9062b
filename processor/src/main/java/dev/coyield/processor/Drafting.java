package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.Problem;
import dev.coyield.processor.lint.OwnerLints;
import dev.coyield.processor.lint.UsersClasses;
import dev.coyield.processor.lower.Lowering;
import dev.coyield.processor.read.OwnerReader;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.trial.Draft;
import dev.coyield.processor.write.SourceWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Makes the source for one owner from its analysed coroutines and blocks: read, lower, write. */
final class Drafting {
  private final Reports reports;
  private final Javac user;
  private final Javac scratch;
  private final Map<String, UsersClasses> classesByModule = new HashMap<>();

  Drafting(Reports reports, Javac user, Javac scratch) {
    this.reports = reports;
    this.user = user;
    this.scratch = scratch;
  }

  /** Returns null if one of them has been refused. */
  @Nullable Draft draft(
      Owner owner, List<ScratchMethod> methods, SourceWriter.Surroundings surroundings) {
    TypeElement type = scratch.elements().getTypeElement(owner.name().canonicalName());
    OwnerReader reader = new OwnerReader(scratch, type, methods, owner.generated());
    List<Machine> machines = new ArrayList<>();
    for (ScratchMethod method : methods) {
      try {
        machines.add(reader.saveables().withPlan(method, Lowering.lower(reader.read(method))));
        reader
            .saveables()
            .warningsAbout(method)
            .forEach(
                (tree, text) ->
                    reports.refuse(
                        owner,
                        method.user(),
                        Problem.warning(method.userTree(tree, scratch, user), text)));
      } catch (Unsupported e) {
        Tree tree = method.userTree(e.tree(), scratch, user);
        reports.refuse(owner, method.user(), Problem.error(tree, requireNonNull(e.getMessage())));
      } catch (RuntimeException | StackOverflowError e) {
        reports.refuseIfAccepted(
            owner, method.user(), Problem.ofFault(method.userTree(scratch, user), e));
      }
    }
    if (machines.size() < methods.size()) {
      return null;
    }
    UsersClasses classes =
        classesByModule.computeIfAbsent(
            owner.module(), module -> new UsersClasses(user, name -> owner.find(name, user)));
    SourceWriter.Source source =
        SourceWriter.write(
            reader.file(), machines, surroundings, new OwnerLints(methods, scratch, classes));
    return new Draft(methods, source, reader.plan(), reader.doubt());
  }
}
