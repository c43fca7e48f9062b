package dev.coyield.benchmarks.workloads;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Writes the sources that coyield generated in an earlier compilation, and does nothing else. Any
 * processor that generates these sources costs at least as much.
 */
public final class ReplayProcessor extends AbstractProcessor {
  /** The option that names the folder of the earlier sources. */
  static final String FOLDER = "replay.folder";

  /** Called by the compiler. */
  public ReplayProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("dev.coyield.Coroutine");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(FOLDER);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    annotations.stream()
        .flatMap(annotation -> round.getElementsAnnotatedWith(annotation).stream())
        .map(Element::getEnclosingElement)
        .distinct()
        .forEach(owner -> replay(owner + "_Coroutines", owner));
    return false;
  }

  private void replay(String name, Element owner) {
    Path folder = Path.of(Objects.requireNonNull(processingEnv.getOptions().get(FOLDER), FOLDER));
    try (Writer source = processingEnv.getFiler().createSourceFile(name, owner).openWriter()) {
      source.write(Files.readString(folder.resolve(name.replace('.', '/') + ".java")));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
