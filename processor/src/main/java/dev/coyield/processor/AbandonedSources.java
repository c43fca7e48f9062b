package dev.coyield.processor;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.output.ModulePrefix;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.StandardLocation;

/**
 * Deletes the generated sources of a failed build where the next build would find them. javac reads
 * such a file in place of its missing or older class, and then warns that it was not processed,
 * which would fail a mended build under {@code -Werror}.
 */
final class AbandonedSources implements TaskListener {
  private final Collection<Owner> owners;
  private final Linking linking;
  private final Filer filer;
  private final Trees trees;
  private final Set<CompilationUnitTree> units;

  /** With {@code -proc:only} nothing is linked either, but the sources are what was asked for. */
  private boolean isPastProcessing;

  private boolean hasRaisedError;

  AbandonedSources(
      Collection<Owner> owners,
      Linking linking,
      Filer filer,
      Trees trees,
      Set<CompilationUnitTree> units) {
    this.units = units;
    this.owners = owners;
    this.linking = linking;
    this.filer = filer;
    this.trees = trees;
  }

  @Override
  public void started(TaskEvent event) {
    isPastProcessing |= event.getKind() == TaskEvent.Kind.ANALYZE;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.COMPILATION && !owners.isEmpty()) {
      if (isPastProcessing || hasRaisedError || hasUnresolvedDeclaration()) {
        owners.stream().filter(owner -> !linking.isLinked(owner)).forEach(this::deleteIfOnAPath);
      }
    }
  }

  /** Hears whether a processor has failed in an earlier round. */
  void round(RoundEnvironment round) {
    hasRaisedError |= round.errorRaised();
  }

  /** javac stops before it analyses any class if an import or a signature names an unknown one. */
  private boolean hasUnresolvedDeclaration() {
    List<TreePath> unresolved = new ArrayList<>();
    for (CompilationUnitTree unit : units) {
      TreeWalk.walk(
          new TreePath(unit),
          path -> {
            TypeMirror type = trees.getTypeMirror(path);
            if (type != null && type.getKind() == TypeKind.ERROR) {
              unresolved.add(path);
            }
            return !(path.getLeaf() instanceof BlockTree);
          });
    }
    return !unresolved.isEmpty();
  }

  private void deleteIfOnAPath(Owner owner) {
    URI written = owner.output().toUri();
    if (!"file".equals(written.getScheme())) {
      return;
    }
    for (StandardLocation path :
        List.of(StandardLocation.SOURCE_PATH, StandardLocation.CLASS_PATH)) {
      try {
        URI found =
            filer
                .getResource(
                    path,
                    ModulePrefix.of(owner.module(), filer) + owner.generated().packageName(),
                    owner.generated().simpleName() + ".java")
                .toUri();
        if ("file".equals(found.getScheme())) {
          Files.deleteIfExists(Path.of(written));
        }
      } catch (IOException | RuntimeException notOnThisPath) {
        // The build has failed already, and at worst the next one warns.
      }
    }
  }
}
