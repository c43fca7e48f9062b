package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.naming.GeneratedNames;
import dev.coyield.processor.save.SaveFiles;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Takes classes as owners in the round that finds them, or says why the build can have none. */
final class Admission {
  private static final String OLD_RUNTIME =
      "The coyield-runtime of this build is too old for coyield-processor "
          + SourceWriter.VERSION
          + ". Give both the same version.";

  private final ProcessingEnvironment environment;
  private final @Nullable Compilation compilation;
  private final @Nullable SaveFiles saveFiles;
  private final GeneratedNames generatedNames = new GeneratedNames();

  /** Why no coroutine can be compiled in this build, or null. */
  private @Nullable String obstacle;

  private boolean hasRefusedTheBuild;

  /**
   * Makes it for one build.
   *
   * @param compilation null under Eclipse's compiler, whose adapter runs a nested javac
   * @param saveFiles null in that nested javac, as Eclipse's compiler has written them
   */
  Admission(
      ProcessingEnvironment environment,
      @Nullable Compilation compilation,
      @Nullable SaveFiles saveFiles,
      @Nullable String obstacle) {
    this.environment = environment;
    this.compilation = compilation;
    this.saveFiles = saveFiles;
    this.obstacle = obstacle;
  }

  void addRound(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    generatedNames.add(round.getRootElements());
    for (TypeElement annotation : annotations) {
      if (annotation.getQualifiedName().contentEquals(SignatureCheck.ANNOTATION)) {
        ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation))
            .forEach(this::addCoroutine);
      }
    }
    if (compilation != null) {
      compilation.files().addRound(round).forEach(type -> admit(type, type));
    }
  }

  private void addCoroutine(ExecutableElement method) {
    // Not through Javac, which cannot be loaded where the obstacle is that javac is missing.
    TypeElement owner = (TypeElement) requireNonNull(method.getEnclosingElement());
    if (admit(owner, method) && saveFiles != null) {
      saveFiles.add(method, generatedFor(owner));
    }
  }

  /**
   * Returns whether the class is compiled from its source. An error goes on the line of {@code
   * cause}.
   */
  private boolean admit(TypeElement owner, Element cause) {
    if (compilation != null
        && compilation.owners().containsKey(ClassKey.of(owner, compilation.javac()))) {
      return true;
    }
    if (obstacle == null && compilation != null && isRuntimeTooOld(owner)) {
      obstacle = OLD_RUNTIME;
    }
    if (obstacle == null) {
      return compilation == null || open(owner, cause, compilation);
    }
    if (!hasRefusedTheBuild) {
      error(obstacle, cause);
    }
    hasRefusedTheBuild = true;
    return false;
  }

  private boolean isRuntimeTooOld(TypeElement owner) {
    TypeElement compatibility = seenBy(owner, "dev.coyield.spi.Compatibility");
    return compatibility != null
        && ElementFilter.fieldsIn(compatibility.getEnclosedElements()).stream()
            .anyMatch(
                field ->
                    field.getSimpleName().contentEquals("LEVEL")
                        && field.getConstantValue() instanceof Integer level
                        && level < SourceWriter.RUNTIME_LEVEL);
  }

  /**
   * The generated source is opened now, because javac warns of one that is opened in the last
   * round.
   */
  private boolean open(TypeElement type, Element cause, Compilation compilation) {
    Javac javac = compilation.javac();
    if (javac.trees().getTree(type) == null) {
      // Gradle passes on compiled classes for the sake of other processors, and that does no harm.
      if (seenBy(type, generatedFor(type).canonicalName()) == null) {
        error(
            "The class "
                + type
                + " has coroutines, but the build passed it on without its source. Run a clean build.",
            null);
      }
      return false;
    }
    try {
      Owner owner = Owner.open(type, generatedFor(type), javac, environment.getFiler());
      compilation.owners().put(owner.key(), owner);
      return true;
    } catch (IOException e) {
      error(
          "The source for this class's coroutines cannot be created ("
              + e.getMessage()
              + "). If an earlier build's output is among the sources, take the folder of generated sources out of the source roots. If a class of yours has taken the name, rename it.",
          cause);
      return false;
    }
  }

  private ClassRef generatedFor(TypeElement owner) {
    return generatedNames.of(owner, environment.getElementUtils());
  }

  private @Nullable TypeElement seenBy(TypeElement user, String name) {
    Elements elements = environment.getElementUtils();
    return elements.getTypeElement(elements.getModuleOf(user), name);
  }

  private void error(String message, @Nullable Element element) {
    environment.getMessager().printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message, element);
  }
}
