package dev.coyield.processor;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.coyield.processor.output.ModulePrefix;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import javax.annotation.processing.Filer;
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

  /** With {@code -proc:only} nothing is linked either, but the sources are what was asked for. */
  private boolean wantsClasses;

  AbandonedSources(Collection<Owner> owners, Linking linking, Filer filer) {
    this.owners = owners;
    this.linking = linking;
    this.filer = filer;
  }

  @Override
  public void started(TaskEvent event) {
    wantsClasses |= event.getKind() == TaskEvent.Kind.ANALYZE;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.COMPILATION) {
      return;
    }
    for (Owner owner : owners) {
      if ((wantsClasses || !linking.isPlanned(owner.key())) && !linking.isLinked(owner)) {
        deleteIfOnAPath(owner);
      }
    }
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
