package dev.coyield.processor.ecj;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.FileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** What ecj was told to build with, and where it keeps files. The IDE and batch ecj differ here. */
final class Project {
  /** The bit of ecj's {@code produceDebugAttributes} for local variables. */
  private static final int VARIABLES = 4;

  /** A class file's major version is this much more than its Java release. */
  private static final int MAJOR_VERSION_OFFSET = 44;

  private final ProcessingEnvironment processing;
  private final Internal environment;
  private final Internal compiler;
  private final boolean isIde;

  Project(ProcessingEnvironment processing) {
    this.processing = processing;
    this.environment = new Internal(processing);
    this.compiler = environment.call("getCompiler");
    this.isIde = environment.isA("IdeProcessingEnvImpl");
  }

  Internal compiler() {
    return compiler;
  }

  /** Whether the IDE only checks the text in an editor, and writes no class. */
  boolean isReconciling() {
    return environment.isA("IdeReconcileProcessingEnvImpl");
  }

  /** The settings for the files of a module, whose name is empty if they are in none. */
  Settings settings(String module) {
    Internal options = compiler.get("options");
    List<String> flags = new ArrayList<>();
    if ((options.get("produceDebugAttributes").as(Integer.class) & VARIABLES) != 0) {
      flags.add("-g");
    }
    if (options.get("produceMethodParameters").isTrue()) {
      flags.add("-parameters");
    }
    if (options.get("enablePreviewFeatures").isTrue()) {
      flags.add("--enable-preview");
    }
    processing
        .getOptions()
        .forEach(
            (name, value) -> {
              if (name.startsWith("coyield.")) {
                flags.add("-A" + name + (value == null ? "" : "=" + value));
              }
            });
    int release = (int) (options.get("sourceLevel").as(Long.class) >> 16) - MAJOR_VERSION_OFFSET;
    List<Path> outputs = new ArrayList<>();
    List<Path> libraries = new ArrayList<>();
    findClasses(outputs, libraries);
    return new Settings(release, flags, module, jdkModulesOf(module), outputs, libraries);
  }

  private List<String> jdkModulesOf(String module) {
    if (module.isEmpty()) {
      return List.of();
    }
    Internal binding =
        compiler.get("lookupEnvironment").call("getModule", (Object) module.toCharArray());
    return binding.call("getAllRequiredModules").elements().stream()
        .map(required -> required.get("moduleName").text())
        .filter(name -> ModuleFinder.ofSystem().find(name).isPresent())
        .distinct()
        .toList();
  }

  /** Asks the name environment, which has resolved containers, other projects and test scopes. */
  private void findClasses(List<Path> outputs, List<Path> libraries) {
    Internal names = compiler.get("lookupEnvironment").get("nameEnvironment");
    if (!isIde) {
      for (Internal entry : names.get("classpaths").elements()) {
        if (entry.isA("ClasspathDirectory") || entry.isA("ClasspathJar")) {
          libraries.add(Path.of(entry.call("getPath").as(String.class)));
        }
      }
      // A caller of javax.tools may keep the class path in its file manager alone.
      if (environment.call("getFileManager").value() instanceof StandardJavaFileManager files
          && files.hasLocation(StandardLocation.CLASS_PATH)) {
        files
            .getLocation(StandardLocation.CLASS_PATH)
            .forEach(file -> libraries.add(file.toPath()));
      }
      return;
    }
    Object project = environment.call("getProject").object();
    for (Internal entry : names.get("binaryLocations").elements()) {
      if (entry.isA("ClasspathJar")) {
        libraries.add(Path.of(entry.get("zipFilename").as(String.class)));
      } else if (entry.isA("ClasspathDirectory")) {
        Internal folder = entry.get("binaryFolder");
        boolean isOwn =
            entry.get("isOutputFolder").isTrue()
                && project.equals(folder.call("getProject").value());
        (isOwn ? outputs : libraries).add(locationOf(folder));
      }
    }
    outputs.removeIf(folder -> !Files.isDirectory(folder));
  }

  Path pathOf(UnitResult file) {
    return isIde
        ? locationOf(file.unit().get("resource"))
        : Path.of(file.fileName()).toAbsolutePath();
  }

  private static Path locationOf(Internal resource) {
    return resource.call("getLocation").call("toFile").as(File.class).toPath();
  }

  /**
   * Writes a generated source. The {@code Filer} would refuse it if the class is known from an
   * earlier build, or if the IDE compiles the owner twice in one.
   *
   * @return an empty result for its classes, or null if they go with the owner's
   */
  @Nullable UnitResult write(Source.Generated source, UnitResult owner) throws IOException {
    String name = source.topLevel().name().replace('/', '.');
    FileObject file;
    if (isIde) {
      file =
          environment
              .create(
                  "org.eclipse.jdt.internal.apt.pluggable.core.filer.IdeOutputJavaFileObject",
                  processing,
                  name,
                  Set.of(owner.unit().get("resource").object()))
              .as(FileObject.class);
    } else {
      JavaFileManager files = environment.call("getFileManager").as(JavaFileManager.class);
      // Without -s the source goes beside the classes, as under javac.
      StandardLocation location =
          files.hasLocation(StandardLocation.SOURCE_OUTPUT)
              ? StandardLocation.SOURCE_OUTPUT
              : StandardLocation.CLASS_OUTPUT;
      file = files.getJavaFileForOutput(location, name, JavaFileObject.Kind.SOURCE, null);
    }
    try (Writer out = file.openWriter()) {
      out.write(source.text());
    }
    if (!isIde) {
      return null;
    }
    // Closing the file has queued it for a round of processing, but the rounds are over.
    List<Internal> queued = environment.call("getNewUnits").elements();
    environment.call("reset");
    if (queued.size() != 1 || queued.get(0).value() == null) {
      throw new IOException("the project's folder for generated sources is not a source folder");
    }
    return UnitResult.empty(queued.get(0), compiler);
  }
}
