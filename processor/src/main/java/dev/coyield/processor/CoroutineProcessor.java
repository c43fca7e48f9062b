package dev.coyield.processor;

import com.google.auto.service.AutoService;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.ecj.EcjAdapter;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.link.Linked;
import dev.coyield.processor.link.Linker;
import dev.coyield.processor.naming.GeneratedNames;
import dev.coyield.processor.output.IntelliJOutput;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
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

/**
 * Compiles each {@code @Coroutine} method and each block to a state machine, and links it to that.
 */
@AutoService(Processor.class)
public final class CoroutineProcessor extends AbstractProcessor {
  private static final String DEBUG_OPTION = "coyield.debug";

  private static final String NOT_JAVAC =
      "Coroutines need javac or Eclipse's compiler, and this is another, or a build tool hides it."
          + " Let Maven or Gradle build this project with javac.";

  private static final String UNKNOWN_INTELLIJ =
      "This version or setting of IntelliJ's own builder could lose the linking of coroutines. Under"
          + " Settings | Build, Execution, Deployment | Build Tools, turn on Maven | Runner |"
          + " \"Delegate IDE build/run actions to Maven\", or set Gradle | \"Build and run using\" to"
          + " Gradle.";

  private static final String OLD_RELEASE =
      "Coroutines need Java 17 or newer, and this build is for an older release. Set --release, or"
          + " -source and -target, to 17 or more.";

  private static final String OLD_RUNTIME =
      "The coyield-runtime of this build is too old for coyield-processor "
          + SourceWriter.VERSION
          + ". Give both the same version.";

  private final BiFunction<LinkJob, Map<String, byte[]>, Linked> linker;
  private final GeneratedNames generatedNames = new GeneratedNames();

  /** Null under Eclipse's compiler, whose adapter runs another instance in a nested javac. */
  private @Nullable Compilation compilation;

  /** Why no coroutine can be compiled in this build, or null. */
  private @Nullable String obstacle;

  private boolean hasRefusedTheBuild;

  /** Called by the compiler. */
  public CoroutineProcessor() {
    this((job, classes) -> Linker.link(job, classes, true));
  }

  /** The fuzzer passes a linker that also keeps the unmoved classes. */
  CoroutineProcessor(BiFunction<LinkJob, Map<String, byte[]>, Linked> linker) {
    this.linker = linker;
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*"); // A file with a block may have no annotation at all.
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(DEBUG_OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    if (EcjAdapter.isEcj(environment)) {
      obstacle = UnderEcj.start(environment);
      return;
    }
    String debug = environment.getOptions().get(DEBUG_OPTION);
    if (environment.getOptions().containsKey(DEBUG_OPTION) && !"generated".equals(debug)) {
      error(
          "The option -A"
              + DEBUG_OPTION
              + (debug == null ? "" : "=" + debug)
              + " is not known. Write -A"
              + DEBUG_OPTION
              + "=generated, or leave it out.",
          null);
    }
    ProcessingEnvironment javac = Environments.unwrap(environment);
    if (javac == null) {
      obstacle = NOT_JAVAC;
      return;
    }
    IntelliJOutput intelliJ = IntelliJOutput.install(environment);
    if (intelliJ == null && IntelliJOutput.isBuilding()) {
      obstacle = UNKNOWN_INTELLIJ;
    } else if (environment.getSourceVersion().compareTo(SourceVersion.RELEASE_11) < 0) {
      obstacle = OLD_RELEASE;
    }
    compilation =
        Compilation.follow(
            javac,
            intelliJ,
            debug == null ? linker : (job, classes) -> Linker.link(job, classes, false));
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one fails -Xlint:processing -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    generatedNames.add(round.getRootElements());
    for (TypeElement annotation : annotations) {
      if (annotation.getQualifiedName().contentEquals(SignatureCheck.ANNOTATION)) {
        for (ExecutableElement method :
            ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation))) {
          admit(Javac.classOf(method), method);
        }
      }
    }
    if (compilation != null) {
      compilation.files().addRound(round).forEach(type -> admit(type, type));
      compilation.abandoned().round(round);
      // Only now have all other processors added their classes and members.
      if (round.processingOver() && !compilation.owners().isEmpty()) {
        try {
          new Generation(compilation).run();
        } catch (IOException e) {
          error("A generated source could not be written: " + e, null);
        }
      }
    }
    // A claim is all or nothing. Among other annotations, OwnAnnotations claims ours.
    return !annotations.isEmpty() && annotations.stream().allMatch(OwnAnnotations::has);
  }

  /**
   * Takes a class as an owner, or says at the coroutine or the class why the build can have none.
   */
  private void admit(TypeElement owner, Element cause) {
    if (obstacle != null) {
      refuseTheBuild(obstacle, cause);
    } else if (compilation != null
        && !compilation.owners().containsKey(ClassKey.of(owner, compilation.javac()))) {
      if (isRuntimeTooOld(owner)) {
        refuseTheBuild(OLD_RUNTIME, cause);
      } else {
        open(owner, cause, compilation);
      }
    }
  }

  /** The user's top-level class for each generated one, both by their names in class files. */
  Map<String, String> origins() {
    Map<String, String> origins = new HashMap<>();
    if (compilation != null) {
      for (Owner owner : compilation.owners().values()) {
        origins.put(owner.generated().internalName(), owner.topLevelKey().name());
      }
    }
    return origins;
  }

  private void refuseTheBuild(String reason, Element cause) {
    if (!hasRefusedTheBuild) {
      error(reason, cause);
    }
    hasRefusedTheBuild = true;
  }

  private boolean isRuntimeTooOld(TypeElement owner) {
    Elements elements = processingEnv.getElementUtils();
    TypeElement compatibility =
        elements.getTypeElement(elements.getModuleOf(owner), "dev.coyield.spi.Compatibility");
    return compatibility != null
        && ElementFilter.fieldsIn(compatibility.getEnclosedElements()).stream()
            .anyMatch(
                field ->
                    field.getSimpleName().contentEquals("LEVEL")
                        && field.getConstantValue() instanceof Integer level
                        && level < SourceWriter.RUNTIME_LEVEL);
  }

  /** A file that is first opened in the last round would draw a warning. */
  private void open(TypeElement type, Element cause, Compilation compilation) {
    Javac javac = compilation.javac();
    ClassRef name = javac.nameOf(type);
    ClassKey key = ClassKey.of(type, javac);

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
      compilation
          .owners()
          .put(
              key,
              Owner.open(type, generatedNames.of(type, javac), javac, processingEnv.getFiler()));
    } catch (IOException e) {
      error(
          "The source for this class's coroutines cannot be created ("
              + e.getMessage()
              + "). If an earlier build's output is among the sources, take the folder of generated sources out of the source roots. If a class of yours has taken the name, rename it.",
          cause);
    }
  }

  private boolean hasMachines(TypeElement owner, Javac javac) {
    String generated = generatedNames.of(owner, javac).canonicalName();
    return javac.elements().getTypeElement(javac.elements().getModuleOf(owner), generated) != null;
  }

  private void error(String message, @Nullable Element element) {
    processingEnv
        .getMessager()
        .printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message, element);
  }
}
