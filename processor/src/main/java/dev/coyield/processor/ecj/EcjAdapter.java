package dev.coyield.processor.ecj;

import dev.coyield.processor.naming.GeneratedNames;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Steps in between ecj and the requestor that writes its results. The results of files that use
 * coyield are held back until ecj has compiled every file, then checked and linked by {@link
 * NestedJavac}, and passed on with its classes and findings.
 */
public final class EcjAdapter {
  private static final String NO_JAVAC =
      "Under Eclipse's compiler, coroutines need javac beside it, and the Java runtime at "
          + System.getProperty("java.home")
          + " has none. Run the compiler on a JDK: in Eclipse with -vm in eclipse.ini, and in VS Code"
          + " with java.jdt.ls.java.home.";

  /** The annotation, and the parameters of the methods that take a block. */
  private static final List<String> SIGNS_OF_COROUTINES =
      List.of(
          "Ldev/coyield/Coroutine;",
          "Ldev/coyield/Co$Block;)Ldev/coyield/",
          "(Ljava/util/concurrent/Callable;)Ldev/coyield/Routine;");

  private final Project project;
  private final Internal requestor;
  private final Supplier<NestedProcessor> processors;

  /** All that ecj has compiled since the last release, by module. */
  private final Map<String, Map<String, byte[]>> classes = new HashMap<>();

  private final Map<UnitResult, Source> held = new LinkedHashMap<>();
  private final List<UnitResult> earlierGenerated = new ArrayList<>();

  private EcjAdapter(Project project, Supplier<NestedProcessor> processors) {
    this.project = project;
    this.requestor = project.compiler().get("requestor");
    this.processors = processors;
  }

  public static boolean isEcj(ProcessingEnvironment environment) {
    return environment.getClass().getName().startsWith("org.eclipse.jdt.");
  }

  /** Batch ecj closes the processors' class loader before the adapter has done its work. */
  public static boolean closesProcessors(ProcessingEnvironment environment) {
    return new Internal(environment).isA("BatchProcessingEnvImpl");
  }

  /** Steps in, or returns why coroutines cannot be compiled here, with the remedy. */
  public static @Nullable String install(
      ProcessingEnvironment environment, Supplier<NestedProcessor> processors) {
    try {
      Project project = new Project(environment);
      if (project.isReconciling()) {
        return null;
      }
      if (ToolProvider.getSystemJavaCompiler() == null) {
        return NO_JAVAC;
      }
      int release = project.settings("").release();
      if (release > Runtime.version().feature()) {
        return "This project is for Java "
            + release
            + ", but Eclipse's compiler runs on Java "
            + Runtime.version().feature()
            + ", whose javac compiles the coroutines. Run it on a newer JDK: in Eclipse with -vm in"
            + " eclipse.ini, and in VS Code with java.jdt.ls.java.home.";
      }
      EcjAdapter adapter = new EcjAdapter(project, processors);
      Internal compiler = project.compiler();
      // Only then do results come in order, so that the last one can be recognised.
      compiler.set("useSingleThread", true);
      Class<?> type = compiler.typeOfField("requestor");
      compiler.set(
          "requestor",
          Proxy.newProxyInstance(
              type.getClassLoader(),
              new Class<?>[] {type},
              (proxy, method, arguments) -> adapter.intercept(method, arguments)));
      return null;
    } catch (Internal.Unexpected e) {
      return notAsExpected(e);
    }
  }

  private static String notAsExpected(Throwable cause) {
    return "Coroutines could not be linked under this version of Eclipse's compiler ("
        + (cause instanceof Internal.Unexpected ? cause.getMessage() : cause)
        + "). Please report it. Meanwhile, let Maven or Gradle build this project with javac.";
  }

  private @Nullable Object intercept(Method method, Object[] arguments) throws Throwable {
    try {
      if (!method.getName().equals("acceptResult")) {
        return method.invoke(requestor.object(), arguments);
      }
      UnitResult file = new UnitResult(new Internal(arguments[0]));
      if (!holds(file)) {
        accept(file);
      }
      if (hasCompiledAll()) {
        release();
      }
      return null;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    } catch (Internal.Unexpected e) {
      throw new IllegalStateException(Finding.TAG + notAsExpected(e), e);
    }
  }

