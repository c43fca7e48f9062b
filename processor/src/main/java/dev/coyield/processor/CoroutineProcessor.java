package dev.coyield.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.JavacTask;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.tree.ClassRef;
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
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Compiles each {@code @Coroutine} method to a state machine, and links the method to it. */
@AutoService(Processor.class)
public final class CoroutineProcessor extends AbstractProcessor {
  private final Map<ClassRef, Owner> owners = new LinkedHashMap<>();

  /** Null under a compiler other than javac. */
  private @Nullable JavacListener listener;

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
      listener = new JavacListener(javac);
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
          error(
              "Coroutines need javac, and this is another compiler, such as Eclipse's. Let Maven or"
                  + " Gradle build this project with javac.",
              method);
          return true;
        }
        open(Javac.classOf(method), method, listener.javac());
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

  /** A file that is first opened in the last round would draw a warning. */
  private void open(TypeElement type, ExecutableElement method, Javac javac) {
    ClassRef name = javac.nameOf(type);
    if (owners.containsKey(name)) {
      return;
    }
    if (javac.trees().getTree(type) == null) {
      error(
          "The class "
              + name.canonicalName()
              + " has coroutines, but the build passed it on without its source. Run a clean build.",
          null);
      return;
    }
    try {
      owners.put(name, Owner.open(type, javac, processingEnv.getFiler()));
    } catch (IOException e) {
      error(
          "The source for this class's coroutines cannot be created ("
              + e.getMessage()
              + "). If another class has taken its name, rename one of them.",
          method);
    }
  }

  private void error(String message, @Nullable Element element) {
    processingEnv
        .getMessager()
        .printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message, element);
  }
}
