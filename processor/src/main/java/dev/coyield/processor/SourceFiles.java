package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.BlockSearch;
import dev.coyield.processor.analyse.Javac;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The source files of the compilation, and the search for blocks in them. */
final class SourceFiles implements TaskListener {
  private final Javac javac;
  private final Set<CompilationUnitTree> seen = new LinkedHashSet<>();
  private final Set<CompilationUnitTree> entered = new LinkedHashSet<>();

  /**
   * An earlier processor that claims all annotations keeps this one out of the first round, as
   * Lombok's can. javac enters the files again for each later round, and they are found then.
   */
  private boolean hasMissedARound;

  SourceFiles(Javac javac) {
    this.javac = javac;
  }

  Set<CompilationUnitTree> all() {
    return seen;
  }

  @Override
  public void finished(TaskEvent event) {
    if (hasMissedARound && event.getKind() == TaskEvent.Kind.ENTER) {
      entered.add(event.getCompilationUnit());
    }
  }

  /**
   * Returns the top-level classes that are new in this round and seem to have a block that
   * suspends.
   */
  List<TypeElement> addRound(RoundEnvironment round) {
    for (Element root : round.getRootElements()) {
      TreePath path = javac.trees().getPath(root);
      if (path != null) {
        entered.add(path.getCompilationUnit());
      }
    }
    hasMissedARound |= seen.isEmpty() && round.getRootElements().isEmpty();
    List<TypeElement> found = new ArrayList<>();
    for (CompilationUnitTree unit : entered) {
      for (Tree declaration : seen.add(unit) ? unit.getTypeDecls() : List.<Tree>of()) {
        TreePath path = new TreePath(new TreePath(unit), declaration);
        if (!BlockSearch.in(declaration, unit).isEmpty() && OwnersMembers.haveABlock(path, javac)) {
          found.add((TypeElement) requireNonNull(javac.element(path)));
        }
      }
    }
    entered.clear();
    return found;
  }
}