  /** Takes note of a result, and returns whether it has to wait. */
  private boolean holds(UnitResult file) {
    if (isGenerated(file)) {
      earlierGenerated.add(file);
      return true;
    }
    Map<String, byte[]> compiled = file.classes();
    compiled.remove("module-info");
    classes.computeIfAbsent(file.module(), module -> new HashMap<>()).putAll(compiled);
    if (file.hasErrors() || !UnitResult.mentions(compiled.values(), "dev/coyield/")) {
      return false;
    }
    boolean hasCoroutines =
        SIGNS_OF_COROUTINES.stream().anyMatch(sign -> UnitResult.mentions(compiled.values(), sign));
    held.put(
        file,
        new Source(project.pathOf(file).toUri(), file.text(), file.topLevels(), hasCoroutines));
    return true;
  }

  private static boolean isGenerated(UnitResult file) {
    String name = file.unit().call("getMainTypeName").text();
    return !GeneratedNames.possibleOrigins(name).isEmpty()
        && file.text().contains("dev.coyield.spi.");
  }

  private boolean hasCompiledAll() {
    Object[] units = project.compiler().get("unitsToProcess").as(Object[].class);
    for (int i = project.compiler().get("totalUnits").as(Integer.class) - 1; i >= 0; i--) {
      if (units[i] != null
          && !new Internal(units[i]).get("compilationResult").get("hasBeenAccepted").isTrue()) {
        return false;
      }
    }
    return true;
  }

  private void release() {
    Map<String, List<Source>> byModule = new HashMap<>();
    held.forEach(
        (file, source) ->
            byModule.computeIfAbsent(file.module(), module -> new ArrayList<>()).add(source));
    byModule.forEach(this::compileAgain);
    Set<String> regenerated = new HashSet<>();
    held.forEach((file, source) -> passOn(file, source, regenerated));
    // ecj's classes of a generated source are unlinked. Without them, the IDE builds the owner.
    for (UnitResult file : earlierGenerated) {
      if (!regenerated.contains(file.fileName())) {
        file.removeClasses();
        file.removeProblems();
        accept(file);
      }
    }
    held.clear();
    earlierGenerated.clear();
    classes.clear();
  }

  private void compileAgain(String module, List<Source> sources) {
    Map<String, byte[]> others = new HashMap<>();
    classes.forEach((name, compiled) -> others.putAll(name.equals(module) ? Map.of() : compiled));
    try {
      new NestedJavac(
              project.settings(module), classes.getOrDefault(module, Map.of()), others, processors)
          .compile(sources);
    } catch (IOException | RuntimeException | LinkageError e) {
      for (Source source : sources) {
        if (source.hasCoroutines) {
          source.findings.add(Finding.aboutFile(Finding.TAG + notAsExpected(e), source.text));
        }
      }
    }
  }

  private void passOn(UnitResult file, Source source, Set<String> regenerated) {
    source.findings.forEach(file::report);
    if (!source.linked.isEmpty()) {
      file.removeClasses();
      source.generated.forEach(generated -> passOn(generated, file, source, regenerated));
      source.linked.forEach(file::add);
    }
    accept(file);
  }

  /** The machines are written before their owner. */
  private void passOn(
      Source.Generated generated, UnitResult owner, Source source, Set<String> regenerated) {
    String name = generated.topLevel().name();
    try {
      UnitResult file = project.write(generated, owner);
      if (file == null) {
        owner.add(generated.topLevel());
      } else {
        file.add(generated.topLevel());
        accept(file);
        regenerated.add(file.fileName());
        owner.dependOn(name.substring(name.lastIndexOf('/') + 1));
      }
    } catch (IOException e) {
      owner.report(
          Finding.aboutFile(
              Finding.TAG + "A generated source could not be written: " + e, source.text));
    }
  }

  private void accept(UnitResult file) {
    try {
      requestor.call("acceptResult", file.result().object());
    } catch (Internal.Unexpected e) {
      // The requestor throws to cancel a build, or to start a full one.
      throw e.getCause() instanceof RuntimeException own ? own : e;
    }
  }
}
