package dev.coyield.processor;

import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchCompiler;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.check.ElementCheck;
import dev.coyield.processor.check.LombokCheck;
import dev.coyield.processor.check.PlacementCheck;
import dev.coyield.processor.check.Problem;
import java.io.IOException;
import java.util.List;

/**
 * Decides whether an analysed coroutine or block can be compiled, and reports why not. The user's
 * javac finds most faults itself, so most of these reports wait until it has found none.
 */
record Soundness(Reports reports, Javac user, Javac scratch, ScratchCompiler compiler) {
  boolean holdsFor(Owner owner, ScratchMethod method) throws IOException {
    Problem edit = LombokCheck.editOf(method, scratch, user);
    if (edit != null) {
      reports.refuse(owner, method.user(), edit);
      return false;
    }
    if (!method.complaints().isEmpty()) {
      method.complaints().forEach(complaint -> report(complaint, owner, method));
      return false;
    }
    List<Problem> wrongElements = new ElementCheck(scratch, compiler).run(method);
    for (Problem problem : wrongElements) {
      Tree tree = method.userTree(problem.tree(), scratch, user);
      reports.refuse(owner, method.user(), new Problem(problem.kind(), tree, problem.message()));
    }
    // A misplaced marker is reported when the same check runs on the user's own trees.
    return wrongElements.isEmpty()
        && PlacementCheck.run(method.path(), scratch, each -> true, block -> {}).stream()
            .noneMatch(Problem::isError);
  }

  private void report(ScratchMethod.Complaint complaint, Owner owner, ScratchMethod method) {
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
}
