package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** A round has a Gradle daemon build a {@link Project} in which one coroutine was just edited. */
public final class GradleEdit implements Trial {
  private static final Path ROOT = Path.of("benchmarks", "target", "edits").toAbsolutePath();

  private final Project project;
  private final Path folder;
  private final int edited;
  private final boolean hasProcessor;
  private int edits;

  private GradleEdit(Project project, boolean hasProcessor) {
    this.project = project;
    this.hasProcessor = hasProcessor;
    folder = ROOT.resolve(project.classes() + (hasProcessor ? "-coyield" : "-plain"));
    edited = (project.owners() - 1) * project.oneIn();
    write(folder.resolve("settings.gradle"), "");
    write(
        folder.resolve("build.gradle"),
        "plugins { id 'java' }\n"
            + dependency("implementation", Tools.jarOf(Co.class))
            + (hasProcessor ? dependency("annotationProcessor", Tools.processorJar()) : ""));
    for (int number = 0; number < project.classes(); number++) {
      write(sourceOf(number), project.sourceOf(number));
    }
    gradle("clean", "classes");
  }

  /** With coyield's processor. */
  public static Trial coyield(Project project) {
    return new GradleEdit(project, true);
  }

  /** Without it, so that the coroutines stay ordinary methods. */
  public static Trial plain(Project project) {
    return new GradleEdit(project, false);
  }

  /** Tells whether {@code gradle} is on the path. */
  public static boolean isInstalled() {
    return Stream.of(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .anyMatch(each -> Files.isExecutable(Path.of(each, "gradle")));
  }

  @Override
  public void prepare() {
    edits++;
    write(sourceOf(edited), project.sourceOf(edited).replace("fought for", editedText()));
  }

  @Override
  public long round() {
    gradle("classes");
    return 1;
  }

  @Override
  public void finish() {
    gradle("--stop");
    try {
      Path compiled = folder.resolve("build/classes/java/main/game/Actor" + edited + ".class");
      String bytes = Files.readString(compiled, StandardCharsets.ISO_8859_1);
      if (!bytes.contains(editedText()) || bytes.contains("_Coroutines") != hasProcessor) {
        throw new IllegalStateException(compiled + " is not what the last edit should give.");
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private String editedText() {
    return "fought " + edits + " times for";
  }

  private Path sourceOf(int number) {
    return folder.resolve("src/main/java/game/Actor" + number + ".java");
  }

  /** A home of its own keeps the daemon apart from any that the user has running. */
  private void gradle(String... tasks) {
    Stream<String> command = Stream.of("gradle", "--offline", "--quiet", "-g", "../home");
    Tools.run(folder, Stream.concat(command, Stream.of(tasks)).toList());
  }

  private static String dependency(String configuration, Path jar) {
    return "dependencies { " + configuration + " files(uri(\"" + jar.toUri() + "\")) }\n";
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
