package dev.coyield.processor;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.Trees;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.link.LinkJob;
import dev.coyield.processor.link.Linked;
import dev.coyield.processor.output.IntelliJOutput;
import dev.coyield.processor.output.OrphanedMachines;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * One run of the user's javac, and the parts that follow it once processing is over.
 *
 * @param environment javac's own, without the wrappers of a build tool
 * @param owners the classes with coroutines or blocks that javac has shown to the processor
 */
record Compilation(
    ProcessingEnvironment environment,
    Javac javac,
    Map<ClassKey, Owner> owners,
    Reports reports,
    Linking linking,
    SourceFiles files,
    AbandonedSources abandoned) {

  /**
   * Starts to listen to javac.
   *
   * @param intelliJ where classes go, or null if they go where javac writes them
   * @param linker links the classes of one source file
   */
  static Compilation follow(
      ProcessingEnvironment environment,
      @Nullable IntelliJOutput intelliJ,
      BiFunction<LinkJob, Map<String, byte[]>, Linked> linker) {
    Javac javac =
        new Javac(
            Trees.instance(environment), environment.getElementUtils(), environment.getTypeUtils());
    Map<ClassKey, Owner> owners = new LinkedHashMap<>();
    Reports reports = new Reports(javac, environment.getMessager());
    Linking linking = new Linking(javac, reports, environment.getFiler(), intelliJ, linker);
    JavacTask task = JavacTask.instance(environment);
    task.addTaskListener(new ClassChecks(javac, owners, reports, linking));
    task.addTaskListener(linking);
    SourceFiles files = new SourceFiles(javac);
    task.addTaskListener(files);
    AbandonedSources abandoned =
        new AbandonedSources(
            owners.values(), linking, environment.getFiler(), javac.trees(), files.all());
    task.addTaskListener(abandoned);
    if (intelliJ == null) {
      task.addTaskListener(new OrphanedMachines(environment.getFiler()));
    }
    return new Compilation(environment, javac, owners, reports, linking, files, abandoned);
  }

  /**
   * Returns the class that an event of this kind is about, or null. javac also sends events for
   * {@code package-info} and {@code module-info}.
   */
  static @Nullable TypeElement classOf(TaskEvent event, TaskEvent.Kind kind) {
    TypeElement type = event.getKind() == kind ? event.getTypeElement() : null;
    return type == null || type.getSimpleName().toString().endsWith("-info") ? null : type;
  }
}
