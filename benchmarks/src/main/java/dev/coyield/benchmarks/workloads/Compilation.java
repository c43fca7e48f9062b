package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A round compiles a {@link Project} from scratch, in a new javac process. */
public final class Compilation implements Trial {
  private static final Path ROOT = Path.of("benchmarks", "target", "projects").toAbsolutePath();

  private final Path folder;
  private final Path output;
  private final List<String> command = new ArrayList<>();
  private final int generatedFiles;

  private Compilation(Project project, String outputName, int generatedFiles, String... options) {
    this.generatedFiles = generatedFiles;
    folder = ROOT.resolve(project.classes() + "-" + project.oneIn());
    output = folder.resolve(outputName);
    try {
      Files.createDirectories(folder);
      List<String> sources = new ArrayList<>();
      for (int number = 0; number < project.classes(); number++) {
        String name = "Actor" + number + ".java";
        Files.writeString(folder.resolve(name), project.sourceOf(number));
        sources.add(name);
      }
      Files.write(folder.resolve("sources"), sources);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    command.add(Path.of(System.getProperty("java.home"), "bin", "javac").toString());
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", Tools.jarOf(Co.class).toString(), "-d", outputName, "@sources"));
  }

  /** With coyield's processor. */
  public static Trial coyield(Project project) {
    return new Compilation(
        project, "coyield", project.owners(), "-processorpath", Tools.processorJar().toString());
  }

  /** With a {@link ReplayProcessor}. A round of {@link #coyield} must come first. */
  public static Trial replaying(Project project) {
    return new Compilation(
        project,
        "replayed",
        project.owners(),
        "-processorpath",
        Tools.jarOf(ReplayProcessor.class).toString(),
        "-processor",
        ReplayProcessor.class.getName(),
        "-A" + ReplayProcessor.FOLDER + "=coyield");
  }

  /** With an {@link IdleProcessor}. */
  public static Trial idle(Project project) {
    return new Compilation(
        project,
        "idle",
        0,
        "-processorpath",
        Tools.jarOf(IdleProcessor.class).toString(),
        "-processor",
        IdleProcessor.class.getName());
  }

  /** With annotation processing off, so that the coroutines stay ordinary methods. */
  public static Trial plain(Project project) {
    return new Compilation(project, "plain", 0, "-proc:none");
  }

  @Override
  public void prepare() {
    if (Files.exists(output)) {
      outputFiles().forEach(file -> file.toFile().delete());
    }
  }

  @Override
  public long round() {
    Tools.run(folder, command);
    return 1;
  }

  @Override
  public void finish() {
    Trial.expect(
        generatedFiles,
        outputFiles().stream()
            .filter(file -> file.toString().endsWith("_Coroutines.java"))
            .count());
  }

  /** Each folder comes after what is in it. */
  private List<Path> outputFiles() {
    try (Stream<Path> files = Files.walk(output)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
