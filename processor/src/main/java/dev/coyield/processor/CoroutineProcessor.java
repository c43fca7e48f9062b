package dev.coyield.processor;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.coyield.processor.ecj.EcjAdapter;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.link.Linked;
import dev.coyield.processor.link.Linker;
import dev.coyield.processor.output.IntelliJOutput;
import dev.coyield.processor.save.SaveFiles;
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
import javax.lang.model.element.TypeElement;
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

  private final BiFunction<LinkJob, Map<String, byte[]>, Linked> linker;
  private final boolean writesSaveFiles;

  /** Null under Eclipse's compiler, whose adapter runs another instance in a nested javac. */
  private @Nullable Compilation compilation;

  private @Nullable Admission admission;

  /** Called by the compiler. */
  public CoroutineProcessor() {
    this(Linker::link, true);
  }

  /** Makes the instance that runs in a javac inside Eclipse's compiler. */
  static CoroutineProcessor nested() {
    return new CoroutineProcessor(Linker::link, false);
  }

  /** The fuzzer passes a linker that also keeps the unmoved classes. */
  CoroutineProcessor(BiFunction<LinkJob, Map<String, byte[]>, Linked> linker) {
    this(linker, true);
  }

  private CoroutineProcessor(
      BiFunction<LinkJob, Map<String, byte[]>, Linked> linker, boolean writesSaveFiles) {
    this.linker = linker;
    this.writesSaveFiles = writesSaveFiles;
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
    String obstacle =
        EcjAdapter.isEcj(environment) ? UnderEcj.start(environment) : followJavac(environment);
    admission =
        new Admission(
            environment,
            compilation,
            writesSaveFiles ? new SaveFiles(environment) : null,
            obstacle);
  }

  /** Returns why no coroutine can be compiled in this build, or null. */
  private @Nullable String followJavac(ProcessingEnvironment environment) {
    String debug = environment.getOptions().get(DEBUG_OPTION);
    if (environment.getOptions().containsKey(DEBUG_OPTION) && !"generated".equals(debug)) {
      error(
          "The option -A"
              + DEBUG_OPTION
              + (debug == null ? "" : "=" + debug)
              + " is not known. Write -A"
              + DEBUG_OPTION
              + "=generated, or leave it out.");
    }
    ProcessingEnvironment javac = Environments.unwrap(environment);
    if (javac == null) {
      return NOT_JAVAC;
    }
    IntelliJOutput intelliJ = IntelliJOutput.install(environment);

    compilation =
        Compilation.follow(
            javac,
            intelliJ,
            debug == null ? linker : (job, classes) -> Linker.link(job, classes, false));
    if (intelliJ == null && IntelliJOutput.isBuilding()) {
      return UNKNOWN_INTELLIJ;
    }
    return environment.getSourceVersion().compareTo(SourceVersion.RELEASE_11) < 0
        ? OLD_RELEASE
        : null;
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one fails -Xlint:processing -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    requireNonNull(admission).addRound(annotations, round);
    if (compilation != null) {
      compilation.abandoned().round(round);
      // Only now have all other processors added their classes and members.
      if (round.processingOver() && !compilation.owners().isEmpty()) {
        try {
          new Generation(compilation).run();
        } catch (IOException e) {
          error("A generated source could not be written: " + e);
        }
      }
    }
    // A claim is all or nothing. Among other annotations, OwnAnnotations claims ours.
    return !annotations.isEmpty() && annotations.stream().allMatch(OwnAnnotations::has);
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

  private void error(String message) {
    processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "[coyield] " + message);
  }
}
