package dev.coyield.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.link.IntelliJOutput;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Compiles each {@code @Coroutine} method to a state machine, and links the method to it. */
@AutoService(Processor.class)
public final class CoroutineProcessor extends AbstractProcessor {
  private static final String NOT_JAVAC =
      "Coroutines need javac, and this is another compiler, such as Eclipse's. Let Maven or Gradle"
          + " build this project with javac.";

  private static final String UNKNOWN_INTELLIJ =
      "This version or setting of IntelliJ's own builder could lose the linking of coroutines. Under"
          + " Settings | Build, Execution, Deployment | Build Tools, turn on Maven | Runner |"
          + " \"Delegate IDE build/run actions to Maven\", or set Gradle | \"Build and run using\" to"
          + " Gradle.";

  private static final String OLD_RUNTIME =
      "The coyield-runtime of this build is too old for coyield-processor "
          + SourceWriter.VERSION
          + ". Give both the same version.";

  private final Map<ClassRef, Owner> owners = new LinkedHashMap<>();

  /** Null under a compiler other than javac. */
  private @Nullable JavacListener listener;

  /** Whether IntelliJ's own builder runs this, in a way that could undo the linking. */
  private boolean isInUnknownIntelliJ;

  private boolean hasRefusedTheBuild;

  /** Called by the compiler. */
  public CoroutineProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(SignatureCheck.ANNOTATION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    ProcessingEnvironment javac = Environments.unwrap(environment);
    if (javac != null) {
      IntelliJOutput intelliJ = IntelliJOutput.install(environment);
      isInUnknownIntelliJ = intelliJ == null && IntelliJOutput.isBuilding();
      listener = new JavacListener(javac, intelliJ);
      JavacTask.instance(javac).addTaskListener(listener);
    }
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one fails -Xlint:processing -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement annotation : annotations) {
      for (ExecutableElement method :
          ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation))) {
        if (listener == null) {
          refuseTheBuild(NOT_JAVAC, method);
        } else if (isInUnknownIntelliJ) {
          refuseTheBuild(UNKNOWN_INTELLIJ, method);
        } else if (isRuntimeTooOld(annotation)) {
          refuseTheBuild(OLD_RUNTIME, method);
        } else {
          open(Javac.classOf(method), method, listener.javac());
        }
      }
    }
    // Only now have all other processors added their classes and members.
    if (round.processingOver() && listener != null && !owners.isEmpty()) {
      try {
        new Generation(listener, List.copyOf(owners.values())).run();
      } catch (IOException e) {
        error("A generated source could not be written: " + e, null);
      }
    }
    return true;
  }

  private void refuseTheBuild(String reason, ExecutableElement method) {
    if (!hasRefusedTheBuild) {
      error(reason, method);
    }
    hasRefusedTheBuild = true;
  }

  private boolean isRuntimeTooOld(TypeElement annotation) {
    Elements elements = processingEnv.getElementUtils();
    TypeElement compatibility =
        elements.getTypeElement(elements.getModuleOf(annotation), "dev.coyield.spi.Compatibility");
    return compatibility != null
        && ElementFilter.fieldsIn(compatibility.getEnclosedElements()).stream()
            .anyMatch(
                field ->
                    field.getSimpleName().contentEquals("LEVEL")
                        && field.getConstantValue() instanceof Integer level
                        && level < SourceWriter.RUNTIME_LEVEL);
  }

  /** A file that is first opened in the last round would draw a warning. */
  private void open(TypeElement type, ExecutableElement method, Javac javac) {
    ClassRef name = javac.nameOf(type);
    if (owners.containsKey(name)) {
      return;
    }
    if (javac.trees().getTree(type) == null) {
      // Gradle passes on compiled classes for the sake of other processors, and that does no harm.
      if (!hasMachines(type, javac)) {
        error(
            "The class "
                + name.canonicalName()
                + " has coroutines, but the build passed it on without its source. Run a clean build.",
            null);
      }
      return;
    }
    try {
      owners.put(name, Owner.open(type, javac, processingEnv.getFiler()));
    } catch (IOException e) {
      error(
          "The source for this class's coroutines cannot be created ("
              + e.getMessage()
              + "). If an earlier build's output is among the sources, take the folder of generated sources out of the source roots. If another class has taken the name, rename one of them.",
          method);
    }
  }

  private static boolean hasMachines(TypeElement owner, Javac javac) {
    String generated = Owner.generatedFor(javac.nameOf(owner)).canonicalName();
    return javac.elements().getTypeElement(javac.elements().getModuleOf(owner), generated) != null;
  }

  private void error(String message, @Nullable Element element) {
    processingEnv
        .getMessager()
        .printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message, element);
  }
}
