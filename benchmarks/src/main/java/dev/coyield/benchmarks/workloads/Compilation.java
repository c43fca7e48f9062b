package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;

/** A round compiles a {@link Project} from scratch, in a new javac process. */
public final class Compilation implements Trial {
  private final Path folder;
  private final List<String> command = new ArrayList<>();
  private final int generatedFiles;

  private Compilation(Project project, int generatedFiles, String... options) {
    this.generatedFiles = generatedFiles;
    try {
      folder = Files.createTempDirectory("coyield-benchmark");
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
    command.addAll(List.of("-cp", jarOf(Co.class), "-d", "out", "@sources"));
  }

  /** With coyield's processor. */
  public static Trial coyield(Project project) {
    int owners = project.classes() / project.oneIn();
    Class<?> processor = ServiceLoader.load(Processor.class).findFirst().orElseThrow().getClass();
    return new Compilation(project, owners, "-processorpath", jarOf(processor));
  }

  /** With annotation processing off, so that the coroutines stay ordinary methods. */
  public static Trial plain(Project project) {
    return new Compilation(project, 0, "-proc:none");
  }

  @Override
  public void prepare() {
    delete(folder.resolve("out"));
  }

  @Override
  public long round() {
    try {
      Trial.expect(
          0, new ProcessBuilder(command).directory(folder.toFile()).inheritIO().start().waitFor());
      return 1;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(interrupt);
    }
  }

  @Override
  public void finish() {
    Trial.expect(
        generatedFiles,
        filesIn(folder).stream()
            .filter(file -> file.toString().endsWith("_Coroutines.java"))
            .count());
    delete(folder);
  }

  private static void delete(Path tree) {
    if (Files.exists(tree)) {
      filesIn(tree).forEach(file -> file.toFile().delete());
    }
  }

  /** Each folder comes after what is in it. */
  private static List<Path> filesIn(Path tree) {
    try (Stream<Path> files = Files.walk(tree)) {
      return files.sorted(Comparator.reverseOrder()).toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String jarOf(Class<?> type) {
    String location = type.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(location)).toString();
  }
}
